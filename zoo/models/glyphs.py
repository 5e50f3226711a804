"""Finds the one handwritten character in an image, and frames it as bright ink on a black 28×28 square."""

import math
from typing import Literal

import cv2
import numpy as np
from pydantic import Field

from zoo.arrays import Array
from zoo.geometry import resize
from zoo.schema import Strict

#: Of a framed glyph, in pixels.
SIDE = 28
#: MNIST fits a digit's longer side to this, and puts its centre of mass on pixel (14, 14).
BOX = 20
#: The standard deviation of the ink along its longer axis, when framing by moments.
SPREAD = 5.6
#: Larger images are searched at this size, and larger glyphs shrunk to the other before they are measured.
SEARCH_SIDE, WORKING_SIDE = 1024, 112
#: Ink stands out from the paper by this many grey levels, and by this many times the paper's own grain.
LEAST_CONTRAST, LEAST_SIGNAL = 20, 9
#: This share of the strongest ink counts as full, which evens out the pressure of the pen.
FULL_INK = 0.6
#: A mark with a smaller share of the ink, away from the rest, is dirt.
SPECK = 0.04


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

    def __call__(self, image: Array) -> Array:
        """The glyph in a grey image; all black if there is none."""
        if isinstance(image, Glyph):
            return image
        if not (self.by == "box" and not self.stretch and _framed_like_mnist(image)):
            ink = find_ink(image)
            image = np.zeros((SIDE, SIDE), np.uint8) if ink is None else self._place(ink)
        if self.blur:
            image = full_range(cv2.GaussianBlur(image, (0, 0), self.blur))
        return image.view(Glyph)

    def _place(self, ink: Array) -> Array:
        if (excess := max(ink.shape) / WORKING_SIDE) > 1:
            ink = full_range(_shrunk(ink, excess))
        moments = cv2.moments(ink)
        mass = moments["m00"]
        centre, size = np.array([moments["m10"], moments["m01"]]) / mass, np.array(ink.shape[::-1])
        if self.by == "box":
            extent = size / BOX
        else:
            extent = np.sqrt([moments["mu20"] / mass + 0.1, moments["mu02"] / mass + 0.1]) / SPREAD
            # A light stroke far out, such as the one that makes 十 into 千, must stay in the frame.
            extent = np.maximum(extent, np.maximum(centre, size - centre) / (SIDE / 2 - 1.5))
        longer = extent.max()
        # The floor keeps a lone stroke, such as 1 or 一, from being stretched into a block.
        scale = (longer / np.maximum(extent, longer / 3)) ** self.stretch / longer

        margin = math.ceil((self.stroke + 1) * longer)
        ink = cv2.copyMakeBorder(ink, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
        outline = cv2.norm(cv2.morphologyEx(ink, cv2.MORPH_GRADIENT, _disc(3)), cv2.NORM_L1) / 2
        if (missing := round((self.stroke * longer - 2 * mass / outline) / 2)) > 0:
            ink = cv2.dilate(ink, _disc(2 * missing + 1))
            if self.by == "box":  # The thickened strokes have to fit it too.
                scale *= BOX / (BOX + 2 * missing / longer)
        if longer > 1.2:  # Sampling alone would skip parts of strokes.
            ink = cv2.GaussianBlur(ink, (0, 0), 0.4 * math.sqrt(longer**2 - 1))
        shift = SIDE / 2 - scale * (centre + margin)
        matrix = np.array([[scale[0], 0, shift[0]], [0, scale[1], shift[1]]])
        return full_range(cv2.warpAffine(ink, matrix, (SIDE, SIDE)))


def find_ink(image: Array) -> Array | None:
    """The writing, bright on black and cut to its bounds, whatever its colour and the paper's. None if blank."""
    if (excess := max(image.shape) / SEARCH_SIDE) > 1:
        image = _shrunk(image, excess)
    paper = _paper(image)
    lighter, darker = cv2.subtract(image, paper), cv2.subtract(paper, image)
    ink = lighter if cv2.norm(lighter) > cv2.norm(darker) else darker
    # Ink lies on one side of the paper's shade, so whatever lies on the other is grain.
    grain = 2 * cv2.mean(darker if ink is lighter else lighter)[0]
    peak = int(ink.max())
    # Blurring tells strokes from lone pixels, where a scanner has clipped the grain's other side.
    if peak < max(LEAST_CONTRAST, LEAST_SIGNAL * grain) or cv2.blur(ink, (3, 3)).max() < LEAST_CONTRAST * 2 / 3:
        return None
    floor = max(0.1 * peak, 3 * grain)
    gain = 255 / (FULL_INK * (peak - floor))
    ink = cv2.addWeighted(ink, gain, ink, 0, -gain * floor)
    strong = _without_specks(cv2.threshold(ink, 64, 1, cv2.THRESH_BINARY)[1])
    left, top, width, height = cv2.boundingRect(strong)
    return ink[top : top + height, left : left + width]


def _paper(image: Array) -> Array:
    """The shade of the paper at each pixel."""
    border = np.sort(np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]]))
    lower, middle, upper = (int(border[len(border) * quarter // 4]) for quarter in (1, 2, 3))
    # Ink on the border of a tight crop spreads it to one side only; uneven light spreads it to both.
    if min(middle - lower, upper - middle) <= 2:
        return np.full_like(image, middle)
    lighting = cv2.medianBlur(resize(image, 48, 48), 25)
    return cv2.resize(lighting, image.shape[::-1], interpolation=cv2.INTER_LINEAR)


def _without_specks(mask: Array) -> Array:
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(mask)
    if count <= 2:
        return mask
    starts, areas = stats[1:, :2], stats[1:, 4]
    ends = starts + stats[1:, 2:4]
    large = areas >= min(SPECK * areas.sum(), areas.max() / 2)
    first, last = starts[large].min(axis=0), ends[large].max(axis=0)
    reach = 0.35 * (last - first).max()
    near = ((ends >= first - reach) & (starts <= last + reach)).all(axis=1)
    kept: Array = mask if near.all() else np.array([0, *near], np.uint8)[pieces.astype(np.intp)]
    return kept


def _framed_like_mnist(image: Array) -> bool:
    if image.shape != (SIDE, SIDE) or not BOX - 1 <= max(cv2.boundingRect(image)[2:]) <= BOX:
        return False
    moments = cv2.moments(image)
    off_centre = max(abs(moments[axis] / moments["m00"] - SIDE / 2) for axis in ("m10", "m01"))
    return off_centre <= 1 and cv2.norm(image, cv2.NORM_INF) >= 250


def _shrunk(image: Array, factor: float) -> Array:
    return resize(image, *(max(1, round(side / factor)) for side in image.shape[::-1]))


def full_range(ink: Array) -> Array:
    return cv2.convertScaleAbs(ink, alpha=255 / max(1, cv2.norm(ink, cv2.NORM_INF)))


def _disc(diameter: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter, diameter))
