"""Tells the writing in a picture from parts of its drawing, such as hatched bars and markers, that read as signs."""

import re

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.results import UNREAD, Line

WRITING = re.compile(rf"[^\W一二口十A-Za-z]|[A-Za-z]{{2}}|{UNREAD}")
#: A line is not doubted if its characters are on average this likely, or if it has so many different letters.
SURE, LETTERS = 0.95, 3
#: A step in shade that outlines a shape.
EDGE = 40
#: A line is drawing if this share of the outlines in its box run on for the box's thickness beyond it.
ATTACHED = 0.8


def without_drawings(lines: list[Line], pixels: Array) -> list[Line]:
    kept = [line for line in lines if not (_is_doubtful(line) and _is_attached(line, pixels))]
    # Arrowheads, keys and ticks read as signs, which count only beside words.
    return kept if any(WRITING.search(line.text) for line in kept) else []


def _is_doubtful(line: Line) -> bool:
    return line.confidence < SURE ** len(line.text) and len(set(filter(str.isalpha, line.text))) < LETTERS


def _is_attached(line: Line, pixels: Array) -> bool:
    """Letters are shapes of their own, where a bar stands on an axis and a marker lies on a curve."""
    (left, top, right, bottom), reach = np.clip(line.bounds, 0, None), round(min(line.size)) + 1
    x, y = max(left - reach, 0), max(top - reach, 0)
    around = pixels[y : bottom + reach, x : right + reach]
    steps = cv2.morphologyEx(around, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    labels = cv2.connectedComponents((np.atleast_3d(steps).max(axis=2) > EDGE).astype(np.uint8))[1]
    inside = labels[top - y : bottom - y, left - x : right - x]
    inside, rim = inside[inside > 0], np.append(labels[[0, -1]], labels[:, [0, -1]])
    return bool(np.isin(inside, rim).sum() > ATTACHED * len(inside))
