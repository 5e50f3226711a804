"""The rows of a CSV or TSV file, whichever separator the program that saved it chose."""

import csv
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from zoo.data.text_files import split_lines
from zoo.errors import ZooError

#: Ties go to the first: text seldom holds tabs, and often commas.
SEPARATORS = "\t;|,"
SAMPLED_ROWS = 200


class Row(NamedTuple):
    #: Such as "reviews.csv, line 3".
    place: str
    cells: list[str]

    @property
    def is_wide(self) -> bool:
        return sum(map(bool, self.cells)) > 1


def read_rows(text: str, path: Path, separator: str | None = None) -> list[Row]:
    """The rows that are not empty, with their cells stripped."""
    lines = [f"{line}\n" for line in split_lines(text)]
    separator = separator or max(SEPARATORS, key=lambda candidate: _regular_rows(lines, candidate))
    rows = _tab_rows(lines, str(path)) if separator == "\t" else _quoted_rows(lines, separator, str(path))
    return [Row(place, stripped) for place, cells in rows if any(stripped := list(map(str.strip, cells)))]


def _regular_rows(lines: list[str], separator: str) -> float:
    """The share of the first rows that `separator` cuts into the same number of cells."""
    unquoted = separator == "\t" and all("\t" in line for line in lines[:2])
    reader = csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL)
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        for row in islice(reader, SAMPLED_ROWS):
            widths[len(row)] += bool(row)
    return max((count for width, count in widths.items() if width > 1), default=0) / max(1, widths.total())


def _quoted_rows(lines: list[str], separator: str, path: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=separator != "\t")
    start = 1
    try:
        for cells in reader:
            yield f"{path}, line {start}", cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise ZooError(
            f"{path}, line {start}: a quotation mark is stray or left open, or a cell is too long ({error})."
        ) from None


def _tab_rows(lines: list[str], path: str) -> list[tuple[str, list[str]]]:
    """Spreadsheets quote a TSV's cells. Scripts do not, and there a text's own quotation mark must swallow no rows."""
    with suppress(ZooError):
        rows = list(_quoted_rows(lines, "\t", path))
        if not any("\t" in cell and "\n" in cell for _, cells in rows for cell in cells):
            return rows
    return [(f"{path}, line {number}", line.split("\t")) for number, line in enumerate(lines, 1)]
