"""Cuts a set line out as a detector would: with bits of its surroundings, loose or tight, and distorted."""

import math

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import rectangle
from zoo_synth import marks
from zoo_synth.degradation import blur, smooth_field
from zoo_synth.dice import Dice
from zoo_synth.glyphs import EM
from zoo_synth.kinds import Distortion
from zoo_synth.typeset import BASELINE, HEIGHT, SetLine

BLUR = {"light-blur": 0.025, "medium-blur": 0.05}


def add_surroundings(line: SetLine, dice: Dice) -> None:
    """Neighbouring lines, underlines, cell borders, pen marks and seals."""
    ink, (left, top, right, bottom) = line.ink, line.box
    width = ink.shape[1]
    if dice.chance(0.3):  # The line's own ink, shifted, stands in for its neighbours.
        own = np.roll(ink[max(0, top) : bottom, ::-1], dice.randrange(width), axis=1)
        above, below = max(0, top - dice.randint(0, 12)), min(HEIGHT, bottom + dice.randint(0, 12))
        if above and dice.chance(0.7):
            ink[max(0, above - len(own)) : above] = own[-above:]
        if dice.chance(0.7):
            ink[below : below + len(own)] = own[: HEIGHT - below]
    if dice.chance(0.035):  # A shaded cell, which a fax turns into dots.
        dots = smooth_field(ink.shape, dice.uniform(1.5, 3.5), dice)
        np.maximum(ink, cv2.addWeighted(dots, 5, dots, 0, -dice.uniform(580, 720)), out=ink)
    weight = dice.uniform(1, 3.6)
    if dice.chance(0.17):
        y = dice.uniform(BASELINE - 1, max(bottom, BASELINE) + 7)
        start, end = (0, width) if dice.chance(0.6) else sorted((dice.uniform(0, width), dice.choice((left, right))))
        marks.rule(ink, (start, y), (end, y), weight, dice.uniform(2, 12) if dice.chance(0.2) else 0)
    if dice.chance(0.015):  # An entry that was printed across its rule.
        y = dice.uniform(top, bottom)
        marks.rule(ink, (0, y), (width, y), min(weight, 2))
    if dice.chance(0.07):
        y = top - dice.uniform(1, 10)
        marks.rule(ink, (0, y), (width, y), weight)
    for x in (left - weight - dice.uniform(1, 12), right + dice.uniform(1, 12)):
        if dice.chance(0.05):
            marks.rule(ink, (x, 0), (x, HEIGHT), weight)
    if right - left > 2 * EM:
        if dice.chance(0.02):
            marks.scribble(
                ink, (dice.uniform(0, width), dice.uniform(0, HEIGHT)), 3 * EM, 2 * EM, dice.uniform(1, 2.4), dice
            )
        elif dice.chance(0.025):  # A fold, a scratch or a table's rule through the text.
            x = dice.uniform(left, right)
            marks.rule(ink, (x, 0), (x, HEIGHT), dice.uniform(0.6, 2.4))
        elif dice.chance(0.04):
            marks.seal(ink, (dice.uniform(0, width), dice.uniform(-2, 4) * EM), dice.uniform(2.5, 4.5) * EM, dice)


def underline(line: SetLine, dice: Dice) -> None:
    """As a link is: close under the baseline, from its first letter to its last."""
    left, top, right, bottom = line.box
    y, weight = BASELINE + dice.uniform(1.5, 6), dice.uniform(1.5, 3.5)
    marks.rule(line.ink, (left, y), (right - weight, y), weight)
    line.box = left, top, right, max(bottom, round(y + weight))


def clip_print(line: SetLine, dice: Dice) -> None:
    """A slipping till roll loses a row of dots, most often the tops of the letters."""
    top, bottom = max(0, line.box[1]), line.box[3]
    start = top if dice.chance(0.65) else dice.randint(top, bottom)
    line.ink[start : start + dice.randint(1, 3)] = 0


def cut(line: SetLine, distortion: Distortion, stretch: float, wild: bool, dice: Dice) -> Array:
    """The line with margins, `stretch` times as wide. `wild` distortion is that of signs in photographs."""
    ink, (left, top, right, bottom) = line.ink, line.box
    width, height = right - left, bottom - top
    if distortion == "wave" and wild and width > 2 * EM and dice.chance(0.7):
        ink, (left, top, right, bottom) = _arc(line, dice)
        width, height = right - left, bottom - top
    elif distortion == "wave":
        reach = dice.uniform(0.05, 0.49 if wild else 0.12) * EM
        period = max(width * dice.uniform(0.9, 2.2), 4 * EM) if wild else dice.uniform(6, 25) * EM
        ink, top, bottom = _wave(line, reach, period, dice)
    corners = rectangle(left, top, right, bottom)
    if dice.chance(0.15 if wild else 0.07):  # Italics that the word processor made.
        corners[:2, 0] += dice.uniform(-0.1, 0.3) * height
    corners[:, 0] *= stretch
    if distortion == "rotation" or (wild and dice.chance(0.25)):
        limit = min(0.5, 1.5 * height / width) if wild else min(0.08, 0.35 * height / width)
        if wild:
            limit *= 1.7 if dice.chance(0.25) else 0.5 if distortion == "wave" else 1
        angle = dice.uniform(-limit, limit)
        cos, sin = math.cos(angle), math.sin(angle)
        corners = corners @ np.array([[cos, sin], [-sin, cos]], np.float32)
    if distortion == "perspective":
        reach = min(height, width) * (0.2 if wild else 0.08)
        corners += np.array([dice.uniform(-reach, reach) for _ in range(8)], np.float32).reshape(4, 2)

    loose = 0.5 if dice.chance(0.12) else 0.25
    above, below = (dice.triangular(-0.05, loose, 0.12) * height for _ in range(2))
    before, after = (dice.triangular(-0.03, 2 * loose, 0.15) * height for _ in range(2))
    corners -= corners.min(axis=0) - (before, above)
    size = corners.max(axis=0) + np.array((after, below))
    matrix = cv2.getPerspectiveTransform(rectangle(left, top, right, bottom), corners)
    shape = max(4, round(size[0])), max(4, round(size[1]))
    if distortion == "perspective":
        return cv2.warpPerspective(ink, matrix, shape)
    ink = cv2.warpAffine(ink, matrix[:2], shape)
    return blur(ink, BLUR[distortion] * EM) if distortion in BLUR else ink


def _arc(line: SetLine, dice: Dice) -> tuple[Array, tuple[int, int, int, int]]:
    """The ink along part of a circle, as on a badge or a seal, with its new box."""
    left, top, right, bottom = line.box
    sweep = min(dice.uniform(0.3, 2.2), 14 * EM / (right - left))
    radius, side = max((right - left) / sweep, 1.6 * EM), dice.choice((1, 1, -1))  # Over the centre, or under it.
    half, middle = (right - left) / 2 / radius, (top + bottom) / 2
    angles = np.linspace(-half, half, 9) + (lean := dice.gauss(0, 0.25) if dice.chance(0.5) else 0)
    reaches = radius + np.array([[-0.5], [0.5]]) * (bottom - top)
    xs, ys = reaches * np.sin(angles), -side * reaches * np.cos(angles)
    x = np.arange(xs.min() - EM / 2, xs.max() + EM / 2, dtype=np.float32)
    y = np.arange(ys.min() - EM / 2, ys.max() + EM / 2, dtype=np.float32)[:, None]
    columns = (np.arctan2(x, -side * y) - lean) * radius + (left + right) / 2
    rows = middle - side * (np.sqrt(x * x + y * y) - radius)
    ink = cv2.remap(line.ink, columns.astype(np.float32), rows.astype(np.float32), cv2.INTER_LINEAR)
    return ink, (EM // 2, EM // 2, len(x) - EM // 2, len(y) - EM // 2)


def _wave(line: SetLine, reach: float, period: float, dice: Dice) -> tuple[Array, int, int]:
    """The ink on a wavy baseline, with its new top and bottom."""
    left, top, right, bottom = line.box
    columns = np.arange(line.ink.shape[1], dtype=np.float32)
    lift = reach * np.sin(columns * np.float32(2 * math.pi / period) + np.float32(dice.uniform(0, 6.3)))
    rows = np.arange(-EM // 2, HEIGHT + EM // 2, dtype=np.float32)[:, None] + lift
    ink = cv2.remap(line.ink, np.tile(columns, (len(rows), 1)), rows, cv2.INTER_LINEAR)
    used = lift[left : right + 1]
    return ink, round(top + EM // 2 - used.max()), round(bottom + EM // 2 - used.min())
