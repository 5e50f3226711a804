"""Puts lines in rows, so that the pieces of one lie next to each other. The layout model orders the page later."""

import numpy as np

from zoo.tasks.recognition import upright_matrix
from zoo_ocr.page import PageState, ReadBox

#: A box joins a row whose last box is level with it to within this share of their height.
ONE_ROW = 0.45


def order_by_rows(page: PageState) -> list[ReadBox]:
    boxes = np.array([line.box for line in page.lines])
    level = boxes @ upright_matrix(boxes, 1, 1)[:, :2].T
    lefts, middles = level[..., 0].min(axis=1), level[..., 1].mean(axis=1)
    heights = np.ptp(level[..., 1], axis=1)
    rows: list[list[int]] = []
    lasts = np.zeros(len(boxes), int)
    for index in np.argsort(lefts).tolist():
        ends = lasts[: len(rows)]
        apart = np.abs(middles[ends] - middles[index]) / np.minimum(heights[ends], heights[index]).clip(1)
        row = int(apart.argmin()) if rows and apart.min() < ONE_ROW else len(rows)
        rows += [[]] * (row == len(rows))
        rows[row].append(index)
        lasts[row] = index
    return [page.lines[index] for row in sorted(rows, key=lambda row: middles[row[0]]) for index in row]
