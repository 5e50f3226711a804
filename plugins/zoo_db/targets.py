"""Training crops and their target maps."""

import cv2
import numpy as np

from zoo import Region
from zoo.arrays import Array, Batch, Rng
from zoo.augment import warp
from zoo.geometry import fit_rectangle, resize, rotated_rectangle, transform
from zoo_db.preprocess import BORDER, as_ink
from zoo_db.shrinking import shrink_distance

#: Lines of these heights, in pixels, are what the network meets once a page is scaled for it.
HEIGHTS = (6.5, 40)
THRESHOLD_RANGE = (0.3, 0.7)
SUBPIXEL_BITS = 4


def make_crops(page: Array, regions: list[Region], count: int, side: int, ratio: float, rng: Rng) -> list[Batch]:
    rectangles = [fit_rectangle(region.polygon) for region in regions]
    usual = float(np.median([min(rectangle[1:3]) for rectangle in rectangles] or [16]))
    zoom = 1.0 if HEIGHTS[0] <= usual <= HEIGHTS[1] else min(4, rng.uniform(10, 24) / max(usual, 1))
    ink = as_ink(page if zoom == 1 else resize(page, *(max(1, round(zoom * n)) for n in page.shape[::-1])))
    centres = np.array([rectangle[0] for rectangle in rectangles]).reshape(-1, 2) * zoom
    crops = []
    for _ in range(count):
        scale = np.exp(rng.uniform(-0.25 if usual * zoom > 9 else 0, 0.25))
        turn = rng.choice((0, 90, 270, 180), p=(0.86, 0.055, 0.055, 0.03))
        angle = turn + (rng.random() < 0.07) * rng.uniform(-35, 35)
        reach = np.maximum(0, np.array(ink.shape[::-1]) / 2 - 0.42 * side / scale)
        middle = np.array(ink.shape[::-1]) / 2 + rng.uniform(-reach, reach)
        matrix = cv2.getRotationMatrix2D(middle.tolist(), angle, scale)
        matrix[:, 2] += side / 2 - middle
        boxes = [
            (centre, width * zoom * scale, height * zoom * scale, degrees - angle, region.ignore)
            for centre, (_, width, height, degrees), region in zip(
                transform(centres, matrix).tolist(), rectangles, regions, strict=True
            )
        ]
        crops.append({"images": warp(ink, matrix, (side, side))[None], **target_maps(boxes, (side, side), ratio)})
    return crops


def page_maps(regions: list[Region], zoom: Array, shape: tuple[int, int], ratio: float) -> Batch:
    """For a whole page that was scaled by `zoom` and given its border."""
    boxes = [(*fit_rectangle((one.polygon * zoom + BORDER).astype(np.float32)), one.ignore) for one in regions]
    return target_maps(boxes, shape, ratio)


def target_maps(
    boxes: list[tuple[tuple[float, float], float, float, float, bool]], shape: tuple[int, int], ratio: float
) -> Batch:
    """For boxes given as centre, width, height, degrees and whether to ignore them. All maps are bytes."""
    shrunk, counted = np.zeros(shape, np.uint8), np.ones(shape, np.uint8)
    edges = np.ones(shape, np.uint8)
    reach = np.zeros(shape, np.float32)  # The D of the box that a pixel is near.
    for centre, width, height, degrees, ignore in boxes:
        if any(abs(at - side / 2) > (side + width + height) / 2 for at, side in zip(centre, shape[::-1], strict=True)):
            continue
        outline = _fixed_point(centre, width, height, degrees)
        if ignore or min(width, height) < 2.5:
            cv2.fillConvexPoly(counted, outline, (0,), shift=SUBPIXEL_BITS)
            continue
        distance = shrink_distance(width, height, ratio)
        core = _fixed_point(centre, width - 2 * distance, height - 2 * distance, degrees)
        surround = _fixed_point(centre, width + 2 * distance, height + 2 * distance, degrees)
        cv2.fillConvexPoly(shrunk, core, (1,), shift=SUBPIXEL_BITS)
        cv2.fillConvexPoly(reach, surround, (distance,), shift=SUBPIXEL_BITS)
        cv2.polylines(edges, [outline], True, (0,), shift=SUBPIXEL_BITS)

    low, high = (255 * level for level in THRESHOLD_RANGE)
    farness = cv2.min(cv2.distanceTransform(edges, cv2.DIST_L2, 3), reach) / (reach + 1e-6)
    threshold = cv2.convertScaleAbs(farness, alpha=low - high, beta=high) * (reach > 0)
    return {"shrunk": shrunk, "counted": counted, "threshold": threshold}


def _fixed_point(centre: tuple[float, float], width: float, height: float, degrees: float) -> Array:
    """Corners for OpenCV's drawing, which includes both end pixels and counts from their centres."""
    corners = rotated_rectangle((centre[0] - 0.5, centre[1] - 0.5), max(0, width - 1), max(0, height - 1), degrees)
    return (corners * (1 << SUBPIXEL_BITS)).round().astype(np.int32)
