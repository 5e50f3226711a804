"""Photographs with signs and subtitles in them."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from zoo import Region
from zoo.arrays import Array
from zoo.geometry import rectangle
from zoo_synth.kinds import SIGN, SUBTITLE
from zoo_synth.paper import lay_outlined, make_photo, make_scene
from zoo_synth.sheet import Sheet
from zoo_synth.text import recase


def photograph(sheet: Sheet, photos: Sequence[Path], em: float | None) -> tuple[Array, list[Region]]:
    """A picture of the sheet's size, with its lines from top to bottom. `em` is their size, if it is fixed."""
    dice, shape = sheet.dice, sheet.ink.shape
    image = make_photo(shape, dice.scale(10, 60), photos, dice)
    if dice.chance(0.5):  # Landscapes lack the edges and repeats of streets and shops.
        image = cv2.addWeighted(image, 0.6, make_scene(shape, dice.scale(6, 40), dice), 0.4, 0)
    if dice.chance(0.2):
        type_ = sheet.new_type(em or dice.scale(14, 40), SUBTITLE)
        for row in range(dice.randint(1, 2), 0, -1):
            baseline = sheet.height - (row * dice.uniform(1.2, 1.3) + 0.5) * type_.em
            sheet.write(sheet.words(dice.randint(5, 30), "running"), type_, 0, sheet.width, baseline, "centre")
        return lay_outlined(image, sheet.ink, dice), sheet.regions
    taken = np.zeros(shape, np.uint8)
    regions = [region for _ in range(dice.randint(1, 24)) for region in _add_sign(image, taken, sheet, em)]
    return image, sorted(regions, key=lambda region: region.polygon[0, 1])


def _add_sign(image: Array, taken: Array, sheet: Sheet, em: float | None) -> list[Region]:
    """Letters on a board or straight on the scene, seen at an angle, unless another sign is there."""
    dice, em = sheet.dice, em or sheet.dice.scale(9, 64)
    rows = dice.choice((1, 1, 1, 2, 3))
    width, height = round(em * dice.uniform(3, 11)), round(em * (1.3 * rows + 0.6))
    board = Sheet((width, height), SIGN, sheet.language, sheet.fonts, sheet.texts, dice)
    type_ = board.new_type(em)
    for row in range(rows):
        text = recase(board.words(dice.randint(2, 14)), SIGN, sheet.language, dice)
        board.write(text, type_, 0.3 * em, width - 0.3 * em, em * (1.2 + 1.3 * row), "centre")

    corners = rectangle(0, 0, width, height)
    seen = (corners - (width / 2, height / 2)) * (dice.uniform(0.6, 1.1), 1)
    seen[:, 1] *= 1 + dice.gauss(0, 0.1) * np.sign(seen[:, 0])
    seen[:, 1] += seen[:, 0] * dice.gauss(0, 0.18)
    seen[:, 0] += seen[:, 1] * dice.gauss(0, 0.1)
    seen -= seen.min(axis=0)
    across, down = (int(side) + 1 for side in seen.max(axis=0))
    if across >= sheet.width or down >= sheet.height:
        return []
    left, top = dice.randrange(sheet.width - across), dice.randrange(sheet.height - down)
    area = sheet.area(left, top, left + across, top + down)
    if taken[area].any():
        return []
    taken[area] = 1

    matrix = cv2.getPerspectiveTransform(corners, seen.astype(np.float32))
    ink, cover = (cv2.warpPerspective(layer, matrix, (across, down)) / 255 for layer in (board.ink, board.ink | 255))
    place = image[area].astype(np.float32)
    if dice.chance(0.65) or place.std() > 25:
        place += (dice.randrange(256) - place) * cover * dice.uniform(0.75, 1)
    ground = float(np.average(place, weights=cover))
    lighter = ground < dice.uniform(90, 165)
    image[area] = (place + ink * dice.uniform(50, 220) * (1 if lighter else -1)).clip(0, 255)
    return [
        Region(
            cv2.perspectiveTransform(region.polygon[None], matrix)[0] + np.array((left, top), np.float32), region.text
        )
        for region in board.regions
    ]
