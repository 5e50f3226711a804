"""A page's structure. Blocks and cells hold the page's own lines, so their text follows a correction."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from zoo.results.base import Placed, Polygon
from zoo.results.lines import Line
from zoo.results.paragraphs import indented, joined, rows_of

#: What a block is.
Kind: TypeAlias = Literal[
    "paragraph", "heading", "list-item", "table", "code", "caption", "figure", "header", "footer", "footnote"
]
#: Running heads and page numbers, which are no part of the text that flows from page to page.
MARGINAL = ("header", "footer")
#: The dots that lead the eye from one cell to the next.
LEADER = re.compile(r"( ?[.·…]){4,}$")


@dataclass
class Cell(Placed):
    """A cell of a table that holds text. Rows and columns count from 0."""

    row: int
    column: int
    row_span: int
    column_span: int
    polygon: Polygon
    lines: list[Line]

    @property
    def text(self) -> str:
        text = joined(self.lines)
        return (LEADER.sub("", text) or text) if text.endswith((".", "·", "…")) else text


@dataclass
class Block(Placed):
    """A heading, paragraph, list-item, table, code, caption, figure, header, footer or footnote."""

    kind: Kind
    polygon: Polygon
    #: Its lines, an unread one as U+FFFD. A table's are those of its cells.
    lines: list[Line]
    #: Of a heading, from 1.
    level: int = 0
    cells: list[Cell] = field(default_factory=list)
    #: Whether it goes on with the last paragraph, code or table, from the column or page before.
    continues: bool = False

    @property
    def parts(self) -> "list[Cell] | list[Block]":
        """What holds its lines: its cells, or else itself."""
        return self.cells or ([self] if self.lines else [])

    @property
    def rows(self) -> list[list[str]]:
        """A table's text. A cell that spans has its text in its first place."""
        height = max((cell.row + cell.row_span for cell in self.cells), default=0)
        width = max((cell.column + cell.column_span for cell in self.cells), default=0)
        rows = [[""] * width for _ in range(height)]
        for cell in self.cells:
            rows[cell.row][cell.column] = f"{rows[cell.row][cell.column]} {cell.text}".lstrip()
        return rows

    @property
    def text(self) -> str:
        if self.cells:
            return "\n".join("\t".join(row) for row in self.rows if any(row))
        if self.kind == "code":
            return indented(self.lines)
        if self.kind == "figure":
            return "\n".join("\t".join(span.line.text for span in row) for row in rows_of(self.lines))
        return joined(self.lines, fields=self.kind in ("paragraph", *MARGINAL))

    def changed(self, lines: Callable[[list[Line]], list[Line]], polygon: Callable[[Polygon], Polygon]) -> "Block":
        cells = [replace(cell, polygon=polygon(cell.polygon), lines=lines(cell.lines)) for cell in self.cells]
        return replace(self, polygon=polygon(self.polygon), lines=lines(self.lines), cells=cells)

    def fields(self, numbers: dict[int, int]) -> dict[str, Any]:
        """`numbers` gives the place in the page's `lines` of each line that was read, by its id."""

        def content(part: Block | Cell) -> dict[str, Any]:
            return {"text": part.text, "polygon": part.polygon, "lines": [numbers.get(id(line)) for line in part.lines]}

        cells = [{key: getattr(cell, key) for key in PLACE} | content(cell) for cell in self.cells]
        others = {"level": self.level, "continues": self.continues, "cells": cells}
        return {"kind": self.kind, **content(self), **{key: value for key, value in others.items() if value}}

    @classmethod
    def from_fields(cls, fields: dict[str, Any], lines: Callable[[list[int | None]], list[Line]]) -> "Block":
        cells = [
            Cell(**{key: cell[key] for key in (*PLACE, "polygon")}, lines=lines(cell["lines"]))
            for cell in fields.get("cells", ())
        ]
        own = [line for cell in cells for line in cell.lines] if cells else lines(fields["lines"])
        return cls(
            fields["kind"], fields["polygon"], own, fields.get("level", 0), cells, fields.get("continues", False)
        )


PLACE = ("row", "column", "row_span", "column_span")
