"""An Excel workbook with a sheet for each table. Plain amounts are numbers, and all else stays text."""

import logging
import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import Any

from zoo.formats.base import NOT_XML, Format, Prediction
from zoo.images import source_name
from zoo.results import UNREAD, Table
from zoo.results.flow import passages

#: Excel keeps 15 digits. A whole number without separators is more likely a code from far fewer, and shows as 1E+11.
MOST_DIGITS, LONGEST_COUNT = 15, 9
LONGEST_TEXT, LONGEST_NAME, WIDEST = 32_767, 31, 60
CURRENCY = "$€£¥￥₹₩₽"
#: A figure's sign, currency and per cent sign, or the brackets or closing minus with which accountants mark a loss.
AMOUNT = re.compile(
    rf"(?P<open>\()?(?P<sign>[-−+])?(?P<before>[{CURRENCY}] ?)?(?P<late>[-−])?(?P<figure>[0-9][0-9.,' \u00a0\u202f]*?)"
    rf"(?P<after> ?[%{CURRENCY}])?(?P<trailing>(?<=[.,]\d\d)[-−])?(?(open)\))"
)
#: For each decimal mark, a figure written with it: its whole part, any separator of thousands, and its decimals.
FIGURES = {
    ".": re.compile(
        r"(0|[1-9]\d*|[1-9]\d{0,2}(?:([,' \u00a0\u202f])\d{3})(?:\2\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?"
    ),
    ",": re.compile(r"(0|[1-9]\d*|[1-9]\d{0,2}(?:([. \u00a0\u202f])\d{3})(?:\2\d{3})*)(?:,(\d+))?"),
}
CODE_HEADING = re.compile(
    r"\b(code|id|no|nr|ref(erence)?|account|a/c|acct|zip|post(al|code)|phone|tel|sku|isbn|ean|iban|serial|version)\b|"
    r"(che(ck|que)|invoice|order|part|item) (number|#)|[编代号][码号]|账号|卡号|电话|邮编",
    re.IGNORECASE,
)
#: Under these, 12.10 is no amount either.
LABEL_HEADING = re.compile(r"(?!to )(\w+ )?(date|version)|section|clause|\w*(datum|日期|版本)", re.IGNORECASE)


class Workbook(Format):
    name = "xlsx"
    suffix = ".xlsx"
    media_type = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
    caption = "Excel"
    binary = True

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        import openpyxl

        book, sources = openpyxl.Workbook(write_only=True), []
        unread = Table([["Source", "Page", "Block", "Text"]])
        for source, document in predictions:
            sources.append(source_name(source))  # Not an upload's name, which stays out of a server's log.
            for passage in passages(document.pages):
                if passage.table:
                    origin = f" {PurePath(document.source).stem}" * (self.several or len(sources) > 1)
                    _add_sheet(
                        book, f"Table {len(book.worksheets) + 1} p{passage.table.pages[0]}{origin}", passage.table
                    )
                elif any(line.text == UNREAD for line in passage.first.lines):  # It may have been a table's row.
                    unread.rows.append([document.source, str(passage.page), passage.first.kind, passage.text])
        if not sources:
            return
        if not book.worksheets:
            logging.getLogger("zoo").warning(
                "warning: no table was found in %s.", sources[0] if len(sources) == 1 else "any input"
            )
            book.create_sheet("No tables")
        if len(unread.rows) > 1:
            _add_sheet(book, "Unread", unread)
        with TemporaryFile() as file:
            book.save(file)
            file.seek(0)
            yield from iter(partial(file.read, 1 << 20), b"")


def _add_sheet(book: Any, name: str, table: Table) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.cell_range import CellRange

    sheet = book.create_sheet(re.sub(r"[\\/?*\[\]:']", "_", NOT_XML.sub("_", name))[:LONGEST_NAME])
    marks = decimal_marks(table.rows)
    for number, column in enumerate(zip(*table.rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(number)].width = min(max(map(len, column)) * 1.1 + 3, WIDEST)
    sheet.merged_cells.ranges.update(
        CellRange(None, column + 1, row + 1, column + across, row + down)
        for (row, column), (down, across) in table.spans.items()
    )

    def cell(text: str, mark: str) -> Any:
        value, shown = amount(text, mark) or (NOT_XML.sub(UNREAD, text)[:LONGEST_TEXT], "@")
        made = WriteOnlyCell(sheet, value)
        made.number_format = shown
        if isinstance(value, str):
            made.data_type = "s"  # Or "=1+1" would be a formula, and "#N/A" an error.
        return made

    for row in table.rows:
        sheet.append([cell(text, mark) if text else None for text, mark in zip(row, marks, strict=True)])
    sheet.close()  # Each holds a file open.


def decimal_marks(rows: list[list[str]]) -> list[str]:
    """Each column's decimal mark, or nothing for a column of codes. 1.234 and 1,234 mean what their neighbours show."""
    marks, votes = [], []
    for column in zip(*rows, strict=True):
        figures = [found["figure"] for found in map(AMOUNT.fullmatch, column) if found]
        fits = [[bool(FIGURES[mark].fullmatch(figure)) for mark in ".,"] for figure in figures]
        votes.append(sum(point - comma for point, comma in fits))
        padded = sum(
            bool(re.fullmatch(r"0\d+", text)) or (text.isdigit() and len(text) > MOST_DIGITS) for text in column
        )
        named = CODE_HEADING.search(column[0]) and not re.search(r"(?i)no\.? of|balance|amount", column[0])
        is_code = (padded or named) and all(figure.replace(" ", "").isdigit() for figure in figures)
        is_label = LABEL_HEADING.fullmatch(column[0])
        marks.append(not (is_code or (is_label and all(re.fullmatch(r"\d+(\.\d+)?", text) for text in figures))))
    return [("," if (own or sum(votes)) < 0 else ".") * is_amount for is_amount, own in zip(marks, votes, strict=True)]


def amount(text: str, mark: str) -> tuple[float, str] | None:
    """The number that a text plainly is, and the format that shows it as it was printed."""
    if not (mark and (found := AMOUNT.fullmatch(text)) and (figure := FIGURES[mark].fullmatch(found["figure"]))):
        return None
    whole, decimals = re.sub(r"\D", "", figure[1]), figure[3] or ""
    is_bare = found["figure"].isdigit() and not (found["before"] or found["after"])
    signs = sum(bool(found[part]) for part in ("open", "sign", "late", "trailing"))
    # (1) marks a note, and +4930123456 is a telephone number.
    if (
        len(whole + decimals) > MOST_DIGITS
        or signs > 1
        or (
            is_bare
            and (
                len(whole) > LONGEST_COUNT
                or (found["open"] and len(whole) < 2)
                or (found["sign"] == "+" and len(whole) > 6)
            )
        )
    ):
        return None
    is_share, minus = "%" in text, "-" * (signs and found["sign"] != "+")
    shown = ("0" if figure[1] == whole else "#,##0") + f".{'0' * len(decimals)}" * bool(decimals)
    before, after = (f'"{found[part]}"' if found[part] else "" for part in ("before", "after"))
    shown = before + shown + ("%" if is_share else after)
    value = float(f"{minus}{whole}.{decimals}e{-2 * is_share}") if decimals or is_share else int(minus + whole)
    return value, f"{shown};({shown})" if found["open"] else f"+{shown}" if found["sign"] == "+" else shown
