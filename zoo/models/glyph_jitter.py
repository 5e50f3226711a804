"""Augments framed glyphs as hands vary: slant, size, wobble (Simard et al. 2003) and the width of the pen."""

from functools import cache

import cv2
import numpy as np

from zoo.arrays import Array, Rng
from zoo.models.glyphs import SIDE, full_range

#: The most, at strength 1: radians, shares of the size, and pixels.
TURN, SHEAR, ZOOM, SQUEEZE, SHIFT = 0.2, 0.2, 0.12, 0.12, 1.5
#: Wobble moves the knots of a grid, by this deviation in pixels.
KNOTS, WOBBLE = 5, 0.8
CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


def jitter(glyphs: Array, strength: float, rng: Rng) -> Array:
    """Glyphs (count, 28, 28), each changed in its own way."""
    count = len(glyphs)
    turn, shear, zoom, squeeze, across, down, pen = rng.uniform(-strength, strength, (7, count))
    cos, sin = np.cos(TURN * turn), np.sin(TURN * turn)
    wide, tall = np.exp(ZOOM * zoom + SQUEEZE * squeeze), np.exp(ZOOM * zoom)
    affine = [
        [wide * cos, wide * (SHEAR * shear - sin), SHIFT * across + SIDE / 2],
        [tall * sin, tall * cos, SHIFT * down + SIDE / 2],
    ]
    wobble = rng.normal(0, WOBBLE * strength, (count, 2, KNOTS**2))
    weights = np.concatenate([np.transpose(affine, (2, 0, 1)), wobble], axis=2, dtype=np.float32)
    maps = (weights.reshape(2 * count, -1) @ _basis()).reshape(count, 2, SIDE, SIDE)
    pairs = zip(glyphs, maps, pen, strict=True)
    return np.stack([_thickened(cv2.remap(glyph, x, y, cv2.INTER_LINEAR), width) for glyph, (x, y), width in pairs])


def _thickened(glyph: Array, width: float) -> Array:
    """Thicker for a positive `width` and thinner for a negative one, by up to about a pixel."""
    changed = (cv2.dilate if width > 0 else cv2.erode)(glyph, CROSS)
    share = min(0.8, 0.7 * abs(width))
    return full_range(cv2.addWeighted(glyph, 1 - share, changed, share, 0))


@cache
def _basis() -> Array:
    """Fields whose weighted sums are coordinate maps: x, y, one, and a smooth bump for each knot."""
    y, x = np.mgrid[:SIDE, :SIDE] - SIDE / 2
    knots = np.eye(KNOTS**2).reshape(-1, KNOTS, KNOTS)
    bumps = [cv2.resize(knot, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC) for knot in knots]
    return np.array([x, y, np.ones_like(x), *bumps], np.float32).reshape(-1, SIDE**2)
