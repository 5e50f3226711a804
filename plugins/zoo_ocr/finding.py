"""Finds the lines. Sideways or tilted ones are found better once the page is level."""

from dataclasses import replace

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.augment import warp
from zoo.geometry import transform, turn_box
from zoo.images import MAX_PIXELS
from zoo.results import Box
from zoo_ocr.orientation import aspects_of
from zoo_ocr.page import PageState, ReadBox

#: A page tilted by fewer degrees is read as it lies.
LEVEL = 3
#: A box this many times as wide as it is high, or as high as it is wide, shows which way the page's lines run.
WIDE, HIGH = 2, 3
#: Left around the text of a levelled page: a share of its extent, and pixels.
SLACK, SLACK_PIXELS = 0.04, 16


def find_lines(page: PageState) -> list[ReadBox]:
    return _unread(page.detect(page.pixels))


def level_page(page: PageState) -> list[ReadBox]:
    boxes, aspects = np.array([line.box for line in page.lines]), aspects_of(page.lines)
    sideways = bool((1 / aspects[aspects < 1 / HIGH]).sum() > aspects[aspects > WIDE].sum())
    edges = boxes[:, 1] - boxes[:, 0]
    degrees = float(np.median(np.degrees(np.arctan2(edges[:, 1], edges[:, 0])))) + 90 * sideways
    if abs(degrees) < LEVEL:
        return page.lines
    matrix = cv2.getRotationMatrix2D((0, 0), 90 if abs(degrees - 90) < LEVEL else degrees, 1)
    # Only the part with text in it: a tilted page's corners would cost time and resolution.
    corners: Array = transform(boxes, matrix).reshape(-1, 2)
    slack = SLACK * np.ptp(corners, axis=0).max() + SLACK_PIXELS
    start, end = np.floor(corners.min(axis=0) - slack), np.ceil(corners.max(axis=0) + slack)
    matrix[:, 2] -= start
    width, height = (end - start).astype(int).tolist()
    if width * height > MAX_PIXELS:
        return [replace(line, box=turn_box(line.box, sideways)) for line in page.lines]
    back, limits = cv2.invertAffineTransform(matrix), page.pixels.shape[1::-1]
    lines = _unread(page.detect(warp(page.pixels, matrix, (width, height))))
    return [replace(line, box=transform(line.box, back).clip(0, limits)) for line in lines]


def _unread(boxes: list[Box]) -> list[ReadBox]:
    return [ReadBox(np.array(box.polygon, np.float32), found=box.confidence) for box in boxes]
