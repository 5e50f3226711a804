"""A report's page. Labels and texts are users' own, so they are escaped in it and in its CSV files."""

import os
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from zoo.files import write_atomically
from zoo.formats.table import csv_row

#: The page shows this many rows of a table, and the CSV file has them all.
SHOWN_ROWS = 100
STYLE = (
    "body{font:15px system-ui,sans-serif;max-width:60rem;margin:2rem auto;padding:0 1rem}img{max-width:100%}"
    "table{border-collapse:collapse}td,th{padding:.2rem .8rem;border-bottom:1px solid #ddd;text-align:left}"
    "td{overflow-wrap:anywhere}"
)


class Page:
    def __init__(self, folder: Path, title: str) -> None:
        self.folder = folder
        self.parts = [
            f'<!doctype html><meta charset="utf-8"><title>{escape(title)}</title><style>{STYLE}</style>',
            f"<h1>{escape(title)}</h1>",
        ]

    def attach(self, name: str, content: bytes) -> None:
        write_atomically(self.folder / name, content)

    def picture(self, heading: str, name: str, png: bytes) -> None:
        self.attach(name, png)
        self.parts.append(f'<h2>{heading}</h2><img src="{name}" alt="{heading}">')

    def table(self, heading: str, name: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        self.attach(name, _utf8("\ufeff" + "".join(map(csv_row, [header, *rows]))))
        shown = "".join([_row("th", header), *(_row("td", row) for row in rows[:SHOWN_ROWS])])
        more = f"The first {SHOWN_ROWS} of {len(rows):,} rows; all are in " if len(rows) > SHOWN_ROWS else ""
        self.parts.append(f'<h2>{heading}</h2><table>{shown}</table><p>{more}<a href="{name}">{name}</a></p>')

    def write(self) -> Path:
        self.attach("index.html", _utf8("\n".join(self.parts)))
        return self.folder / "index.html"


def below_shared_folder(texts: Sequence[str]) -> list[str]:
    """Reports are passed on, so absolute paths lose the folders that they all lie in."""
    shared = re.sub(r"[^\\/]*\Z", "", os.path.commonprefix([text for text in texts if Path(text).is_absolute()]))  # noqa: RUF071
    return [text.removeprefix(shared) for text in texts]


def cell_text(value: object) -> str:
    if value is None:
        return "-"
    return f"{value:.4f}" if isinstance(value, float) else str(value)


def _row(tag: str, cells: Sequence[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell_text(cell))}</{tag}>' for cell in cells)}</tr>"


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")  # A file's name need not be valid Unicode.
