"""Each segment's neighbours, in fixed places: so many to the left, right, above and below, and one in each corner."""

import numpy as np

from zoo.arrays import Array

#: How many neighbours there are to each side, and above and below.
BESIDE, STACKED = 2, 3
SLOTS = 2 * BESIDE + 2 * STACKED + 4
#: The places of the nearest to the left, right, above and below.
NEAREST = (0, BESIDE, 2 * BESIDE, 2 * BESIDE + STACKED)
#: So many segments are handled at once, among so many above and below them, which keeps the time linear.
CHUNK, REACH = 96, 160
FAR = np.float32(1e9)


def neighbours_of(bounds: Array, heights: Array) -> Array:
    """A row of `SLOTS` indices for each segment. Its own index stands in an empty place."""
    order = np.argsort(bounds[:, 1] + bounds[:, 3], kind="stable")
    # Without their margins, the boxes of neighbouring lines do not overlap.
    margins = np.minimum(heights[:, None] * (0.1, 0.2), (bounds[:, 2:] - bounds[:, :2]) * 0.3)
    cores = np.hstack([bounds[:, :2] + margins, bounds[:, 2:] - margins])[order].astype(np.float32).T.copy()
    found = np.empty((len(bounds), SLOTS), np.int64)
    for start in range(0, len(bounds), CHUNK):
        first, own = max(0, start - REACH), order[start : start + CHUNK]
        places = _nearest(cores[:, start : start + CHUNK, None], cores[:, None, first : start + CHUNK + REACH])
        found[own] = np.where(places < 0, own[:, None], order[first + places])
    return found


def _nearest(own: Array, others: Array) -> Array:
    across, down = (np.maximum(others[axis] - own[axis + 2], own[axis] - others[axis + 2]) for axis in range(2))
    x, y = (others[axis] + others[axis + 2] - own[axis] - own[axis + 2] for axis in range(2))
    level, stacked = down < 0, across < 0
    left, right, above, below = x < 0, x > 0, y < 0, y > 0
    sideways, upwards = across + 0.05 * np.abs(y), down + 0.005 * np.abs(x)
    in_row, in_column, in_corner = level & (across > down), stacked & (across <= down), ~level & ~stacked
    slanting = 0.3 * across + down
    searches = [
        *((in_row & side, sideways, BESIDE) for side in (left, right)),
        *((in_column & side, upwards, STACKED) for side in (above, below)),
        *((in_corner & side & half, slanting, 1) for side in (left, right) for half in (above, below)),
    ]
    rows, found = np.arange(len(x)), []
    for allowed, distances, count in searches:
        costs = distances + FAR * ~allowed
        for _ in range(count):
            best = costs.argmin(axis=1)
            found.append(np.where(costs[rows, best] < FAR / 2, best, -1))
            costs[rows, best] = FAR
    return np.stack(found, axis=1)
