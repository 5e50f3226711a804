"""CSV that a spreadsheet opens as it is meant: Chinese shows, and no text runs as a formula."""

import csv
import re
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any

from zoo.formats.base import RowFormat
from zoo.formats.plain import to_json
from zoo.results import Result

__all__ = ["csv_row"]

FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
AMOUNT = re.compile(r"-\d+(\.\d+)?")
#: `writerow` returns what its file's `write` does, which here is the row.
ECHO = SimpleNamespace(write=str)


class Csv(RowFormat):
    name = "csv"
    suffix = ".csv"
    media_type = "text/csv"
    caption = "CSV"
    marks = re.compile(rb'(?:"(?:[^"]|"")*"|[^,"]*),')
    header_start = "\ufeffsource,"  # Without the byte order mark, Excel reads the machine's own code page.

    def mark(self, source: str) -> str:
        return csv_row([source, ""]).removesuffix("\r\n")

    def is_whole(self, line: bytes) -> bool:
        """Every row has a cell for each column, and closes its quotes."""
        assert self.path
        with self.path.open("rb") as file:
            first = file.readline().splitlines()[0]
        header, cells = csv.reader(text.decode(errors="replace") for text in (first, line))
        return len(cells) >= len(header) and line.count(b'"') % 2 == 0

    def header(self, result: Result) -> str:
        return "\ufeff" + csv_row(result.by_page()[0].csv_rows()[0])

    def rows(self, source: Any, result: Result) -> Iterator[str]:
        return (csv_row(record.values()) for page in result.by_page() for record in page.csv_rows())


def csv_row(values: Iterable[object]) -> str:
    """One row, with an apostrophe before any text that a spreadsheet would run."""
    row: str = csv.writer(ECHO).writerow(map(_cell, values))
    return row


def _cell(value: object) -> object:
    if isinstance(value, (list, dict)):
        return to_json(value)
    if isinstance(value, str) and FORMULA.match(value) and not AMOUNT.fullmatch(value):
        return f"'{value}"
    return value
