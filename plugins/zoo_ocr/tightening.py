"""People draw boxes with room to spare. The detector learns boxes that touch the ink, and adds margins itself."""

from dataclasses import replace

import cv2
import numpy as np

import zoo
from zoo import Region
from zoo.arrays import Array
from zoo.geometry import box_size, crop_box, rectangle
from zoo.images import read_image


def tightened(page: zoo.Sample) -> zoo.Sample:
    image = read_image(page.input, colour=False)
    return replace(page, target=replace(page.target, regions=[_tight(image, box) for box in page.target.regions]))


def _tight(image: Array, region: Region) -> Region:
    box = region.polygon
    if region.ignore or len(box) != 4 or not 4 <= min(box_size(box)) <= max(box_size(box)) <= 2 * max(image.shape):
        return region
    crop = crop_box(image, box)
    light = cv2.threshold(crop, 0, 1, cv2.THRESH_OTSU)[1]
    paper = np.concatenate([light[0], light[-1], light[:, 0], light[:, -1]]).mean() > 0.5
    left, top, width, height = cv2.boundingRect((light != paper).astype(np.uint8))
    if height < 0.4 * crop.shape[0]:  # A dash, or print too faint to part from the paper.
        return region
    matrix = cv2.getPerspectiveTransform(rectangle(0, 0, *crop.shape[::-1]), box.astype(np.float32))
    corners = cv2.perspectiveTransform(rectangle(left, top, left + width, top + height)[None], matrix)[0]
    return replace(region, polygon=corners)
