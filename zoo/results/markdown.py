"""A document as Markdown, in which its text stays text."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from zoo.markdown import code_block, inline, plain
from zoo.results.flow import Passage, passages
from zoo.results.pages import Page
from zoo.results.tables import Table

BULLET = re.compile(r"[•◦▪▫■□●○◆◇❖‣⁃∙·➢►▶➤]\s*|[-–—*o]\s+(?!\d)")
NUMBER = re.compile(r"(\d{1,3})([.)])\s+")
#: In line heights: an item is nested if it begins further in than the first, and in another column beyond the second.
NESTED, NEXT_COLUMN = 0.6, 6


def markdown_pieces(pages: Iterable[Page]) -> Iterator[str]:
    items, between = _List(), ""
    for passage in passages(pages):
        block = passage.first
        if block.kind == "list-item":
            yield ("\n" if items.levels else between) + items.item(passage)
        else:
            items = _List()
            yield between
            if passage.table:
                yield from _html_table(passage.table) if passage.table.spans else _pipe_table(passage.table)
            elif block.kind == "code":
                yield code_block("", passage.text + "\n")
            elif block.kind == "heading":
                yield f"{'#' * min(max(block.level, 1), 6)} {inline(passage.text)}"
            else:
                yield "  \n".join(map(plain, passage.text.split("\n")))
        between = "\n\n"
    yield "\n" * bool(between)


class _List:
    def __init__(self) -> None:
        #: For each open level, where its items begin on the page, its text's indentation, and its last number.
        self.levels: list[tuple[float, int, int | None]] = []

    def item(self, passage: Passage) -> str:
        line, text = passage.first.lines[0], passage.text
        left, height, last = line.polygon[0][0], line.size[1], None
        if self.levels and abs(left - self.levels[-1][0]) > NEXT_COLUMN * height:
            last, self.levels = self.levels[0][2], []
        while self.levels and left < self.levels[-1][0] + NESTED * height:
            last = self.levels.pop()[2]
        indent, marker, number = self.levels[-1][1] if self.levels else 0, "- ", None
        if numbered := NUMBER.match(text):
            # Markdown counts for itself, so a number that it would not arrive at stays text.
            if int(numbered[1]) == (last + 1 if last is not None else 1 if self.levels else int(numbered[1])):
                marker, number, text = f"{numbered[1]}{numbered[2]} ", int(numbered[1]), text[numbered.end() :]
        elif bullet := BULLET.match(text):
            text = text[bullet.end() :] or text
        self.levels.append((left, indent + len(marker), number))
        return " " * indent + marker + plain(text)


def _pipe_table(table: Table) -> Iterator[str]:
    header, *body = table.rows
    yield f"{_pipe_row(header)}\n{_pipe_row(['---'] * len(header))}"
    yield from (f"\n{_pipe_row(row)}" for row in body)


def _pipe_row(row: list[str]) -> str:
    return f"| {' | '.join(map(inline, row))} |"


def _html_table(table: Table) -> Iterator[str]:
    covered: set[tuple[int, int]] = set()
    yield "<table>\n"
    for row, texts in enumerate(table.rows):
        cells, tag = [], "td" if row else "th"
        for column, text in enumerate(texts):
            if (row, column) in covered and not text:
                continue
            down, across = table.spans.get((row, column), (1, 1))
            if down * across > 1:
                covered |= {(row + y, column + x) for y in range(down) for x in range(across)}
            spans = f' rowspan="{down}"' * (down > 1) + f' colspan="{across}"' * (across > 1)
            cells.append(f"<{tag}{spans}>{escape(' '.join(text.split()), quote=False)}</{tag}>")
        yield f"<tr>{''.join(cells)}</tr>\n"
    yield "</table>"
