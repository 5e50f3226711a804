"""One page of text."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from zoo.results.base import UNREAD, Polygon, Result, placed_rows
from zoo.results.blocks import Block
from zoo.results.lines import Line


@dataclass
class Page(Result):
    """One page of a `Document`."""

    width: int
    height: int
    #: In reading order.
    lines: list[Line]
    #: Counted from 1.
    page: int = 1
    #: Whether the JSON object lists each line's words.
    with_words: bool = field(default=False, repr=False, compare=False)
    #: Writing that was found and not read, in reading order.
    unread: list[Polygon] = field(default_factory=list)
    #: How many of `lines` come before each of those; without it, all do.
    unread_places: list[int] = field(default_factory=list, repr=False)
    #: Pixels to the inch, across and down, where the file says.
    dpi: tuple[float, float] | None = field(default=None, compare=False)
    #: In reading order. They hold the very objects that `lines` does.
    blocks: list[Block] = field(default_factory=list, repr=False)
    #: Where `correct` has changed or removed a line. In a searchable copy, a PDF's own text there gives way.
    corrected: list[Polygon] = field(default_factory=list, repr=False, compare=False)

    @property
    def all_lines(self) -> list[Line]:
        """`lines`, with a line of U+FFFD in the place of each unread one."""
        lines = list(self.lines)
        places = self.unread_places or [len(lines)] * len(self.unread)
        for place, polygon in reversed(list(zip(places, self.unread, strict=False))):
            lines.insert(place, Line(UNREAD, 0.0, polygon))
        return lines

    @property
    def is_laid_out(self) -> bool:
        """False if a model gave no blocks, or if `lines` has been given other members since."""
        held = [line for block in self.blocks for line in block.lines]
        read = {id(line) for line in self.lines}
        others = [line.polygon for line in held if id(line) not in read]
        return bool(self.blocks) and len(held) - len(others) == len(read) and others == self.unread

    @property
    def all_blocks(self) -> list[Block]:
        """`blocks`, or a paragraph for each line where the page is not laid out."""
        return (
            self.blocks if self.is_laid_out else [Block("paragraph", line.polygon, [line]) for line in self.all_lines]
        )

    @property
    def text(self) -> str:
        """An empty line parts blocks, and tabs a row's cells."""
        if not self.is_laid_out:
            return "\n".join(line.text for line in self.all_lines)
        return "\n\n".join(filter(None, (block.text for block in self.blocks)))

    def set_blocks(self, blocks: list[Block]) -> None:
        """Take these blocks, and their lines in their order."""
        self.blocks = blocks
        self._set_lines(line for block in blocks for line in block.lines)

    def _set_lines(self, lines: Iterable[Line]) -> None:
        self.lines, self.unread, self.unread_places = [], [], []
        for line in lines:
            if line.text == UNREAD:
                self.unread.append(line.polygon)
                self.unread_places.append(len(self.lines))
            else:
                self.lines.append(line)

    def correct(self, index: int, text: str) -> None:
        """Give one of `all_lines`, read or not, another text. An empty text removes it. Every format follows."""
        old = self.all_lines[index]
        new = replace(old, text=text.strip(), confidence=1.0)
        if new.text != old.text:
            new.offsets, new.edges = (), old.word_edges if old.offsets else old.edges
            new.fonts = [*old.fonts[:1]] * len(new.words)
            self.corrected = [*self.corrected, old.polygon]
        self._change(
            lambda line: (new if new.text else None) if line.polygon is old.polygon else line, lambda same: same
        )

    def moved(self, move: Callable[[Polygon], Polygon]) -> "Page":
        """A copy in which each polygon is what `move` makes of it."""
        page = replace(self, corrected=[*map(move, self.corrected)])
        page._change(lambda line: replace(line, polygon=move(line.polygon)), move)
        return page

    def _change(self, change: Callable[[Line], Line | None], move: Callable[[Polygon], Polygon]) -> None:
        if not self.is_laid_out:
            self._set_lines(filter(None, map(change, self.all_lines)))
            return
        new = {id(line): change(line) for block in self.blocks for line in block.lines}
        blocks = [
            block.changed(lambda lines: [*filter(None, (new[id(line)] for line in lines))], move)
            for block in self.blocks
        ]
        self.set_blocks([block for block in blocks if block.lines or block.kind == "figure"])

    def fields(self) -> dict[str, Any]:
        numbers = {id(line): number for number, line in enumerate(self.lines)}
        return {
            "page": self.page,
            "width": self.width,
            "height": self.height,
            "text": self.text,
            "lines": [line.fields(self.with_words) for line in self.lines],
            "unread": self.unread,
            "blocks": [block.fields(numbers) for block in self.all_blocks],
        }

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Page":
        """From its JSON object. The lines' text counts, and that of the page, its blocks and cells is made anew."""
        lines, unread = [*map(Line.from_fields, fields["lines"])], fields.get("unread", [])
        page = cls(fields["width"], fields["height"], lines, fields["page"], unread=unread)
        page.source, page.with_words = fields.get("source", ""), any("words" in line for line in fields["lines"])
        pending = list(reversed(unread))

        def find(numbers: list[int | None]) -> list[Line]:
            return [Line(UNREAD, 0.0, pending.pop()) if number is None else lines[number] for number in numbers]

        page.blocks = [Block.from_fields(block, find) for block in fields.get("blocks", ())]
        if page.is_laid_out:
            page.set_blocks(page.blocks)
        elif page.blocks:
            raise ValueError("each line must be in exactly one block")
        return page

    def csv_rows(self) -> list[dict[str, Any]]:
        return placed_rows(self.source, self.page, self.all_lines, "text")

    def __str__(self) -> str:
        return self.text
