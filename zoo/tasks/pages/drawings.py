"""Tells the writing in a picture from parts of its drawing, such as hatched bars and markers, that read as signs."""

import re

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo.results import UNREAD, Line

WRITING = re.compile(rf"[^\W一二口十A-Za-z]|[A-Za-z]{{2}}|{UNREAD}")
#: A line is not doubted if its characters are on average this likely, or if it has so many different letters.
SURE, LETTERS = 0.95, 3
#: A step in shade that outlines a shape.
EDGE = 40
#: A box holds drawing if this share of its outlines, and of its ink, runs on for the box's thickness beyond it.
ATTACHED = 0.8


def without_drawings(lines: list[Line], pixels: Array) -> list[Line]:
    kept = [line for line in lines if not (_is_doubtful(line) and is_drawing(np.array(line.polygon), pixels))]
    # Arrowheads, keys and ticks read as signs, which count only beside words.
    return kept if any(WRITING.search(line.text) for line in kept) else []


def _is_doubtful(line: Line) -> bool:
    return line.confidence < SURE ** len(line.text) and len(set(filter(str.isalpha, line.text))) < LETTERS


def is_drawing(box: Array, pixels: Array) -> bool:
    """Whether a box holds only parts of larger shapes, such as a bar on its axis. Letters are shapes of their own."""
    (left, top), (right, bottom) = (corner.clip(0).round().astype(int) for corner in (box.min(axis=0), box.max(axis=0)))
    reach = round(min(box_size(box))) + 1
    x, y = max(left - reach, 0), max(top - reach, 0)
    around = pixels[y : bottom + reach, x : right + reach]
    if not around.size:
        return False
    grey = around if around.ndim == 2 else cv2.cvtColor(around, cv2.COLOR_RGB2GRAY)

    def is_attached(mask: Array) -> bool:
        labels = cv2.connectedComponents(mask.astype(np.uint8))[1]
        inside = labels[top - y : bottom - y, left - x : right - x]
        inside, rim = inside[inside > 0], np.append(labels[[0, -1]], labels[:, [0, -1]])
        return bool(np.isin(inside, rim).sum() > ATTACHED * len(inside))

    # Small letters' outlines run together, and light letters stand in the ink of their ground.
    outlines = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > EDGE
    return is_attached(outlines) and is_attached(cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1])
