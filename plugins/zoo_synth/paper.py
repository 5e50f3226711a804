"""Backgrounds, and laying ink on them."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeAlias

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import resize
from zoo.images import read_image
from zoo_synth.degradation import blur, smooth_field
from zoo_synth.dice import Dice

Background: TypeAlias = Literal["white", "grey", "gradient", "speckle", "grid", "photo"]


def make_paper(kind: Background, shape: tuple[int, ...], em: float, photos: Sequence[Path], dice: Dice) -> Array:
    """A light background. Light-on-dark print is made by inverting the finished image."""
    height, width = shape
    if kind == "white":
        return np.full(shape, 255, np.uint8)
    if kind == "gradient":
        corners = np.array([dice.randint(140, 255) for _ in range(4)], np.uint8).reshape(2, 2)
        return cv2.resize(corners, (width, height), interpolation=cv2.INTER_LINEAR)
    if kind == "photo":
        scene = make_photo(shape, em, photos, dice)
        depth = dice.uniform(0.1, 0.45)
        return cv2.addWeighted(scene, depth, scene, 0, dice.uniform(200, 255) - 255 * depth)
    if kind == "speckle":  # From paper grain to the dots of a shaded cell.
        grain, depth = smooth_field(shape, dice.uniform(0.02, 0.12) * em, dice), dice.scale(0.2, 1.5)
        return cv2.addWeighted(grain, depth, grain, 0, dice.uniform(185, 255) - 128 * depth)
    paper = np.full(shape, dice.randint(150, 245) if kind == "grey" else dice.randint(225, 255), np.uint8)
    if kind == "grid":
        pitch, shade = max(3, round(dice.scale(0.3, 2) * em)), dice.randint(150, 215)
        paper[dice.randrange(pitch) :: pitch] = shade
        paper[:, dice.randrange(pitch) :: pitch] = shade
    return paper


def make_photo(shape: tuple[int, ...], em: float, photos: Sequence[Path], dice: Dice) -> Array:
    return _photo_patch(dice.choice(photos), shape, dice) if photos else make_scene(shape, em, dice)


def make_scene(shape: tuple[int, ...], em: float, dice: Dice) -> Array:
    """A stand-in for a photograph: light and shade at several scales, with hard-edged shapes."""
    height, width = shape
    coarse = smooth_field(shape, dice.scale(1, 8) * em, dice)
    fine = smooth_field(shape, dice.scale(0.1, 1) * em, dice)
    scene = cv2.addWeighted(coarse, 1.6, fine, 0.6, -154)
    for _ in range(dice.randint(0, 4 + int(min(shape) / em))):
        x, y, reach = dice.randrange(width), dice.randrange(height), dice.scale(0.3, 5) * em
        corners = [(x + dice.gauss(0, reach), y + dice.gauss(0, reach)) for _ in range(dice.randint(3, 6))]
        cv2.fillPoly(scene, [np.array(corners, np.int32)], (dice.randrange(256),), cv2.LINE_AA)
    return blur(scene, dice.uniform(0.2, 1.2))


def lay_ink(paper: Array, ink: Array, strength: float) -> Array:
    """`strength` 1 prints black."""
    return cv2.subtract(paper, cv2.multiply(paper, ink, scale=strength / 255))


def lay_outlined(scene: Array, ink: Array, dice: Dice) -> Array:
    """Light letters with a dark edge or shadow, as subtitles have."""
    reach = 2 * dice.randint(1, 3) + 1
    edge = cv2.dilate(ink, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
    if dice.chance(0.25):
        edge = blur(np.roll(edge, (1, 1), (0, 1)), 1)
    return 255 - lay_ink(255 - lay_ink(scene, edge, dice.uniform(0.75, 1)), ink, dice.uniform(0.8, 1))


def tint(image: Array, dice: Dice) -> Array:
    """A grey image in RGB, with a random ink colour and a faint paper colour."""
    ink, paper = [dice.randint(0, 170) for _ in range(3)], [dice.randint(230, 255) for _ in range(3)]
    ink[dice.randrange(3)] //= 4
    ramp: Array = np.linspace(ink, paper, 256).astype(np.uint8)[image]
    return ramp


@lru_cache(64)
def _photo(path: Path) -> Array:
    return read_image(path, colour=False)


def _photo_patch(path: Path, shape: tuple[int, ...], dice: Dice) -> Array:
    photo = _photo(path)
    zoom = min(photo.shape[0] / shape[0], photo.shape[1] / shape[1]) * dice.uniform(0.3, 1)
    height, width = max(1, int(shape[0] * zoom)), max(1, int(shape[1] * zoom))
    top, left = dice.randint(0, photo.shape[0] - height), dice.randint(0, photo.shape[1] - width)
    return resize(photo[top : top + height, left : left + width], shape[1], shape[0])
