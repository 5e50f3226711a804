"""Parts two lines that were found as one box: lines that touch, and lines that meet across a narrow gutter."""

from itertools import pairwise

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_part, box_size, turn_box
from zoo_ocr.order import PROSE_ASPECT
from zoo_ocr.orientation import SURE, ReadBox, Reader

#: A box is suspect if it reads less surely than SURE and is this many times the page's usual height.
TALL = 1.6
#: Each half must read more surely than this, and than the whole.
LEGIBLE = 0.8
#: The share of the box that each line gets, margins included.
HALF = 0.56
#: From one letter's middle to the next, in the line's heights: more than a word space leaves.
GAP = 0.9


def part_touching(lines: list[ReadBox], read: Reader) -> list[ReadBox]:
    """One above the other they read as nonsense, and reading the halves tells."""
    sizes = [box_size(line.box) for line in lines]
    usual = np.median([height for _, height in sizes] or [0])
    suspects = [
        index
        for index, (width, height) in enumerate(sizes)
        if lines[index].sureness < SURE and TALL * usual < height < width
    ]
    halves = read([half for index in suspects for half in _halves(lines[index].box)])
    parted = {}
    for place, index in enumerate(suspects):
        pair = halves[2 * place : 2 * place + 2]
        if all(half.sureness > max(LEGIBLE, lines[index].sureness) and half.evidence > 1 for half in pair):
            parted[index] = pair
    return [part for index, line in enumerate(lines) for part in parted.get(index, [line])]


def _halves(box: Array) -> list[Array]:
    downwards = turn_box(box, 1)
    return [turn_box(box_part(downwards, start, start + HALF), -1) for start in (0, 1 - HALF)]


def part_at_gutters(lines: list[ReadBox], read: Reader) -> list[ReadBox]:
    """A line is cut at a wide gap if, just above it and just below, running text starts at that gap."""
    boxes = np.array([line.box for line in lines]).reshape(-1, 4, 2)
    lengths, heights = (np.hypot(*(boxes[:, corner] - boxes[:, 0]).T) for corner in (1, 3))
    starts = boxes[lengths > PROSE_ASPECT * heights, 0]
    parted = {}
    for index in np.flatnonzero(lengths > 2 * PROSE_ASPECT * heights).tolist():
        box, aspect = boxes[index], lengths[index] / heights[index]
        axes = np.array([box[1] - box[0], box[3] - box[0]]) / [[lengths[index]], [heights[index]]]
        along, down = axes @ (starts - box[0]).T / heights[index]  # In the line's heights.
        near = (along > PROSE_ASPECT) & (along < aspect - PROSE_ASPECT) & (np.abs(down) > 0.5) & (np.abs(down) < 1.8)
        for edge in along[near & (down < 0)]:
            if (np.abs(along[near & (down > 0)] - edge) < 0.5).any() and (last := _gap(lines[index], edge, aspect)):
                end = min(edge, last + 0.5)  # Short of the gutter, which the reading order must find clear.
                parted[index] = read([box_part(box, 0, end / aspect), box_part(box, edge / aspect, 1)])
    return [part for index, line in enumerate(lines) for part in parted.get(index, [line])]


def _gap(line: ReadBox, place: float, aspect: float) -> float | None:
    """Where the last character before `place` is, if a wide gap follows it. Both are in the line's heights."""
    marks = [at * aspect for mark, at in zip(line.reading.text, line.reading.offsets, strict=False) if mark != " "]
    return next((before for before, after in pairwise(marks) if before < place < after and after - before > GAP), None)
