"""The rows of an Excel workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from zoo.data.delimited import Row
from zoo.data.split_names import split_folder
from zoo.data.text_files import MAX_UNZIPPED_BYTES
from zoo.errors import ZooError

SUFFIXES = frozenset([".xlsx", ".xlsm"])
OTHER_SUFFIXES = frozenset([".xls", ".xlsb", ".ods", ".numbers"])
#: Excel keeps this many digits of a number.
DIGITS = 15


class Reformatted(str):
    """The value of a cell that may have been typed or shown otherwise: a date, 12.5 shown as 12.50, an error."""


def is_workbook(path: Path) -> bool:
    # Excel keeps a lock file, ~$NAME, beside an open workbook.
    return path.suffix.lower() in SUFFIXES | OTHER_SUFFIXES and not path.name.startswith("~$")


def read_workbook(path: Path, split: str) -> list[Row]:
    """The rows that are not empty, of the only visible sheet with a table or of the one named after `split`."""
    if path.suffix.lower() not in SUFFIXES:
        raise ZooError(f"Cannot read {path.suffix} workbooks such as {path}. Save it as .xlsx or CSV.")
    try:
        sheets = _sheets(path)
    except ZooError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise ZooError(f"Cannot read {path}: it is damaged, has a password or is not a workbook ({error}).") from None
    tables = {name: rows for name, rows in sheets.items() if any(row.is_wide for row in rows)}
    if named := split_folder(map(Path, tables), split):
        return tables[named.name]
    if len(tables) > 1:
        raise ZooError(f"{path} has tables on several sheets ({', '.join(tables)}). Keep one, or hide the others.")
    return next(filter(None, (tables or sheets).values()), [])


def _sheets(path: Path) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise ZooError(f"{path} unzips to over {MAX_UNZIPPED_BYTES >> 30} GiB, the limit. Save it as CSV.")
    # Its warnings are about what saving would lose.
    with warnings.catch_warnings(action="ignore"), closing(load_workbook(path, read_only=True, data_only=True)) as book:
        return {sheet.title: list(_rows(sheet, path)) for sheet in book.worksheets if sheet.sheet_state == "visible"}


def _rows(sheet: Any, path: Path) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state too few rows.
    rows = [(number, list(map(_text, cells))) for number, cells in enumerate(sheet.iter_rows(), 1)]
    rows = [(number, cells) for number, cells in rows if any(cells)]
    width = max((len(cells) for _, cells in rows), default=0)
    return (Row(f"{path}, row {number}", cells + [""] * (width - len(cells))) for number, cells in rows)


def _text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        text = f"{value:.{DIGITS}g}"
        as_shown = cell.number_format in ("General", "@") or (cell.number_format == "0" and "." not in text)
        return text if as_shown and "e" not in text else Reformatted(text)
    return unescape(value).strip() if isinstance(value, str) and cell.data_type != "e" else Reformatted(value)
