"""Pages as the network takes them: light ink on black, in tiles whose sides are multiples of 32."""

import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from zoo.arrays import Array

MULTIPLE = 32
#: Larger pages go through in overlapping tiles, which bounds the memory.
TILE = 1280
OVERLAP = 96
#: Paper around the page, so that text at its very edge is found whole.
BORDER = 8


def as_ink(page: Array) -> Array:
    return page if cv2.mean(page)[0] < 100 else cv2.bitwise_not(page)


def with_border(ink: Array, shape: Sequence[int]) -> Array:
    """Paper around `ink`, and enough more below and to the right for any page of `shape`."""
    height, width = ink.shape
    paper = float(np.median(ink[:: max(1, height // 32), :: max(1, width // 32)]))
    below, right = (
        side - own + BORDER + -(side + 2 * BORDER) % MULTIPLE for side, own in zip(shape, ink.shape, strict=True)
    )
    return cv2.copyMakeBorder(ink, BORDER, below, BORDER, right, cv2.BORDER_CONSTANT, value=(paper,))


def probability_map(ink: Array, run: Callable[[Array], Array]) -> Array:
    """The map for `ink` with `BORDER` around it. `run` maps one tile."""
    padded = with_border(ink, ink.shape)
    result = np.empty_like(padded)
    for top, bottom in _spans(padded.shape[0]):
        for left, end in _spans(padded.shape[1]):
            y, x = max(0, top - OVERLAP), max(0, left - OVERLAP)
            tile = run(padded[y : bottom + OVERLAP, x : end + OVERLAP])
            result[top:bottom, left:end] = tile[top - y : bottom - y, left - x : end - x]
    return result


def _spans(length: int) -> list[tuple[int, int]]:
    step = MULTIPLE * math.ceil(length / math.ceil(length / TILE) / MULTIPLE)
    return [(start, min(length, start + step)) for start in range(0, length, step)]
