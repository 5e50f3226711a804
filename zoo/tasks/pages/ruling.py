"""Finds ruling lines, the edges of shaded areas, and pictures in a page's pixels."""

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import resize
from zoo.tasks.pages.layout import no_bounds

#: A page is shrunk until its lines are no higher than this and it has no more pixels than that.
LINE_HEIGHT, MOST_PIXELS = 18, 3_000_000
#: The least step in shade across a rule's edge, and across the detail of a picture.
EDGE, DETAIL = 12, 30
#: In line heights: the shortest rule, the pieces in which one is given so that it may bend, and the smallest picture.
SHORTEST, PIECE, SMALLEST = 1.2, 8, 3


def find_graphics(grey: Array, matrix: Array, word_bounds: Array) -> tuple[Array, Array]:
    """The bounds of rules and of pictures. `matrix` takes the pixels to the upright frame, which all bounds are in."""
    if not len(word_bounds):
        return no_bounds(), no_bounds()
    unit = max(1.0, float(np.median(word_bounds[:, 3] - word_bounds[:, 1])))
    scale = min(1, LINE_HEIGHT / unit, (MOST_PIXELS / grey.size) ** 0.5)
    upright, origin = _upright(grey, matrix, scale)
    boxes, unit = (word_bounds - origin) * scale, max(4, unit * scale)
    heights = (boxes[:, 3:] - boxes[:, 1:2]).clip(max=3 * unit)
    cores = _painted(upright.shape, boxes + heights * (0, 0.1, 0, -0.1))
    level, level_ink = _level_rules(upright, cores, unit)
    standing, standing_ink = _level_rules(cv2.transpose(upright), cv2.transpose(cores), unit)
    known = (
        level_ink | cv2.transpose(standing_ink) | _painted(upright.shape, boxes + heights * (-0.3, -0.15, 0.3, 0.15))
    )
    rules = np.concatenate([level, standing[:, [1, 0, 3, 2]]])
    return rules / scale + origin, _pictures(upright, known, unit) / scale + origin


def _upright(grey: Array, matrix: Array, scale: float) -> tuple[Array, Array]:
    """The pixels, turned and scaled, and the place of their corner in the upright frame, twice over."""
    size = np.array(grey.shape[::-1])
    corners = (size * np.array([[0, 0], [1, 0], [0, 1], [1, 1]])) @ matrix[:, :2].T + matrix[:, 2]
    origin, small = corners.min(axis=0), np.maximum(np.rint(size * scale), 1).astype(int)
    shrunk = resize(grey, *small.tolist()) if scale < 1 else grey
    turn = scale * np.column_stack([matrix[:, :2] * size / small, matrix[:, 2] - origin])
    extent = np.maximum(np.ceil(np.ptp(corners, axis=0) * scale), 1).astype(int).tolist()
    return cv2.warpAffine(shrunk, turn, extent, borderMode=cv2.BORDER_REPLICATE), np.tile(origin, 2)


def _painted(shape: tuple[int, ...], boxes: Array) -> Array:
    mask = np.zeros(shape, np.uint8)
    for left, top, right, bottom in np.rint(boxes).clip(0).astype(int).tolist():
        mask[top:bottom, left:right] = 255
    return mask


def _level_rules(grey: Array, words: Array, unit: float) -> tuple[Array, Array]:
    """Long runs in which the shade steps the same way, unless they are the strokes of words. Also gives their mask."""
    smooth = cv2.blur(grey, (3, 1))
    padded = cv2.copyMakeBorder(smooth, 1, 1, 0, 0, cv2.BORDER_REPLICATE)
    run = np.ones((1, int(SHORTEST * unit) | 1), np.uint8)
    rising, falling = (
        cv2.morphologyEx(cv2.threshold(cv2.subtract(one, other), EDGE, 255, cv2.THRESH_BINARY)[1], cv2.MORPH_OPEN, run)
        for one, other in ((padded[2:], padded[:-2]), (padded[:-2], padded[2:]))
    )
    # A thin line's two edges are one rule.
    mask = cv2.morphologyEx(cv2.max(rising, falling), cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8))
    if (points := cv2.findNonZero(mask)) is None:
        return no_bounds(), mask
    x: Array
    y: Array
    x, y = points.reshape(-1, 2).astype(int).T
    labels = cv2.connectedComponents(mask)[1][y, x].astype(np.int64)
    _, starts, places = np.unique(labels * grey.shape[1] + x, return_index=True, return_inverse=True)
    # From here, each rule has one point in each of its columns.
    counts = np.bincount(places)
    covered = np.bincount(places, words[y, x] > 0) / counts
    x, y, labels = x[starts], np.bincount(places, y) / counts, labels[starts]
    length, bare = np.bincount(labels), np.bincount(labels, covered < 0.5)
    kept = ((bare > length / 2) | ((bare > length / 6) & (bare > 1.5 * unit)))[labels]
    if not kept.any():
        return no_bounds(), mask
    x, y, labels = x[kept], y[kept], labels[kept]
    pieces = (x - x[np.searchsorted(labels, labels)]) // int(PIECE * unit)
    starts = np.flatnonzero((np.diff(labels, prepend=-1) != 0) | (np.diff(pieces, prepend=-1) != 0))
    ends = np.append(starts[1:], len(x))
    y = np.add.reduceat(y, starts) / (ends - starts)
    return np.column_stack([x[starts], y, x[ends - 1] + 1, y + 1]), mask


def _pictures(grey: Array, known: Array, unit: float) -> Array:
    """Groups of detail that is neither words nor rules."""
    square, step = np.ones((3, 3), np.uint8), max(1, int(unit / 3))
    detail = cv2.threshold(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, square), DETAIL, 255, cv2.THRESH_BINARY)[1]
    detail = cv2.subtract(detail, cv2.dilate(known, square, iterations=2))
    coarse = cv2.blur(detail, (step, step))[step // 2 :: step, step // 2 :: step] > 40
    if not coarse.any():
        return no_bounds()
    closed = cv2.morphologyEx(coarse.astype(np.uint8), cv2.MORPH_CLOSE, square, iterations=2)
    stats = cv2.connectedComponentsWithStats(closed)[2][1:]
    sides = stats[:, 2:4] * step
    kept = (sides.min(axis=1) > SMALLEST * unit) & (stats[:, 4] * step**2 > 0.08 * sides.prod(axis=1))
    pictures: Array = np.hstack([stats[:, :2] * step, stats[:, :2] * step + sides])[kept]
    return pictures
