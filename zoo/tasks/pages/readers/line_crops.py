"""Labelled lines, cut from labelled pages."""

from collections.abc import Sequence
from itertools import chain

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.data.folders import scratch_folder
from zoo.errors import ZooError
from zoo.geometry import box_size, crop_box, fit_rectangle, resize, rotated_rectangle
from zoo.images import encode_image, read_image
from zoo.parallel import ordered_map
from zoo.parallel.progress import tracked
from zoo.samples import Region, Sample

LOWEST, HIGHEST = 32, 64
#: A box this much higher than wide holds text that runs down the page.
VERTICAL = 1.5


def cut_lines(pages: Sequence[Sample]) -> list[Sample]:
    """A sample for each readable box. The crops go to temporary files, so memory does not grow with them."""
    folder = scratch_folder("lines")

    def cut(number: int) -> list[Sample]:
        page, lines = pages[number], []
        image = read_image(page.input, colour=False)
        for place, region in enumerate(page.target.regions, 1):
            if region.text and not region.ignore:
                origin, path = f"{page.origin}, box {place}", folder / f"{number}-{place}.png"
                if (crop := _crop(image, region, origin)) is not None:
                    path.write_bytes(encode_image(crop))
                    lines.append(Sample(path, region.text, origin))
        return lines

    try:
        return list(chain.from_iterable(tracked(ordered_map(cut, range(len(pages))), len(pages), "Cutting lines")))
    except OSError as error:
        raise ZooError(f"Cannot write to {folder}: {error.strerror}.") from None


def _crop(image: Array, region: Region, origin: str) -> Array | None:
    box, size = region.polygon, np.array(image.shape[::-1])
    if (box.min(axis=0) > size).any() or (np.abs(box) > 2 * size.max()).any():
        raise ZooError(f"{origin} lies outside its {size[0]}×{size[1]} image. Was the image resized after labelling?")
    if len(box) != 4 or cv2.contourArea(box, oriented=True) <= 0 or not cv2.isContourConvex(box):
        box = rotated_rectangle(*fit_rectangle(box))
    width, height = box_size(box)
    if min(width, height) < 2:
        return None
    if height > VERTICAL * width and len(region.text) > (1 if max(region.text) > "\u3000" else 2):
        box = np.roll(box, -1, axis=0)
    crop = crop_box(image, box, LOWEST)
    shrink = HIGHEST / crop.shape[0]
    return resize(crop, max(1, round(crop.shape[1] * shrink)), HIGHEST) if shrink < 1 else crop
