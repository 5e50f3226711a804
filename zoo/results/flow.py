"""A document's content without its pages: what a column's or a page's end cut in two is whole again."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from zoo.results.base import UNREAD
from zoo.results.blocks import MARGINAL, Block
from zoo.results.pages import Page
from zoo.results.paragraphs import indented, rows_of, run_on
from zoo.results.tables import Table

#: The kinds that a block of each kind may go on with.
CONTINUED = {"paragraph": ("paragraph", "list-item"), "code": ("code",), "table": ("table",)}


@dataclass
class Passage:
    """A block with those that continue it."""

    first: Block
    last: Block
    #: The last page that it reaches.
    page: int
    text: str = ""
    table: Table | None = None

    def add(self, block: Block, page: int) -> None:
        if self.table:
            self.table.add(block, page)
        elif block.kind == "code":
            self.text += "\n" + indented(block.lines, _code_margin(self.first, block))
        else:
            before = self.last.lines[-1]
            ending, between = run_on(before, block.lines[0])
            self.text = self.text.removesuffix(before.text) + ending + between + block.text
        self.last, self.page = block, page


def passages(pages: Iterable[Page]) -> Iterator[Passage]:
    """In order, less running heads and page numbers. Only those that may yet go on are held back."""
    held: list[Passage] = []
    for page in pages:
        for block in page.all_blocks:
            if block.kind in MARGINAL:
                if unread := [line for line in block.lines if line.text == UNREAD]:  # It may be anything.
                    held.append(Passage(mark := Block("footnote", block.polygon, unread), mark, page.page, UNREAD))
                continue
            kinds = CONTINUED.get(block.kind, ()) if block.continues and block.lines else ()
            if begun := next((passage for passage in reversed(held) if passage.first.kind in kinds), None):
                begun.add(block, page.page)
            elif block.cells:
                held.append(Passage(block, block, page.page, table=(table := Table())))
                table.add(block, page.page)
            elif block.lines:
                held.append(Passage(block, block, page.page, block.text))
        while held and held[0].page != page.page:
            yield held.pop(0)
    yield from held


def _code_margin(first: Block, later: Block) -> float | None:
    """Where the code's first column lies, if its later part is merely indented and not in another column."""
    start, own = (min(row[0].start for row in rows_of(block.lines)) for block in (first, later))
    return start if 0 < own - start < 8 * later.lines[0].size[1] else None
