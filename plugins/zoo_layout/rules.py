"""Finds the ruling lines near a point, or between two, in time that does not depend on how many there are."""

import cv2
import numpy as np

from zoo.arrays import Array
from zoo_layout.page import PageArrays

#: Rules are drawn on a grid of this many steps to a line's height, but of no more than `MOST_STEPS` along a side.
STEPS, MOST_STEPS = 4, 1200


class Rules:
    """A page's level rules or, with x and y swapped throughout, its upright ones. Pieces that touch are one rule."""

    def __init__(self, page: PageArrays, unit: float, upright: bool) -> None:
        bounds, size = page.rules, np.array([page.width, page.height])
        if upright:
            bounds, size = bounds[:, [1, 0, 3, 2]], size[::-1]
        self.step = max(unit / STEPS, float(size.max()) / MOST_STEPS)
        self.width, self.height = (size / self.step).astype(int) + 1
        bounds = bounds[bounds[:, 2] - bounds[:, 0] > bounds[:, 3] - bounds[:, 1]]
        # The grid has a row for each x, so that the rules that cross an upright line follow each other.
        grid = np.zeros((self.width, self.height), np.uint8)
        places = (self._x(bounds[:, 0]), self._x(bounds[:, 2]) + 1, self._y(bounds[:, 1::2].mean(axis=1)))
        for left, right, y in zip(*(place.tolist() for place in places), strict=True):
            grid[left:right, y] = 1
        self._keys = np.flatnonzero(grid)
        self._ends = np.zeros((0, 2), np.float32)
        if len(self._keys):
            _, labels, stats, _ = cv2.connectedComponentsWithStats(grid)
            self._ends = (stats[:, 1::2].cumsum(axis=1) * self.step)[labels.ravel()[self._keys]]

    def _x(self, x: Array) -> Array:
        return (x / self.step).clip(0, self.width - 1).astype(int)

    def _y(self, y: Array) -> Array:
        return (y / self.step).clip(0, self.height - 1).astype(int)

    def _rank(self, x: Array, y: Array) -> Array:
        ranks: Array = np.searchsorted(self._keys, self._x(x) * self.height + self._y(y))
        return ranks

    def between(self, x: Array, y: Array, other_y: Array) -> Array:
        """How many rules cross the upright line at `x` between two heights."""
        count: Array = np.abs(self._rank(x, y) - self._rank(x, other_y))
        return count

    def nearest(self, x: Array, y: Array, below: bool) -> tuple[Array, Array, Array]:
        """Whether there is a rule above or below each point, its y, and its left and right ends."""
        if not len(self._keys):
            return np.zeros(len(x), bool), y, np.stack([x, x], axis=1)
        rank = self._rank(x, y) - (not below)
        place = rank.clip(0, len(self._keys) - 1)
        column, row = np.divmod(self._keys[place], self.height)
        return (place == rank) & (column == self._x(x)), (row + 0.5) * self.step, self._ends[place]
