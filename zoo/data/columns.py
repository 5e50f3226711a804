"""Finds a table's header, and which of its columns hold the text and the label."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from zoo.data.delimited import Row
from zoo.data.options import ReadOptions
from zoo.errors import ZooError
from zoo.samples import Sample

#: Headings that say what a column is. Where a table has several, a role's own name wins.
HEADINGS = {
    "text": "text sentence review comment content message question tweet body document 文本 内容 评论 句子 正文",
    "label": "label class category sentiment target topic intent tag polarity 标签 类别 分类 情感",
    "transcription": "text label word gt truth transcript content identity 文本 文字 内容 标签 标注",
}
#: How far down the header may be, under titles and notes.
HEADER_ROWS = 20
_NUMERIC = re.compile(r"[\d\s.,:/+-]*")

log = logging.getLogger("zoo")


def table_samples(rows: list[Row], path: Path, options: ReadOptions) -> list[Sample]:
    """From rows that may start with titles, and may or may not have a header."""
    if not any(row.is_wide for row in rows):
        raise ZooError(f"{path} has no row with both a text and a label, and no __label__ lines.")
    header = _header_by_name(rows, _asked(options))
    if header is not None:
        headings = rows[header].cells
        data = [row for row in rows[header + 1 :] if row.cells != headings]  # Files joined end to end repeat it.
        return named_samples(headings, data, path, options)
    wide = [row for row in rows if row.is_wide]
    width = Counter(len(row.cells) for row in wide).most_common(1)[0][0]
    start = rows.index(next(row for row in wide if len(row.cells) == width))
    text, label = _choose(rows[start].cells, rows[start:], path, _asked(options), headed=False)
    return samples_of(rows[_first_of_data(rows, start, label) :], width, text, label)


def named_samples(headings: list[str], data: list[Row], path: Path, options: ReadOptions) -> list[Sample]:
    return samples_of(data, len(headings), *_choose(headings, data, path, _asked(options), headed=True))


def _asked(options: ReadOptions) -> dict[str, str | None]:
    return {"text": options.text_column, "label": options.label_column}


def samples_of(data: list[Row], width: int, text: int, label: int) -> list[Sample]:
    for place, cells in data:
        if len(cells) > width and any(cells[width:]):
            raise ZooError(f"{place}: {len(cells)} cells, not {width}. Put a text that holds the separator in quotes.")
    return [Sample(_cell(cells, text), _cell(cells, label), place) for place, cells in data]


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def column_named(cells: list[str], role: str, asked: str | None = None) -> list[int]:
    headings = [cell.casefold() for cell in cells]
    for names in [[asked.strip().casefold()]] if asked else [[role], HEADINGS[role].split()]:
        if found := [i for i, heading in enumerate(headings) if heading in names or heading.removesuffix("s") in names]:
            return found
    return []


def column_asked_for(cells: list[str], name: str, path: Path) -> list[int]:
    """By its heading, or by its number from 1."""
    if found := column_named(cells, "", name):
        return found
    if not (name.isdecimal() and 1 <= int(name) <= len(cells)):
        raise ZooError(f"{path} has no column '{name}'. It has: {listed(cells)}.")
    return [int(name) - 1]


def _header_by_name(rows: list[Row], asked: dict[str, str | None]) -> int | None:
    """The first row that names both columns, or else one. A heading that recurs below is a class, not a heading."""
    scores = []
    for index, row in enumerate(rows[:HEADER_ROWS]):
        found = [columns[0] for role in asked if (columns := column_named(row.cells, role, asked[role]))]
        if len(found) == 1 and not _is_lone_heading(rows, index):
            found = []
        scores.append(len(found))
    return scores.index(max(scores)) if max(scores) else None


def _is_lone_heading(rows: list[Row], index: int) -> bool:
    """Whether none of the row's cells recurs in its column, as the label of a row of data would."""
    cells = rows[index].cells
    others = (row.cells for row in rows if row.cells != cells)
    recurs = any(cell and cell == other for row in others for cell, other in zip(cells, row, strict=False))
    return len(cells) > 1 and not recurs


def _choose(
    first: list[str], data: list[Row], path: Path, asked: dict[str, str | None], headed: bool
) -> tuple[int, int]:
    """By the option, by heading, or as the only column whose cells could be texts, or labels."""

    def column(number: int) -> Iterator[str]:
        return (_cell(row.cells, number) for row in data)

    found = {}
    for role, name in asked.items():
        found[role] = column_asked_for(first, name, path) if name else column_named(first, role) if headed else []
    free = [i for i in range(len(first)) if i not in found["text"] + found["label"] and any(column(i))]
    if not found["label"]:
        repeating = [i for i in free if 2 * len(set(column(i))) <= len(data) + 2]
        found["label"] = free if found["text"] and len(free) == 1 else repeating
    if not found["text"]:
        below = 0 if headed else 1  # The first row may yet prove to be a header.
        worded = [i for i in free if not all(map(_NUMERIC.fullmatch, islice(column(i), below, None)))]
        found["text"] = [i for i in worded if i not in found["label"]]
    if unsettled := [role for role in asked if len(found[role]) != 1]:
        raise ZooError(
            f"{path}: cannot tell which column holds the {' and the '.join(unsettled)}. It has: {listed(first)}. "
            f"Give a name or a number with {' and '.join(f'--{role}-column' for role in unsettled)}."
        )
    if found["text"] == found["label"]:
        raise ZooError(f"{path}: the text and the label are the same column. Set --text-column and --label-column.")
    return found["text"][0], found["label"][0]


def _first_of_data(rows: list[Row], start: int, label: int) -> int:
    """Under headings that say nothing known, the data starts where labels start to recur."""
    counts = Counter(_cell(row.cells, label) for row in rows[start:])
    top = range(start, min(len(rows), start + HEADER_ROWS))
    first = next((index for index in top if counts[_cell(rows[index].cells, label)] > 1), start)
    warn_of_headings(rows[:first])
    return first


def warn_of_headings(rows: list[Row]) -> None:
    for row in rows:
        log.warning("%s is taken as a heading, not as data: %s", row.place, listed(row.cells))


def listed(cells: list[str]) -> str:
    return ", ".join(repr(cell[:30]) for cell in cells[:20])
