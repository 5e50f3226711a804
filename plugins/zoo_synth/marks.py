"""Ink that is not text: rules, pen strokes, seals, barcodes and ornaments."""

import math

import cv2
import numpy as np

from zoo.arrays import Array
from zoo_synth.dice import Dice

#: Pen strokes, in sides of a check box from its bottom left.
TICK = [[(0.1, 0.5), (0.4, 0.05), (1.1, 1.15)]]
HANGING_TICK = [[(0.3, 0.1), (0.8, -0.75), (1.4, 1.2)]]
CROSS = [[(0.1, 0.1), (0.9, 0.9)], [(0.1, 0.9), (0.9, 0.1)]]


def rule(ink: Array, start: tuple[float, float], end: tuple[float, float], weight: float, dash: float = 0) -> None:
    """A level or upright line. `dash` is the length of each dash and gap."""
    thickness = max(1, round(weight))
    left, top = max(0, round(start[0])), max(0, round(start[1]))
    place = ink[top : max(0, round(end[1]) + thickness), left : max(0, round(end[0]) + thickness)]
    shade: int | Array = round(255 * min(1, weight))
    if dash:
        level = place.shape[1] >= place.shape[0]
        pattern = (np.arange(place.shape[1 if level else 0]) % (1.8 * dash) < dash) * np.uint8(shade)
        shade = pattern if level else pattern[:, None]
    np.maximum(place, shade, out=place)


def frame(ink: Array, left: float, top: float, right: float, bottom: float, weight: float) -> None:
    for y in (top, bottom):
        rule(ink, (left, y), (right, y), weight)
    for x in (left, right):
        rule(ink, (x, top), (x, bottom), weight)


def scribble(ink: Array, centre: tuple[float, float], width: float, height: float, weight: float, dice: Dice) -> None:
    """A pen's looping stroke: a tick, a ring or a flourish."""
    along = np.linspace(0, 1, 60)
    x, y = (along - 0.5) * width, np.zeros(60)
    for _ in range(3):
        turns = dice.scale(2, 25) * along + dice.uniform(0, 6.3)
        x += np.cos(turns) * height * dice.uniform(0, 0.3)
        y += np.sin(turns + dice.gauss(0, 0.6)) * height * dice.uniform(0, 0.35)
    points = (np.stack([x, y], axis=1) + centre).astype(np.int32)
    cv2.polylines(ink, [points], False, (dice.randint(150, 255),), max(1, round(weight)), cv2.LINE_AA)


def check_box(ticked: bool, dice: Dice) -> tuple[Array, int, int, int]:
    """A box, perhaps ticked or crossed by pen, as a glyph: bitmap, left, top and advance."""
    side, bitmap = dice.randint(17, 34), np.zeros((68, 56), np.uint8)
    left, bottom = 6, 44
    frame(bitmap, left, bottom - side, left + side, bottom, dice.uniform(1, 2.6))
    if ticked:
        x0, y0 = left + side * dice.gauss(0, 0.12), bottom + side * dice.gauss(0, 0.15)
        for stroke in dice.choices((TICK, CROSS, HANGING_TICK), (5, 2, 3))[0]:
            points = [(x0 + side * dice.gauss(x, 0.12), y0 - side * dice.gauss(y, 0.12)) for x, y in stroke]
            cv2.polylines(bitmap, [np.array(points, np.int32)], False, (255,), dice.randint(1, 2), cv2.LINE_AA)
    return bitmap, -3, side // 2 - bottom - 15, side + dice.randint(6, 12)


def seal(ink: Array, centre: tuple[float, float], radius: float, dice: Dice) -> None:
    """A round stamp with a star and a ring of strokes, as pale as red ink is in grey."""
    layer = np.zeros_like(ink)
    shade, weight = (dice.randint(70, 175),), max(1, round(radius / 22))
    cv2.circle(layer, (round(centre[0]), round(centre[1])), round(radius), shade, weight, cv2.LINE_AA)
    turn = dice.uniform(0, 6.3)

    def around(angle: float, reach: float) -> tuple[float, float]:
        return centre[0] + radius * reach * math.cos(angle), centre[1] + radius * reach * math.sin(angle)

    star = [around(turn + point * math.pi / 5, 0.12 if point % 2 else 0.32) for point in range(10)]
    cv2.fillPoly(layer, [np.array(star, np.int32)], shade, cv2.LINE_AA)
    strokes = [
        [around(turn + 0.4 * sign + dice.uniform(0, 0.28), dice.uniform(0.6, 0.88)) for _ in range(7)]
        for sign in range(11)
    ]
    cv2.polylines(layer, list(np.array(strokes, np.int32)), False, shade, max(1, weight // 2), cv2.LINE_AA)
    np.maximum(ink, layer, out=ink)


def barcode(place: Array, dice: Dice) -> None:
    """Fill `place` with bars or, if it is near square, with the cells of a matrix code."""
    height, width = place.shape
    rows, columns = (25, 25) if width < 1.5 * height else (1, max(8, int(width / dice.uniform(1.2, 3))))
    cells = np.array(dice.choices((0, 255), k=rows * columns), np.uint8).reshape(rows, columns)
    place[:] = cv2.resize(cells, (width, height), interpolation=cv2.INTER_NEAREST)


def chart(place: Array, dice: Dice) -> None:
    """Fill `place` with a pie, bars or curves."""
    height, width = place.shape
    kind = dice.randrange(3)
    if kind == 0:
        radius = min(height, width) // 2
        for start in sorted(dice.uniform(0, 360) for _ in range(5)):
            cv2.ellipse(place, (width // 2, height // 2), (radius, radius), 0, start, 360, (dice.randint(30, 230),), -1)
        return
    frame(place, 0, 0, width - 1, height - 1, 1)
    count = dice.randint(4, 24)
    tops = [(round((index + 0.2) * width / count), dice.randrange(height)) for index in range(count)]
    if kind == 1:
        shade = dice.randint(70, 255)
        for x, y in tops:
            place[y:, x : x + max(1, int(0.6 * width / count))] = shade
    else:
        cv2.polylines(place, [np.array(tops, np.int32)], False, (255,), dice.randint(1, 2), cv2.LINE_AA)
        for point in tops:
            cv2.circle(place, point, 2, (255,), -1)


def ornament(place: Array, dice: Dice) -> None:
    """Fill `place` with a mirrored tangle, like a printer's flower, an engraving or a crest."""
    height, width = place.shape
    for _ in range(dice.randint(3, 14)):
        centre = dice.gauss(width / 2, width / 7), dice.gauss(height / 2, height / 7)
        scribble(place, centre, width * dice.uniform(0.1, 0.5), height * 0.5, dice.scale(1, 2 + height / 25), dice)
    np.maximum(place, place[:, ::-1].copy(), out=place)
