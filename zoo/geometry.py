"""Text boxes: four corners, clockwise from the top left of the text."""

import math
import re
from collections.abc import Sequence

import cv2
import numpy as np
import pyclipper

from zoo.arrays import Array

__all__ = [
    "box_part",
    "box_size",
    "crop_box",
    "fit_rectangle",
    "overlap",
    "rectangle",
    "resize",
    "rotated_rectangle",
    "transform",
    "turn_box",
]

#: Clipper's coordinates are integers: this many to a pixel.
SUBPIXELS = 256


def rectangle(left: float, top: float, right: float, bottom: float) -> Array:
    """The corners of an upright box."""
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)


def rotated_rectangle(centre: tuple[float, float], width: float, height: float, degrees: float) -> Array:
    """Corners of a rectangle whose width runs `degrees` clockwise from the x axis."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = rectangle(-width / 2, -height / 2, width / 2, height / 2)
    turned: Array = corners @ np.array([[cos, sin], [-sin, cos]]) + centre
    return turned.astype(np.float32)


def fit_rectangle(points: Array) -> tuple[tuple[float, float], float, float, float]:
    """The smallest rectangle around `points`, as `rotated_rectangle` takes it, within 45° of upright."""
    (x, y), (width, height), degrees = cv2.minAreaRect(points)
    quarter_turns = round(degrees / 90)
    if quarter_turns % 2:
        width, height = height, width
    return (x, y), width, height, degrees - 90 * quarter_turns


def box_size(box: Array) -> tuple[float, float]:
    """The width along the text, and the height across it."""
    corners = box.tolist()  # On so few numbers, lists are many times quicker than arrays.
    return math.dist(corners[0], corners[1]), math.dist(corners[0], corners[3])


def box_part(box: Array, start: float, end: float) -> Array:
    """The part of a box between two shares of its length."""
    top, bottom = box[1] - box[0], box[2] - box[3]
    return np.array([box[0] + start * top, box[0] + end * top, box[3] + end * bottom, box[3] + start * bottom])


def turn_box(box: Array, quarter_turns: int) -> Array:
    """The same box for text that is turned clockwise."""
    return np.roll(box, -quarter_turns, axis=0)


def transform(points: Array, matrix: Array) -> Array:
    """Apply a 2×3 affine matrix to points of any leading shape."""
    moved: Array = points @ matrix[:, :2].T + matrix[:, 2]
    return moved.astype(np.float32)


def crop_box(image: Array, box: Array, min_height: int = 0) -> Array:
    """The inside of a box, turned upright. A low one is enlarged to `min_height` in the same resampling."""
    width, height = box_size(box)
    zoom = max(1.0, min_height / max(height, 1))
    size = max(1, round(width * zoom)), max(1, round(height * zoom))
    # Corners lie between pixels and OpenCV counts from their centres: hence the halves.
    matrix = cv2.getPerspectiveTransform(rectangle(0, 0, *size) - 0.5, box.astype(np.float32) - 0.5)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(image, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def resize(image: Array, width: int, height: int) -> Array:
    """Resize without losing thin strokes. Halving first is several times quicker than one area pass."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    gentle = image.shape[1] < 2 * width and image.shape[0] < 2 * height
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR if gentle else cv2.INTER_AREA)


def overlap(first: Array, second: Array) -> tuple[float, float, float]:
    """The areas of two polygons, which may be concave: shared, the first's and the second's."""
    one, other = (
        pyclipper.SimplifyPolygon(pyclipper.scale_to_clipper(polygon.tolist(), SUBPIXELS), pyclipper.PFT_NONZERO)
        for polygon in (first, second)
    )
    shared = []
    if one and other:  # Clipper refuses a polygon with no area.
        clipper = pyclipper.Pyclipper()
        clipper.AddPaths(one, pyclipper.PT_SUBJECT)
        clipper.AddPaths(other, pyclipper.PT_CLIP)
        shared = clipper.Execute(pyclipper.CT_INTERSECTION)
    return _area(shared), _area(one), _area(other)


def _area(paths: list[list[list[int]]]) -> float:
    return float(sum(map(pyclipper.Area, paths)) / SUBPIXELS**2)


WIDE = "\u3001-\u9fff\uff01-\uff60\U00020000-\U0003ffff"
WORD = re.compile(rf"[{WIDE}]|[^\s{WIDE}]+")
#: How far a word's ink may reach past its outer character's place, in line heights.
REACH, WIDE_REACH = 0.36, 0.6


def word_edges(text: str, offsets: Sequence[float], aspect: float) -> list[float]:
    """Where each word starts and ends, as fractions of a line that is `aspect` times as high as it is long.

    Without offsets, characters are evenly spaced.
    """
    is_known = len(offsets) == len(text)
    places = list(offsets) if is_known else [(index + 0.5) / len(text) for index in range(len(text))]

    def edge(index: int, step: int) -> float:
        reach = (WIDE_REACH if text[index] > "\u3000" else REACH) * aspect
        if not 0 <= index + step < len(text):  # A detector's box may reach across a gutter.
            return min(max(places[index] + step * (WIDE_REACH * aspect if is_known else 1), 0.0), 1.0)
        if not text[index + step].isspace():  # Words with no space between them touch.
            return (places[index] + places[index + step]) / 2
        beyond = places[min(max(index + 2 * step, 0), len(text) - 1)]
        return places[index] + step * min(reach, 0.42 * abs(beyond - places[index]))

    return [place for word in WORD.finditer(text) for place in (edge(word.start(), -1), edge(word.end() - 1, 1))]
