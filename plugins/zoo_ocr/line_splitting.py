"""Splits two lines that were found as one box: lines that touch, and lines that meet across a narrow gutter."""

from itertools import pairwise

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_part, box_size, turn_box
from zoo_ocr.page import CONFIDENT, PageState, ReadBox

#: A line of running text is at least this many times as long as it is high.
PROSE_ASPECT = 7
#: A box is suspect if it reads less confidently than CONFIDENT and is this many times the page's usual height.
TALL = 1.6
#: Each half must read more confidently than this, and than the whole.
LEGIBLE = 0.8
#: The share of the box that each line gets, margins included.
HALF = 0.56
#: From one letter's middle to the next, in the line's heights: more than a word space leaves.
GAP = 0.9
#: In heights: the lines just above and below lie between the first two, and start within the third of each other.
NEAREST, FARTHEST, ALIGNED = 0.5, 1.8, 0.5


def split_touching(page: PageState) -> list[ReadBox]:
    """One above the other they read as nonsense, and reading the halves tells."""
    lines = page.lines
    sizes = [box_size(line.box) for line in lines]
    usual = np.median([height for _, height in sizes])
    suspects = [
        index
        for index, (width, height) in enumerate(sizes)
        if lines[index].confidence < CONFIDENT and TALL * usual < height < width
    ]
    halves = page.read([half for index in suspects for half in _halves(lines[index].box)])
    split = {}
    for place, index in enumerate(suspects):
        pair = halves[2 * place : 2 * place + 2]
        if all(half.confidence > max(LEGIBLE, lines[index].confidence) and half.evidence > 1 for half in pair):
            split[index] = pair
    return [part for index, line in enumerate(lines) for part in split.get(index, [line])]


def _halves(box: Array) -> list[Array]:
    downwards = turn_box(box, 1)
    return [turn_box(box_part(downwards, start, start + HALF), -1) for start in (0, 1 - HALF)]


def split_at_gutters(page: PageState) -> list[ReadBox]:
    """A line is cut at a wide gap if, just above it and just below, running text starts at that gap."""
    lines = page.lines
    boxes = np.array([line.box for line in lines]).reshape(-1, 4, 2)
    lengths, heights = (np.hypot(*(boxes[:, corner] - boxes[:, 0]).T) for corner in (1, 3))
    starts = boxes[lengths > PROSE_ASPECT * heights, 0]
    split = {}
    for index in np.flatnonzero(lengths > 2 * PROSE_ASPECT * heights).tolist():
        box, aspect = boxes[index], lengths[index] / heights[index]
        axes = np.array([box[1] - box[0], box[3] - box[0]]) / [[lengths[index]], [heights[index]]]
        along, down = axes @ (starts - box[0]).T / heights[index]  # In the line's heights.
        near = (np.minimum(along, aspect - along) > PROSE_ASPECT) & (np.abs(down) > NEAREST) & (np.abs(down) < FARTHEST)
        for edge in along[near & (down < 0)]:
            aligned = (np.abs(along[near & (down > 0)] - edge) < ALIGNED).any()
            if aligned and (last := _gap(lines[index], edge, aspect)):
                end = min(edge, last + 0.5)  # Short of the gutter, which the reading order must find clear.
                split[index] = page.read([box_part(box, 0, end / aspect), box_part(box, edge / aspect, 1)])
    return [part for index, line in enumerate(lines) for part in split.get(index, [line])]


def _gap(line: ReadBox, place: float, aspect: float) -> float | None:
    """Where the last character before `place` is, if a wide gap follows it. Both are in the line's heights."""
    marks = [at * aspect for mark, at in zip(line.reading.text, line.reading.offsets, strict=False) if mark != " "]
    return next((before for before, after in pairwise(marks) if before < place < after and after - before > GAP), None)
