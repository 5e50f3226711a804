"""Frames the one handwritten character in an image as bright ink on a black 28×28 square."""

import math
from functools import cache
from typing import Literal

import cv2
import numpy as np
from pydantic import Field

from zoo.arrays import Array
from zoo.models.ink import Removal, find_ink, shrunk
from zoo.schema import Strict

#: Of a framed glyph, in pixels.
SIDE = 28
#: MNIST fits a digit's longer side to this, and puts its centre of mass on pixel (14, 14).
BOX = 20
#: The standard deviation of the ink along its longer axis, when framing by moments.
SPREAD = 5.6
#: Larger glyphs are shrunk to this before they are measured.
WORKING_SIDE = 112


class Glyph(np.ndarray):
    """Marks an array as framed already, so that it is framed only once."""


class Framing(Strict):
    """How a glyph is sized and placed in its square."""

    #: "box" is how MNIST was made. "moments" sizes the glyph by the spread of its ink, which long strokes upset less.
    by: Literal["box", "moments"] = "box"
    #: From 0, which keeps the glyph's proportions, to 1, which makes it square.
    stretch: float = Field(0, ge=0, le=1)
    #: Thinner strokes are thickened to this many pixels of the frame.
    stroke: float = Field(2, ge=0, le=6)
    #: The deviation of a Gaussian blur, for models that compare pixel with pixel.
    blur: float = Field(0, ge=0, le=4)

    def __call__(self, image: Array, remove: Removal = None) -> Array:
        """The glyph in a grey image; all black if there is none. `remove` says which frames are not part of it."""
        if isinstance(image, Glyph):
            return image
        if not (self.by == "box" and not self.stretch and _framed_like_mnist(image)):
            ink = find_ink(image, remove)
            image = np.zeros((SIDE, SIDE), np.uint8) if ink is None else self._place(ink)
        if self.blur:
            image = full_range(cv2.GaussianBlur(image, (0, 0), self.blur))
        return image.view(Glyph)

    def _place(self, ink: Array) -> Array:
        if (excess := max(ink.shape) / WORKING_SIDE) > 1:
            ink = full_range(shrunk(ink, excess))
        moments = cv2.moments(ink)
        mass, (height, width) = moments["m00"], ink.shape
        x, y = moments["m10"] / mass, moments["m01"] / mass
        wide, tall = self._extent(width, x, moments["mu20"] / mass), self._extent(height, y, moments["mu02"] / mass)
        longer = max(wide, tall)

        margin, fit = math.ceil((self.stroke + 1) * longer), 1 / longer
        ink = cv2.copyMakeBorder(ink, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        outline = cv2.norm(cv2.dilate(ink, _disc(3)), cv2.erode(ink, _disc(3)), cv2.NORM_L1) / 2
        if (missing := round((self.stroke * longer - 2 * mass / outline) / 2)) > 0:
            ink = cv2.dilate(ink, _disc(2 * missing + 1))
            if self.by == "box":  # The thickened strokes have to fit it too.
                fit *= BOX / (BOX + 2 * missing / longer)
        if longer > 1.2:  # Sampling alone would skip parts of strokes.
            ink = cv2.GaussianBlur(ink, (0, 0), 0.4 * math.sqrt(longer**2 - 1))
        # The floor keeps a lone stroke, such as 1 or 一, from being stretched into a block.
        across = fit * (longer / max(wide, longer / 3)) ** self.stretch
        down = fit * (longer / max(tall, longer / 3)) ** self.stretch
        matrix = np.array([[across, 0, SIDE / 2 - across * (x + margin)], [0, down, SIDE / 2 - down * (y + margin)]])
        return full_range(cv2.warpAffine(ink, matrix, (SIDE, SIDE)))

    def _extent(self, size: int, centre: float, variance: float) -> float:
        """Along one axis, how many of the ink's pixels make one of the frame's."""
        if self.by == "box":
            return size / BOX
        # A light stroke far out, such as the one that makes 十 into 千, must stay in the frame.
        return max(math.sqrt(variance + 0.1) / SPREAD, max(centre, size - centre) / (SIDE / 2 - 1.5))


def _framed_like_mnist(image: Array) -> bool:
    if image.shape != (SIDE, SIDE) or not BOX - 1 <= max(cv2.boundingRect(image)[2:]) <= BOX:
        return False
    moments = cv2.moments(image)
    off_centre = max(abs(moments[axis] / moments["m00"] - SIDE / 2) for axis in ("m10", "m01"))
    return off_centre <= 1 and cv2.norm(image, cv2.NORM_INF) >= 250


def full_range(ink: Array) -> Array:
    return cv2.convertScaleAbs(ink, alpha=255 / max(1, cv2.norm(ink, cv2.NORM_INF)))


@cache
def _disc(diameter: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter, diameter))
