"""What the network cannot tell on a scaled page, checked on the page's own pixels."""

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_part, box_size, crop_box, turn_box

#: The greatest distance between a halftone's dots, in pixels.
PITCH = 20
#: The least and greatest half-side of a patch, in pixels.
PATCH = (12, 24)
#: Halftones are first looked for among the boxes less confident than this, and the few least confident.
DOUBTFUL, PROBES = 0.8, 3
#: The correlation at which a patch recurs. Text on a tint has less.
RECURS = 0.7
#: A square lattice correlates more than this with itself turned by a right angle.
SQUARE = 0.7


def halftones(page: Array, boxes: list[Array], confidences: list[float]) -> set[int]:
    """The indices of the boxes that hold nothing but a halftone's dots."""
    order = np.argsort(confidences).tolist()
    first = max(PROBES, sum(confidence < DOUBTFUL for confidence in confidences))

    def among(indices: list[int]) -> set[int]:
        return {index for index in indices if _is_halftone(page, boxes[index])}

    found = among(order[:first])
    return found | among(order[first:]) if found else found


def _is_halftone(page: Array, box: Array) -> bool:
    """Whether all along the box its content recurs close by on a square lattice."""
    box = _lengthwise(box)
    length, thickness = box_size(box)
    radius = round(min(max(thickness / 2, PATCH[0]), PATCH[1]))
    places = 1 + min(4, int(length / (6 * radius)))
    start, step = (box[0] + box[3]) / 2, (box[1] - box[0]) / places
    return all(_recurs(page, (start + (at + 0.5) * step).tolist(), radius) for at in range(places))


def _recurs(page: Array, centre: list[float], radius: int) -> bool:
    side = 2 * (radius + PITCH)
    if min(page.shape) < side:
        return False
    left, top = (
        min(max(0, round(at - side / 2)), end - side) for at, end in zip(centre, page.shape[::-1], strict=True)
    )
    around = page[top : top + side, left : left + side]
    alike = cv2.matchTemplate(around, around[PITCH:-PITCH, PITCH:-PITCH], cv2.TM_CCOEFF_NORMED)
    places = cv2.connectedComponents((alike > RECURS).view(np.uint8), connectivity=4)[0] - 1
    # Rows of one character recur too, but not across as they do down.
    return places >= 5 and _correlation(alike, cv2.rotate(alike, cv2.ROTATE_90_CLOCKWISE)) > SQUARE


def _correlation(first: Array, second: Array) -> float:
    """Of two maps that hold the same values in another order. `np.corrcoef` takes many times as long."""
    mean = cv2.mean(first)[0]
    one, other = first.ravel() - mean, second.ravel() - mean
    return float(one @ other / (one @ one))


def glyph_size(page: Array, box: Array) -> float:
    """The longer side, in pixels, of the larger connected marks at the start of the box."""
    box = _lengthwise(box)
    length, thickness = box_size(box)
    crop = crop_box(page, box_part(box, 0, min(1, 8 * thickness / length)))
    light = cv2.threshold(crop, 0, 1, cv2.THRESH_OTSU)[1]
    ink = light if light.mean() < 0.5 else 1 - light
    sides = cv2.connectedComponentsWithStats(ink)[2][1:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]]
    return float(np.quantile(sides.max(axis=1), 0.9)) if len(sides) else thickness


def _lengthwise(box: Array) -> Array:
    width, height = box_size(box)
    return turn_box(box, height > width)
