"""One page of a PDF, read without OCR as far as that can be trusted."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images import source_name
from zoo.images.pdf import POINTS_PER_INCH, PdfFile, checked_images, page_scale, page_units
from zoo.results import UNREAD, Line
from zoo.tasks.pages.layout import no_bounds
from zoo.tasks.pages.pdf.calls import address, returned
from zoo.tasks.pages.pdf.characters import Characters, characters_of
from zoo.tasks.pages.pdf.graphics import graphics_of
from zoo.tasks.pages.pdf.lines import lines_of
from zoo.tasks.pages.pdf.objects import IMAGE, TEXT, Objects, bounds_of, objects_of, page_matrix
from zoo.tasks.pages.pdf.visibility import LEAST_SIZE, UNPAINTED, visible

#: What an object of the page is, as text: none that counts, trusted, unseen, or seen and not what it says.
OTHER, SOUND, HIDDEN, GARBAGE = range(4)
#: No unknown glyph of a font is a mere sign once it has more than this many inside words.
GARBAGE_FONT = 8


@dataclass
class PdfPage:
    """Places are in the pixels that the page has when it is rendered."""

    width: int
    height: int
    dpi: float
    #: They are PDFium's, and last only as long as its page.
    objects: Objects
    images: list[Any]
    verdicts: Array
    rules: Array
    pictures: Array
    #: The bounds of what only OCR can read: images, outlined letters, and text that does not say what it is.
    regions: Array = field(default_factory=no_bounds)
    #: Its visible and sound text, in the order in which it is painted.
    lines: list[Line] = field(default_factory=list)
    #: Pixels to the point, and its width and height in points.
    scale: float = 1
    size: Array = field(default_factory=lambda: np.ones(2))


def pdf_pages(source: Any) -> Iterator[PdfPage]:
    file = PdfFile(source, len(units := page_units(source)))
    for number, units_per_inch in enumerate(units):
        with file.document() as document:
            read = read_page(page := document[number], f"page {number + 1} of {source_name(source)}", units_per_inch)
            page.close()
        yield read


def read_page(page: Any, name: str, units_per_inch: float) -> PdfPage:
    """`page` is PDFium's, and its lock is held."""
    points = POINTS_PER_INCH / units_per_inch
    size, matrix = np.array(page.get_size()) * points, page_matrix(page, points)
    objects = objects_of(page, matrix)
    images = checked_images(page, name) if (objects.kinds == IMAGE).any() else []
    zoom = page_scale(page, images, False, units_per_inch)
    width, height = np.ceil(np.array(page.get_size()) * zoom).astype(int).tolist()
    scale, graphics = zoom / points, graphics_of(objects, size)
    verdicts, dpi = np.full(len(objects.kinds), OTHER), round(zoom * units_per_inch, 1)
    read = PdfPage(width, height, dpi, objects, images, verdicts, graphics.rules * scale, graphics.pictures * scale)
    read.regions, read.scale, read.size = graphics.writing * scale, scale, size
    texts = np.flatnonzero(objects.kinds == TEXT)
    unpainted = np.isin(modes := returned("FPDFTextObj_GetTextRenderMode", objects.handles[texts].tolist()), UNPAINTED)
    verdicts[texts[modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE]] = HIDDEN
    if unpainted.all():
        return read
    text_page = page.get_textpage()
    try:
        found = characters_of(address(text_page.raw), objects, matrix)
        seen = visible(page, address(text_page.raw), found, objects, graphics.solid, matrix, size)
    finally:
        text_page.close()
    silent = np.setdiff1d(texts[~unpainted], found.owners)
    verdicts[np.intersect1d(found.owners[found.sizes >= LEAST_SIZE], texts[~unpainted])] = HIDDEN
    garbage = _garbage(found := found[seen])
    verdicts[found.owners] = SOUND
    unsound = []
    for line, rows in zip(*lines_of(found, scale), strict=True):
        if garbage[rows].any():
            verdicts[found.owners[rows]] = GARBAGE
            unsound.append(bounds_of(np.array([line.polygon])))
        else:
            read.lines.append(line)
    read.regions = np.concatenate([read.regions, *unsound, _unexplained(objects.bounds[silent] * scale, read)])
    return read


def _unexplained(bounds: Array, page: PdfPage) -> Array:
    """Of text objects that gave no characters, those that are neither blank nor a second printing of a line."""
    bounds = bounds[((bounds[:, 2:] - bounds[:, :2]) > (8 * page.scale, 3 * page.scale)).all(axis=1)]
    if not (len(bounds) and page.lines):
        return bounds
    known, middles = bounds_of(np.array([line.polygon for line in page.lines])), (bounds[:, :2] + bounds[:, 2:]) / 2
    alone: Array = bounds[
        [not ((known[:, :2] < middle) & (known[:, 2:] > middle)).all(axis=1).any() for middle in middles]
    ]
    return alone


def _garbage(found: Characters) -> Array:
    """Characters whose lines are better read by OCR. A lone unknown sign, which OCR would not know either, is not."""
    unmapped, codes = found.unmapped, found.codes
    if not unmapped.any():
        return unmapped
    letters = unmapped | np.array([chr(code).isalnum() for code in np.where(unmapped, 0, codes).tolist()])
    touching = (found.spaces[1:] == 0) & (found.fonts[1:] == found.fonts[:-1]) & letters[1:] & letters[:-1]
    touching &= codes[1:] != codes[:-1]
    garbage: Array = unmapped & (np.append(touching, False) | np.append(False, touching))
    garbage |= unmapped & (np.bincount(found.fonts, garbage)[found.fonts] > GARBAGE_FONT)
    drops = np.abs(np.diff(found.origins[:, 1], prepend=-np.inf, append=np.inf)) > 0.6 * np.append(found.sizes, 0)
    opens_line = drops[:-1] & ~drops[1:]
    for font in np.unique(found.fonts[unmapped]):
        members = found.fonts == font
        is_bullet = opens_line[members].all() and np.ptp(codes[members]) == 0 and members.sum() > 1
        codes[members & unmapped] = ord("•" if is_bullet else UNREAD)
    return garbage
