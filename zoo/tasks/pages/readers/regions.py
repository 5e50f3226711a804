"""Checking the boxes that label files give."""

from collections.abc import Iterable
from typing import Any

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.data.label_file import UNREADABLE
from zoo.geometry import fit_rectangle, rotated_rectangle
from zoo.samples import PageLabel, Region

#: What PPOCRLabel calls a box whose text has not been typed yet.
UNTYPED = ("TEMPORARY", "待识别")


def make_region(points: Any, text: object, ignore: bool = False) -> Region:
    """Raises ValueError or TypeError unless `points` are a polygon's corners."""
    polygon = np.array(points, np.float32).reshape(len(points), 2)
    if len(polygon) < 3 or not np.isfinite(polygon).all():
        raise ValueError("not a polygon")
    label = "" if text is None or text in UNTYPED else str(text).strip()
    return Region(_untangled(polygon), label, ignore or label == UNREADABLE)


def _untangled(polygon: Array) -> Array:
    """Four corners whose sides cross, as when they are given row by row, clockwise from the first."""
    if len(polygon) != 4 or cv2.isContourConvex(polygon):
        return polygon
    order = cv2.convexHull(polygon, returnPoints=False).ravel().astype(int)
    return polygon[np.roll(order, -order.argmin())] if len(order) == 4 else polygon


def upright(region: Region) -> Region:
    """For tools that keep corners as they were clicked: the same polygon, clockwise from its top left."""
    polygon = region.polygon if cv2.contourArea(region.polygon, oriented=True) >= 0 else region.polygon[::-1]
    top_left = rotated_rectangle(*fit_rectangle(region.polygon))[0]
    first = int(np.hypot(*(polygon - top_left).T).argmin())
    return Region(np.roll(polygon, -first, axis=0), region.text, region.ignore)


def page_label(regions: Iterable[Region]) -> PageLabel:
    listed = list(regions)
    return PageLabel("\n".join(region.text for region in listed if region.text and not region.ignore), listed)
