"""Which way the strokes run in each part of a glyph (Liu, Nakashima, Sako and Fujisawa, 2003)."""

from functools import cache

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.models.image_classifier import SIDE

ORIENTATIONS, ZONES = 4, 7
#: Brings the strongest edge that a zone can hold to about 255.
GAIN = 10


def directions(glyphs: Array) -> Array:
    """(count, 4 × 7 × 7) bytes: the edges near each zone that are upright, level, rising and falling."""
    # One tall image, with a blank row between glyphs, takes one call of each filter.
    tall = np.pad(glyphs, ((0, 0), (0, 1), (0, 0))).reshape(-1, SIDE)
    x, y = (cv2.Sobel(tall, cv2.CV_32F, *axis, borderType=cv2.BORDER_CONSTANT) for axis in ((1, 0), (0, 1)))
    # Each gradient is the sum of one along an axis and one along a diagonal.
    rising = x * y > 0
    x, y = np.abs(x), np.abs(y)
    shared = np.minimum(x, y)
    diagonal = shared * np.float32(2**0.5)
    planes = np.stack([x - shared, y - shared, diagonal * rising, diagonal * ~rising])
    across = (planes.reshape(-1, SIDE) @ _pooling().T).reshape(ORIENTATIONS, len(glyphs), SIDE + 1, ZONES)
    zones = (_pooling() @ across[:, :, :SIDE]).transpose(1, 0, 2, 3).reshape(len(glyphs), -1)
    features: Array = (GAIN * np.sqrt(zones)).round().clip(max=255).astype(np.uint8)
    return features


@cache
def _pooling() -> Array:
    step = SIDE / ZONES
    weights = np.exp(-0.5 * ((np.arange(SIDE) - (np.arange(ZONES)[:, None] + 0.5) * step) / (0.5 * step)) ** 2)
    pooling: Array = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return pooling
