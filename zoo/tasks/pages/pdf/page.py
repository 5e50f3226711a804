"""One page of a PDF, read without OCR as far as that can be trusted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from zoo.arrays import Array
from zoo.images.pdf import POINTS_PER_INCH, opened_pdf, page_scale, page_units
from zoo.results import UNREAD, Line
from zoo.tasks.pages.layout import no_bounds
from zoo.tasks.pages.pdf.calls import address
from zoo.tasks.pages.pdf.characters import Characters, characters_of
from zoo.tasks.pages.pdf.graphics import graphics_of
from zoo.tasks.pages.pdf.lines import lines_of
from zoo.tasks.pages.pdf.objects import TEXT, bounds_of, objects_of, page_matrix
from zoo.tasks.pages.pdf.visibility import visible


@dataclass
class PdfPage:
    """Places are in the pixels that the page has when it is rendered."""

    width: int
    height: int
    dpi: float
    #: Its visible and sound text, in the order in which it is painted.
    lines: list[Line] = field(default_factory=list)
    rules: Array = field(default_factory=no_bounds)
    pictures: Array = field(default_factory=no_bounds)
    #: The bounds of what only OCR can read: images, outlined letters, and text that does not say what it is.
    regions: Array = field(default_factory=no_bounds)
    #: Which of the page's objects, counted as `objects_of` does, paint nothing but `lines`, and which nothing sound.
    trusted: Array = field(default_factory=lambda: np.zeros(0, int))


def pdf_pages(source: Any) -> Iterator[PdfPage]:
    for number, units_per_inch in enumerate(page_units(source)):
        with opened_pdf(source) as document:
            page = read_page(document[number], units_per_inch)
        yield page


def read_page(page: Any, units_per_inch: float) -> PdfPage:
    """`page` is PDFium's, and its lock is held."""
    points = POINTS_PER_INCH / units_per_inch
    size, matrix = np.array(page.get_size()) * points, page_matrix(page, points)
    objects = objects_of(page, matrix)
    zoom = page_scale(page, units_per_inch)
    width, height = np.ceil(np.array(page.get_size()) * zoom).astype(int).tolist()
    scale, graphics = zoom / points, graphics_of(objects, size)
    read = PdfPage(width, height, round(zoom * units_per_inch, 1))
    read.rules, read.pictures, read.regions = (
        graphics.rules * scale,
        graphics.pictures * scale,
        graphics.writing * scale,
    )
    if not (objects.kinds == TEXT).any():
        return read
    text_page = page.get_textpage()
    try:
        found = characters_of(address(text_page.raw), objects, matrix)
        found = found[visible(page, address(text_page.raw), found, objects, graphics.solid, matrix, size)]
    finally:
        text_page.close()
    garbage = _garbage(found)
    lines, members = lines_of(found, scale)
    sound = [not garbage[rows].any() for rows in members]
    read.lines = [line for line, is_sound in zip(lines, sound, strict=True) if is_sound]
    unsound = [(line.polygon, rows) for line, rows, is_sound in zip(lines, members, sound, strict=True) if not is_sound]
    read.regions = np.concatenate([read.regions, *(bounds_of(np.array([polygon])) for polygon, _ in unsound)])
    read.trusted = np.setdiff1d(found.owners, [owner for _, rows in unsound for owner in found.owners[rows]])
    return read


def _garbage(found: Characters) -> Array:
    """Characters whose lines are better read by OCR. A lone unknown sign, which OCR would not know either, is not."""
    unmapped = found.unmapped
    letters = np.array([chr(code).isalnum() for code in found.codes.tolist()], bool) if unmapped.any() else unmapped
    touching = (
        (found.spaces[1:] == 0)
        & (found.fonts[1:] == found.fonts[:-1])
        & (letters | unmapped)[1:]
        & (letters | unmapped)[:-1]
    )
    garbage: Array = unmapped & (np.append(touching, False) | np.append(False, touching))
    garbage |= unmapped & (np.bincount(found.fonts, garbage)[found.fonts] > 8)
    found.codes[unmapped & ~garbage] = ord(UNREAD)
    return garbage
