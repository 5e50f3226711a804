"""From the probability map to text boxes."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import fit_rectangle, rotated_rectangle
from zoo_db.shrinking import unclip_distance

#: A core this many times as long as it is thick shows its own direction; shorter ones follow the page.
DIRECTED = 6


@dataclass(slots=True)
class TextBox:
    centre: tuple[float, float]
    width: float
    height: float
    degrees: float
    confidence: float

    @property
    def thickness(self) -> float:
        return min(self.width, self.height)

    @property
    def length(self) -> float:
        return max(self.width, self.height)

    def corners(self, along: float, across: float) -> Array:
        """With margins, each a fraction of the line's height."""
        if self.height > 2.5 * self.width:  # A line that runs down the page.
            along, across = across, along
        size = self.height if self.height <= 2.5 * self.width else self.width
        return rotated_rectangle(
            self.centre, self.width + 2 * along * size, self.height + 2 * across * size, self.degrees
        )


def find_boxes(probability: Array, threshold: float, least_confidence: float, ratio: float) -> list[TextBox]:
    cores = cv2.threshold(probability, 255 * threshold, 1, cv2.THRESH_BINARY)[1]
    found = []
    for contour in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, columns, rows = cv2.boundingRect(contour)
        if max(columns, rows) < 3:
            continue
        inside = np.zeros((rows, columns), np.uint8)
        cv2.drawContours(inside, [contour], 0, (1,), cv2.FILLED, offset=(-x, -y))
        confidence = cv2.mean(probability[y : y + rows, x : x + columns], inside)[0] / 255
        if confidence >= least_confidence:
            found.append((contour[:, 0], fit_rectangle(contour), cv2.countNonZero(inside), confidence))

    directed = [shape[3] for _, shape, _, _ in found if _is_directed(*shape[1:3])]
    page_degrees = float(np.median(directed)) if directed else 0.0
    boxes = []
    for points, (centre, width, height, degrees), area, confidence in found:
        if not _is_directed(width, height):
            centre, width, height, degrees = _rectangle_at(points, page_degrees)
        width, height = width + 1, height + 1  # The contour runs through the centres of the outer pixels.
        length = max(width, height)
        # A bent line's core is thinner than its rectangle, and the core is what was shrunk.
        distance = unclip_distance(length, min(width, height, area / length * 1.05), ratio)
        centre = centre[0] + 0.5, centre[1] + 0.5
        boxes.append(TextBox(centre, width + 2 * distance, height + 2 * distance, degrees, confidence))
    return boxes


def usual_box(boxes: list[TextBox]) -> TextBox:
    """The box whose height half of all the characters are under."""
    ordered = sorted(boxes, key=lambda box: box.thickness)
    characters = np.cumsum([box.length / box.thickness for box in ordered])
    return ordered[int(np.searchsorted(characters, characters[-1] / 2))]


def _is_directed(width: float, height: float) -> bool:
    return max(width, height) >= DIRECTED * (min(width, height) + 1)


def _rectangle_at(points: Array, degrees: float) -> tuple[tuple[float, float], float, float, float]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    axes = np.array([[cos, -sin], [sin, cos]])
    turned = points @ axes
    low, high = turned.min(axis=0), turned.max(axis=0)
    x, y = axes @ (low + high) / 2
    return (x, y), high[0] - low[0], high[1] - low[1], degrees
