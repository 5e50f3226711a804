"""Finds the thin, straight lines in a mask of ink, which may be a form's rules."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from zoo.arrays import Array

#: In pixels. In anything smaller, a pen's stroke is as straight as a printed line.
LEAST_SIDE = 24
#: The most, in radians.
TILT = 0.12
#: Of the ink's longer side.
THICKEST = 0.1
#: Shares of the ink's extent along a rule: its least length, and the widest gap between its dashes.
SHORTEST, DASH_GAP = 0.4, 0.07
#: Only pictures and pages have more lines to try.
MAX_TRIALS = 60


@dataclass(frozen=True)
class Rule:
    """A straight line. One that is `upright` is measured in the transposed image."""

    upright: bool
    start: int
    end: int
    #: It runs through (x, offset + slope * x).
    offset: float
    slope: float
    thickness: float
    #: Whether it is straighter than a hand draws.
    exact: bool
    #: Whether both its ends are cut off square, where a pen's taper.
    blunt: bool

    @property
    def length(self) -> int:
        return self.end - self.start

    def matches(self, other: "Rule") -> bool:
        """Whether it could be printed with the other: as thin, and parallel or square to it."""
        turn = self.slope - other.slope if self.upright == other.upright else self.slope + other.slope
        return abs(turn) <= 0.04 + 1 / self.length and self.thickness <= 1.5 * other.thickness + 1

    def across(self, along: float) -> float:
        return self.offset + self.slope * along

    @cached_property
    def middle(self) -> float:
        return self.across((self.start + self.end) / 2)

    def meets(self, other: "Rule", along: int, slack: float) -> bool:
        """Whether its point at `along` lies on a rule that runs the other way."""
        across = self.across(along)
        within = other.start - slack <= across <= other.end + slack
        return other.upright != self.upright and within and abs(other.across(across) - along) <= slack

    def draw(self, mask: Array) -> None:
        reach = self.thickness / 2 + 0.6
        ends = (self.start - 1, -reach), (self.end + 1, -reach), (self.end + 1, reach), (self.start - 1, reach)
        corners = np.array([(x, self.across(x) + side) for x, side in ends])[:, :: -1 if self.upright else 1]
        cv2.fillConvexPoly(mask, (16 * corners).round().astype(np.int32), 1, shift=4)


def find_rules(mask: Array, upright: bool) -> list[Rule]:
    """The nearly level ones. For those that are `upright`, give the transposed mask."""
    width = mask.shape[1]
    if width < LEAST_SIDE / 2:
        return []
    level, step = math.pi / 2, TILT / min(30, math.ceil(TILT * width / 1.5))
    peaks = cv2.HoughLines(mask, 1, step, int(SHORTEST * width), min_theta=level - TILT, max_theta=level + TILT)
    rules: list[Rule] = []
    tried: list[tuple[float, float, float]] = []
    for distance, angle in [] if peaks is None else peaks.reshape(-1, 2).tolist():
        offset, slope = distance / math.sin(angle), -1 / math.tan(angle)
        middle = offset + slope * width / 2
        if any(abs(middle - other) <= reach + abs(slope - tilt) * width / 2 for other, tilt, reach in tried):
            continue
        if len(tried) == MAX_TRIALS:
            return []
        if rule := _traced(mask, offset, slope, upright):
            rules.append(rule)
        tried.append((rule.across(width / 2), rule.slope, rule.thickness / 2 + 1) if rule else (middle, slope, 1.5))
    return rules


def _traced(mask: Array, offset: float, slope: float, upright: bool) -> Rule | None:
    """The rule that lies along a line, measured where no stroke touches it."""
    width, thickest = mask.shape[1], 1 + THICKEST * max(mask.shape)
    reach = math.ceil(thickest) + 1
    along = np.arange(width)
    rows = (offset + slope * along).round().astype(int)
    wanted = rows + np.arange(-reach, reach + 1)[:, None]
    strip = mask[wanted.clip(0, len(mask) - 1), along] * ((wanted >= 0) & (wanted < len(mask)))
    strip[0] = strip[-1] = 0
    inked = np.flatnonzero(strip[reach - 1 : reach + 2].any(axis=0))
    stretch = max(np.split(inked, np.flatnonzero(np.diff(inked) > 2 + DASH_GAP * width) + 1), key=len)
    if len(stretch) < SHORTEST * width:
        return None
    strip = strip[:, stretch]
    above, below = strip[reach - 1 :: -1].argmin(axis=0), strip[reach + 1 :].argmin(axis=0)
    runs = above + below + strip[reach]
    usual = np.sort(runs)[len(runs) // 3]
    bare = runs <= 1.2 * usual + 1
    x, y = stretch[bare], (rows[stretch] + (below - above) * (1 - strip[reach] / 2))[bare]
    if usual > thickest or len(x) < 0.5 * len(stretch):
        return None
    slope = float((x - x.mean()) @ y / (len(x) * x.var()))
    offset = float(y.mean() - slope * x.mean())
    start, end = int(stretch[0]), int(stretch[-1])
    wobble, allowed = np.sort(np.abs(offset + slope * x - y))[len(x) * 9 // 10], 0.45 + 0.003 * (end - start)
    if wobble > 0.6 + 0.02 * (end - start):
        return None
    thickness = float(runs[bare].mean())
    blunt = min(runs[0], runs[-1]) > max(thickness - 1, 0.6 * thickness)
    return Rule(upright, start, end, offset, slope, thickness, bool(wobble <= allowed), bool(blunt))
