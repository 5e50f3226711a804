"""Two lines that touch can be found as one box, which reads as nonsense. Reading its halves tells."""

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo_ocr.orientation import ReadBox, Reader

#: A box is suspect if it reads less surely than this and is this many times the page's usual height.
DOUBTFUL, TALL = 0.8, 1.6
#: The share of the box that each line gets, margins included.
HALF = 0.56


def part_touching(lines: list[ReadBox], read: Reader) -> list[ReadBox]:
    sizes = [box_size(line.box) for line in lines]
    usual = np.median([height for _, height in sizes] or [0])
    suspects = [
        index
        for index, (width, height) in enumerate(sizes)
        if lines[index].sureness < DOUBTFUL and TALL * usual < height < width
    ]
    halves = read([half for index in suspects for half in _halves(lines[index].box)])
    parted = {}
    for place, index in enumerate(suspects):
        pair = halves[2 * place : 2 * place + 2]
        if all(half.sureness > DOUBTFUL and half.evidence > 1 for half in pair):
            parted[index] = pair
    return [part for index, line in enumerate(lines) for part in parted.get(index, [line])]


def _halves(box: Array) -> list[Array]:
    top, bottom = box[:2], box[:1:-1]
    reach = HALF * (bottom - top)
    return [np.vstack([top, (top + reach)[::-1]]), np.vstack([bottom - reach, bottom[::-1]])]
