"""Finds a typeset page's blocks again, by the colour of each word's ink."""

from collections import defaultdict
from ctypes import c_uint

import numpy as np
from pypdfium2 import raw

from zoo import LayoutBlock, LayoutCell, PageContent, around, in_lines, nearest_runs, opened_pdf
from zoo.arrays import Array
from zoo_synth.documents.writer import Label, label_number


def labelled_blocks(pdf: bytes, content: PageContent, labels: list[Label]) -> list[LayoutBlock]:
    bounds = np.array([word.bounds for word in content.words], np.float32).reshape(-1, 4)
    inks, numbers, pictures = _painted(pdf, content.width)
    members = defaultdict(list)
    for index, number in enumerate(numbers[nearest_runs(bounds, inks)].tolist() if len(bounds) else []):
        members[number].append(index)
    placed = [(_rank(numbers, count, labels), LayoutBlock("figure", box, [])) for count, box in pictures]
    tables = defaultdict(list)
    for number, words in sorted(members.items()):
        label, lines = labels[number], in_lines(words, content)
        if label.cell:
            table, row, column, rows, columns = label.cell
            tables[table].append(LayoutCell(row, column, rows, columns, lines))
            continue
        for part in [lines] if label.kind == "figure" else _by_column(lines, bounds):
            box = around(bounds[[word for line in part for word in line]])
            placed.append((number, LayoutBlock(label.kind, box, part, label.level)))
    placed += [(number, _table(cells, bounds)) for number, cells in tables.items()]
    return [block for _, block in sorted(placed, key=lambda pair: pair[0])]


def _rank(numbers: Array, count: int, labels: list[Label]) -> float:
    """A picture painted after so many runs of text follows the last of them, unless the next is its caption."""
    if count < len(numbers) and labels[numbers[count]].kind == "caption":
        return float(numbers[count]) - 0.5
    return float(numbers[count - 1] if count else 0) + 0.5


def _painted(pdf: bytes, width: float) -> tuple[Array, Array, list[tuple[int, tuple[float, float, float, float]]]]:
    """The bounds and the number of each run of text, and each picture's bounds after how many runs precede it."""
    inks, numbers, pictures = [], [], []
    colour = [c_uint() for _ in range(4)]
    with opened_pdf(pdf) as document:
        page = document[0]
        scale, height = width / page.get_width(), page.get_height()
        for found in page.get_objects([raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE]):
            left, bottom, right, top = found.get_bounds()
            box = (left * scale, (height - top) * scale, right * scale, (height - bottom) * scale)
            if found.type == raw.FPDF_PAGEOBJ_TEXT:
                raw.FPDFPageObj_GetFillColor(found, *colour)
                inks.append(box)
                numbers.append(label_number(*(channel.value for channel in colour[:3])))
            elif left > 0:  # Not the page's ground.
                pictures.append((len(numbers), box))
    return np.array(inks, np.float32), np.array(numbers), pictures


def _by_column(lines: list[list[int]], bounds: Array) -> list[list[list[int]]]:
    firsts = bounds[[line[0] for line in lines]]
    rises = np.flatnonzero(np.diff(firsts[:, 1]) < -6 * np.median(firsts[:, 3] - firsts[:, 1])) + 1
    return [lines[start:end] for start, end in zip([0, *rises], [*rises, len(lines)], strict=True)]


def _table(cells: list[LayoutCell], bounds: Array) -> LayoutBlock:
    """Without the rows and columns in which no cell starts."""
    rows, columns = sorted({cell.row for cell in cells}), sorted({cell.column for cell in cells})
    for cell in cells:
        cell.row, end = np.searchsorted(rows, [cell.row, cell.row + cell.row_span]).tolist()
        cell.column, right = np.searchsorted(columns, [cell.column, cell.column + cell.column_span]).tolist()
        cell.row_span, cell.column_span = end - cell.row, right - cell.column
    lines = [line for cell in cells for line in cell.lines]
    return LayoutBlock("table", around(bounds[[word for line in lines for word in line]]), lines, cells=cells)
