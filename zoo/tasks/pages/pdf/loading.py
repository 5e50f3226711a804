"""A PDF's page as a pipeline takes it: its own text, and the pixels of only what else may hold writing."""

from contextlib import closing
from typing import Any

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import WORD, rectangle
from zoo.images import Resolution, source_name
from zoo.images.pdf import POINTS_PER_INCH, PdfFile, check_damage, legible, whole_page
from zoo.results import Font, Line, polygon_of
from zoo.tasks.pages.inputs import PageInput, Patch
from zoo.tasks.pages.pdf.annotations import Field, flattened
from zoo.tasks.pages.pdf.objects import bounds_of, page_matrix, show
from zoo.tasks.pages.pdf.page import SOUND, PdfPage, read_page
from zoo.tasks.pages.pdf.visibility import draw_part

#: In points, around what is read, so that no letter is cut.
MARGIN = 6
#: Images are drawn no finer than they are, but with at least this many pixels to the point, which is 150 dpi.
LEAST_SCALE = 2.08
#: More regions than this are read as one.
MOST_PATCHES = 6
#: A picture over this share of its page is first drawn with a pixel to the point, or with this many along the page.
LARGE, PREVIEW_SIDE = 0.4, 1700
#: There, a shade that changes by no more than the first is flat, and details within the second, in pixels, are one.
FLAT, REACH = 12, 15


def load_page(file: PdfFile, number: int, units_per_inch: float, colour: bool) -> tuple[PageInput, Resolution]:
    name = f"page {number + 1} of {source_name(file.source)}"
    with file.document() as document:
        page, fields = flattened(document, number)
        with closing(page):
            read = read_page(page, name, units_per_inch)
            read.lines += _filled(fields, page_matrix(page, POINTS_PER_INCH / units_per_inch) * read.scale, read)
            if read.lines or read.odd_lines:
                loaded = PageInput(
                    read.width, read.height, _patches(page, read, name, colour), read.lines, read.odd_lines
                )
                loaded.rules, loaded.pictures, dpi = read.rules, read.pictures, (read.dpi, read.dpi)
            else:
                pixels, dpi = whole_page(page, name, units_per_inch, colour)
                loaded = PageInput.of(pixels)
        if sum(patch.pixels.size for patch in loaded.patches) > loaded.width * loaded.height / 2:
            file.close()  # PDFium keeps each image that it has drawn.
    return loaded, dpi


def _filled(fields: list[Field], matrix: Array, read: PdfPage) -> list[Line]:
    lines = []
    for text, corners in fields:
        box = bounds_of(corners @ matrix[:2, :2] + matrix[2, :2]).clip(0, (read.width, read.height) * 2)
        if (sides := box[2:] - box[:2]).all():
            fonts = [Font(round(float(sides.min()), 1), False, False)] * len(WORD.findall(text))
            lines.append(Line(text, 1.0, polygon_of(rectangle(*box)), origin="pdf", fonts=fonts))
    return lines


def _patches(page: Any, read: PdfPage, name: str, colour: bool) -> list[Patch]:
    if not len(read.regions):
        return []
    show(read.objects.handles[read.verdicts == SOUND], False)
    regions, patches = read.regions / read.scale, []
    large = (regions[:, 2:] - regions[:, :2]).prod(axis=1) > LARGE * read.size.prod()
    regions = np.concatenate([regions[~large], *(_detailed(page, read, bounds) for bounds in regions[large])])
    scale = min(read.scale, max(read.detail, LEAST_SCALE))
    for bounds in _merged((regions + MARGIN * np.array([-1, -1, 1, 1])).clip(0, np.tile(read.size, 2))):

        def draw(scale: float, in_colour: bool, bounds: Array = bounds) -> Array:
            return draw_part(page, bounds, read.size, scale, in_colour)[0]

        zoom = read.scale / scale
        left, top = (np.floor(bounds[:2] * scale) * zoom).tolist()
        patches.append(Patch(legible(draw, scale, colour), left, top, zoom))
    check_damage(page, read.images, patches[0].pixels if patches else np.zeros(1), name, False)
    return patches


def _detailed(page: Any, read: PdfPage, bounds: Array) -> Array:
    """The parts of a large picture that have edges both ways, as writing has and a page's ground has not."""
    plain = read.objects.handles[read.plain]
    show(plain, False)
    pixels, corner = draw_part(page, bounds, read.size, scale := min(1, PREVIEW_SIDE / read.size.max()), True)
    show(plain, True)
    flat = [
        cv2.inRange(cv2.absdiff(pixels, np.roll(pixels, 2, axis)), (0, 0, 0), (FLAT,) * 3)[2:, 2:] for axis in (0, 1)
    ]
    if not flat[0].size:
        return bounds[None]
    corners = cv2.bitwise_not(cv2.bitwise_or(*flat))
    boxes = cv2.connectedComponentsWithStats(cv2.dilate(corners, np.ones((REACH, REACH), np.uint8)))[2][1:, :4]
    boxes = boxes[boxes[:, 2:].max(axis=1) > REACH + 3]  # One corner is a box's.
    found: Array = (np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]]) + np.tile(corner, 2)) / scale
    return found if len(found) < 3 else _around(list(found))[None]


def _merged(regions: Array) -> list[Array]:
    """No two overlap, so that nothing is read twice."""
    merged: list[Array] = []
    for bounds in regions[(regions[:, 2:] > regions[:, :2]).all(axis=1)]:
        while met := [
            index
            for index, other in enumerate(merged)
            if (other[:2] < bounds[2:]).all() and (bounds[:2] < other[2:]).all()
        ]:
            bounds = _around([bounds, *(merged.pop(index) for index in reversed(met))])
        merged = [*merged, bounds] if len(merged) < MOST_PATCHES else [_around([*merged, bounds])]
    return merged


def _around(regions: list[Array]) -> Array:
    return np.concatenate([np.min(regions, axis=0)[:2], np.max(regions, axis=0)[2:]])
