"""Finds the writing in a picture of one character, whatever its colour, the paper's and the light."""

from typing import Literal, NamedTuple, TypeAlias

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import resize
from zoo.models.form_frames import find_frame, may_be_framed
from zoo.models.form_rules import LEAST_SIDE

#: Larger images are searched at this size.
SEARCH_SIDE = 1024
#: Ink stands out from the paper by this many grey levels, and by this many times the paper's own grain.
LEAST_CONTRAST, LEAST_SIGNAL = 20, 9
#: This share of the strongest ink counts as full, which evens out the pressure of the pen.
FULL_INK = 0.6
#: Shares of full ink: what belongs to a stroke, and what may belong to a pale printed line.
STRONG, PALE = 64.5 / 255, 0.1
#: A mark with a smaller share of the ink, away from the rest, is dirt.
SPECK = 0.04

#: Which boxes, circles and ruled lines go: none, those that cannot be strokes, or all that may be frames.
Removal: TypeAlias = Literal["certain", "possible"] | None
Place: TypeAlias = tuple[slice, slice]


class Ink(NamedTuple):
    #: How far each pixel is from the paper's shade, towards the ink's.
    contrast: Array
    grain: float
    #: The contrast at which ink starts, and how much more makes it full.
    floor: float
    span: float

    def mask(self, share: float) -> Array:
        return cv2.threshold(self.contrast, self.floor + share * self.span, 1, cv2.THRESH_BINARY)[1]

    def cut(self, place: Place) -> Array:
        part, gain = self.contrast[place], 255 / self.span
        return cv2.addWeighted(part, gain, part, 0, -gain * self.floor)


def find_ink(image: Array, remove: Removal = None) -> Array | None:
    """The writing, bright on black and cut to its bounds. None if blank."""
    if (excess := max(image.shape) / SEARCH_SIDE) > 1:
        image = shrunk(image, excess)
    ink = _ink_on(_paper(image), image)
    if ink and remove != "possible":
        place = _bounds(strong := ink.mask(STRONG))
        if not (remove and _worth_searching(strong, place)):
            return ink.cut(place)
    ink = _unframed(image, ink, remove == "possible") if remove else None
    return ink.cut(_bounds(ink.mask(STRONG))) if ink else None


def _worth_searching(mask: Array, place: Place) -> bool:
    """Dirt may hide a frame's shape, and the dashes of one may pass for dirt."""
    left, top, width, height = cv2.boundingRect(mask)
    part, whole = mask[place], mask[top : top + height, left : left + width]
    return may_be_framed(part, mask.shape) or (whole.size > part.size and may_be_framed(whole, mask.shape))


def _unframed(image: Array, ink: Ink | None, loosely: bool) -> Ink | None:
    if (paper := _paper_within_border(image, loosely or not ink)) is not None:
        ink = _ink_on(paper, image) or ink
    lighter = cv2.threshold(image, _quartiles(image)[1] + LEAST_CONTRAST, 1, cv2.THRESH_BINARY)[1]
    if not (ink := _on_sheet(image, lighter) or ink):
        return None
    frame = find_frame(ink.mask(PALE))
    if not (frame and (frame.certain or loosely)):
        return ink
    return _levelled(ink.contrast * frame.character, ink.grain) or ink


def shrunk(image: Array, factor: float) -> Array:
    return resize(image, *(max(1, round(side / factor)) for side in image.shape[::-1]))


def _paper(image: Array) -> Array | int:
    """The shade of the paper: one for all, or at each pixel."""
    lower, middle, upper = _quartiles(image)
    # Ink on the border of a tight crop spreads it to one side only; uneven light spreads it to both.
    return middle if min(middle - lower, upper - middle) <= 2 else _lighting(image)


def _lighting(image: Array) -> Array:
    return cv2.resize(cv2.medianBlur(resize(image, 48, 48), 25), image.shape[::-1], interpolation=cv2.INTER_LINEAR)


def _paper_within_border(image: Array, loosely: bool) -> int | None:
    """The paper's shade, if the image's border is a frame: that of a cell cut out along its lines."""
    if min(image.shape) < LEAST_SIDE:
        return None
    inset = 1 + min(image.shape) // 14
    (darkest, _, lightest), (lower, middle, upper) = _quartiles(image), _quartiles(image[inset:-inset, inset:-inset])
    step = max(middle - darkest, lightest - middle)
    # A bold character with no margin has ink just inside its edges too, but not evenly all round.
    if step < LEAST_CONTRAST / 3 or not (loosely or upper - lower <= step / 2):
        return None
    share = np.mean(np.abs(image[::2, ::2] - np.int16(middle)) < max(step, LEAST_CONTRAST) / 2)
    return middle if share > (0.4 if loosely else 0.65) else None


def _quartiles(image: Array) -> tuple[int, int, int]:
    """Of the shades on its border."""
    shades = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    shades.sort(kind="stable")  # For bytes, a radix sort.
    count = len(shades)
    return shades.item(count // 4), shades.item(count // 2), shades.item(count * 3 // 4)


def _ink_on(paper: Array | int, image: Array) -> Ink | None:
    if isinstance(paper, int):
        if paper in (0, 255):  # Nothing can lie on its other side.
            return _levelled(~image if paper else image, 0)
        paper = np.full(image.shape, paper, np.uint8)
    lighter, darker = cv2.subtract(image, paper), cv2.subtract(paper, image)
    contrast, other = (lighter, darker) if cv2.norm(lighter) > cv2.norm(darker) else (darker, lighter)
    # Ink lies on one side of the paper's shade, so whatever lies on the other is grain.
    return _levelled(contrast, 2 * cv2.norm(other, cv2.NORM_L1) / other.size)


def _levelled(contrast: Array, grain: float) -> Ink | None:
    peak = cv2.norm(contrast, cv2.NORM_INF)
    if peak < max(LEAST_CONTRAST, LEAST_SIGNAL * grain):
        return None
    # Blurring tells faint strokes from lone pixels, where a scanner has clipped the grain's other side.
    if peak < 7 * LEAST_CONTRAST and cv2.norm(cv2.blur(contrast, (3, 3)), cv2.NORM_INF) < LEAST_CONTRAST * 2 / 3:
        return None
    floor = max(0.1 * peak, 3 * grain)
    return Ink(contrast, grain, floor, FULL_INK * (peak - floor))


def _on_sheet(image: Array, mask: Array) -> Ink | None:
    """The writing on a rectangle lighter than its ground: a sheet on a desk, or a white cell on a tinted form."""
    if cv2.countNonZero(mask) < LEAST_SIDE**2:
        return None
    outline = max(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
    _, (width, height), _ = cv2.minAreaRect(outline)
    if min(width, height) < max(LEAST_SIDE, width / 3, height / 3) or cv2.contourArea(outline) < 0.9 * width * height:
        return None
    sheet = cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(outline), 1)
    sheet = cv2.erode(sheet, np.ones((3 + 2 * round(0.02 * min(width, height)),) * 2, np.uint8))
    if cv2.mean(mask, sheet)[0] < 0.8:
        return None
    level = np.where(sheet, image, np.uint8(np.median(image[sheet > 0])))
    ink = _ink_on(_lighting(level), level)
    return ink and _levelled(ink.contrast * sheet, ink.grain * mask.size / cv2.countNonZero(sheet))


def _bounds(mask: Array) -> Place:
    """Of the ink, less any specks away from it."""
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [(x, y, x + width, y + height) for x, y, width, height in map(cv2.boundingRect, outlines)]
    left, top, right, bottom = boxes[0]
    if len(boxes) > 1:
        areas = [cv2.countNonZero(mask[top:bottom, left:right]) for left, top, right, bottom in boxes]
        least = min(SPECK * sum(areas), max(areas) / 2)
        left, top, right, bottom = _around([box for box, area in zip(boxes, areas, strict=True) if area >= least])
        reach = 0.35 * max(right - left, bottom - top)
        boxes = [box for box in boxes if max(left - box[2], top - box[3], box[0] - right, box[1] - bottom) <= reach]
        left, top, right, bottom = _around(boxes)
    return slice(top, bottom), slice(left, right)


def _around(boxes: list[tuple[int, int, int, int]]) -> tuple[int, int, int, int]:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
