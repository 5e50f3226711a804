"""The shared augmentation. Every part is optional, and geometry moves polygons with the pixels."""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

import cv2
import numpy as np
from pydantic import Field

from zoo.arrays import Array, Rng
from zoo.geometry import transform
from zoo.schema import Strict

__all__ = ["Augmentation", "add_noise", "gaussian_field", "warp"]


class Augmentation(Strict):
    """Each amount is the most that is applied; zero turns a part off."""

    #: Degrees either way.
    rotation: float = Field(15, ge=0, le=180)
    #: 0.2 scales by 0.8 to 1.2.
    scale: float = Field(0.2, ge=0, lt=1)
    #: A fraction of each side.
    shift: float = Field(0.1, ge=0, le=1)
    #: Grey levels either way.
    brightness: float = Field(30, ge=0, le=255)
    #: The deviation of Gaussian noise, in grey levels.
    noise: float = Field(8, ge=0, le=255)
    #: A 3×3 median filter, applied last.
    denoise: bool = False

    def __call__(self, image: Array, rng: Rng, polygons: Sequence[Array] = ()) -> tuple[Array, list[Array]]:
        turn, zoom, across, down, light = rng.uniform(-1, 1, 5)
        moved = list(polygons)
        if self.rotation or self.scale or self.shift:
            height, width = image.shape[:2]
            matrix = cv2.getRotationMatrix2D((width / 2, height / 2), turn * self.rotation, 1 + zoom * self.scale)
            matrix[:, 2] += across * self.shift * width, down * self.shift * height
            image = warp(image, matrix, (width, height))
            moved = [transform(polygon, matrix) for polygon in polygons]
        if self.brightness:
            image = cv2.addWeighted(image, 1, image, 0, light * self.brightness)
        if self.noise:
            image = add_noise(image, rng.uniform(0, self.noise), rng)
        return (cv2.medianBlur(image, 3) if self.denoise else image), moved


def warp(image: Array, matrix: Array, size: tuple[int, int]) -> Array:
    """An affine warp in polygon coordinates. What comes into view takes the border's usual shade."""
    centred = matrix.copy()
    centred[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5  # OpenCV counts from pixel centres.
    ground = np.median(np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]]), axis=0)
    return cv2.warpAffine(image, centred, size, borderValue=np.resize(ground, 3).tolist())


def add_noise(image: Array, deviation: float, rng: Rng | Random) -> Array:
    """Gaussian noise that clips at black and white."""
    return cv2.addWeighted(image, 1, gaussian_field(image.shape, rng), deviation / 32, -4 * deviation)


def gaussian_field(shape: tuple[int, ...], rng: Rng | Random) -> Array:
    """Bytes with mean 128 and deviation 32, cut from one pool: drawing them afresh costs more than a line."""
    pool, size = _noise_pool(), math.prod(shape)
    if size > len(pool) // 2:
        return np.resize(np.roll(pool, int(rng.random() * len(pool))), shape)
    start = int(rng.random() * (len(pool) - size))
    return pool[start : start + size].reshape(shape)


@cache
def _noise_pool() -> Array:
    return np.random.default_rng(0).normal(128.5, 32, 2**22 + 1).clip(0, 255).astype(np.uint8)
