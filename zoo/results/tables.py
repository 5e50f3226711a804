"""A table, put together from its blocks on one page or several."""

import re
from dataclasses import dataclass, field

from zoo.results.blocks import Block

#: No heading row holds a figure with a point or a comma in it, unless it names a unit or a date.
AMOUNT = re.compile(r"[-+(]?\W?\d+([.,]\d{2,3})+\W?|\W?\d+\.\d\W?")
MOST_HEADER_ROWS = 4


@dataclass
class Table:
    """A table of a `Document`. The heading rows that later pages repeat are left out."""

    #: The text of each row's cells. A cell that spans has its text in its first place.
    rows: list[list[str]] = field(default_factory=list)
    #: For the first row and column of each such cell, how many rows and columns it covers.
    spans: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)
    #: The pages that it lies on.
    pages: list[int] = field(default_factory=list)

    def add(self, block: Block, page: int) -> None:
        rows = block.rows
        if (missing := len(rows[0]) - len(self.rows[0]) if self.rows and rows else 0) > 0:
            self.rows = [row + [""] * missing for row in self.rows]
        rows = [row + [""] * -missing for row in rows]
        repeated = repeated_rows(self.rows, rows)
        while any(cell.row < repeated < cell.row + cell.row_span for cell in block.cells):
            repeated -= 1
        for cell in block.cells:
            if cell.row >= repeated and cell.row_span * cell.column_span > 1:
                self.spans[len(self.rows) + cell.row - repeated, cell.column] = cell.row_span, cell.column_span
        self.rows += rows[repeated:]
        self.pages += [page] * (page not in self.pages[-1:])


def repeated_rows(first: list[list[str]], later: list[list[str]]) -> int:
    """How many heading rows two parts of a table both begin with. OCR may read them a little differently."""
    from rapidfuzz import fuzz

    for count, (one, other) in enumerate(zip(first[:MOST_HEADER_ROWS], later, strict=False)):
        texts = ["".join(row).replace(" ", "") for row in (one, other)]
        same = fuzz.ratio(*texts) >= 90 and len({re.sub(r"\D", "", text) for text in texts}) == 1
        # Below a full row come data, and two entries may well be alike.
        if not same or any(map(AMOUNT.fullmatch, one)) or (count and all(first[count - 1][1:])):
            return count
    return min(len(first), len(later), MOST_HEADER_ROWS)
