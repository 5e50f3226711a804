"""Splits two lines that touch, and so were found as one box."""

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_part, box_size, turn_box
from zoo_ocr.page import CONFIDENT, PageState, ReadBox

#: A box is suspect if it reads less confidently than CONFIDENT and is this many times the page's usual height.
TALL = 1.6
#: Each half must read more confidently than this, and than the whole.
LEGIBLE = 0.8
#: The share of the box that each line gets, margins included.
HALF = 0.56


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
