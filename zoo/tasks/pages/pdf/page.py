"""One page of a PDF, read without OCR as far as that can be trusted."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images import source_name
from zoo.images.pdf import POINTS_PER_INCH, PdfFile, check_area, checked_images, page_scale, page_units
from zoo.results import Line
from zoo.tasks.pages.layout import no_bounds
from zoo.tasks.pages.pdf.calls import address, returned
from zoo.tasks.pages.pdf.characters import Characters, characters_of
from zoo.tasks.pages.pdf.graphics import graphics_of
from zoo.tasks.pages.pdf.lines import lines_of
from zoo.tasks.pages.pdf.objects import IMAGE, TEXT, Objects, bounds_of, objects_of, page_matrix, show
from zoo.tasks.pages.pdf.soundness import odd, unmapped_text
from zoo.tasks.pages.pdf.visibility import LEAST_SIZE, UNPAINTED, patterned, visible

#: What an object of the page is, as text: none that counts, trusted, unseen, without characters, or with odd ones.
OTHER, SOUND, HIDDEN, GARBAGE, ODD = range(5)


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
    #: Visible text that counts only if OCR reads much the same.
    odd_lines: list[Line] = field(default_factory=list)
    #: The text objects of which only a part shows.
    covered: Array = field(default_factory=lambda: np.zeros(0, int))
    #: The objects that are drawn and are no writing.
    plain: Array = field(default_factory=lambda: np.zeros(0, int))
    #: The finest detail in `regions`, in pixels to the point.
    detail: float = np.inf
    #: Pixels to the point, and its width and height in points.
    scale: float = 1
    size: Array = field(default_factory=lambda: np.ones(2))


def pdf_pages(source: Any) -> Iterator[PdfPage]:
    """Of a file whose Unicode maps are known to be right."""
    file = PdfFile(source, len(units := page_units(source)))
    for number, units_per_inch in enumerate(units):
        with file.document() as document:
            read = read_page(page := document[number], f"page {number + 1} of {source_name(source)}", units_per_inch)
            page.close()
        read.lines += read.odd_lines
        yield read


def read_page(page: Any, name: str, units_per_inch: float) -> PdfPage:
    """`page` is PDFium's, and its lock is held."""
    check_area(page, name)
    points = POINTS_PER_INCH / units_per_inch
    size, matrix = np.array(page.get_size()) * points, page_matrix(page, points)
    objects = objects_of(page, matrix)
    images = checked_images(page, name) if (objects.kinds == IMAGE).any() else []
    zoom = page_scale(page, images, False, units_per_inch)
    width, height = np.ceil(np.array(page.get_size()) * zoom).astype(int).tolist()
    scale, graphics = zoom / points, graphics_of(objects, size, patterned(page, objects, size))
    verdicts, dpi = np.full(len(objects.kinds), OTHER), round(zoom * units_per_inch, 1)
    read = PdfPage(width, height, dpi, objects, images, verdicts, graphics.rules * scale, graphics.pictures * scale)
    read.regions, read.scale, read.size = graphics.writing * scale, scale, size
    read.plain = graphics.plain
    texts = np.flatnonzero(objects.kinds == TEXT)
    unpainted = np.isin(modes := returned("FPDFTextObj_GetTextRenderMode", objects.handles[texts].tolist()), UNPAINTED)
    verdicts[texts[modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE]] = HIDDEN
    verdicts[texts[modes == raw.FPDF_TEXTRENDERMODE_CLIP]] = GARBAGE  # It shapes what is drawn, so it must stay.
    if unpainted.all():
        return read
    painted = texts[~unpainted]
    found, seen = _seen_characters(page, texts, objects, graphics.solid, matrix, size)
    hidden = np.intersect1d(found.owners[~seen & (found.sizes >= LEAST_SIZE)], painted)
    if len(hidden) and len(rest := np.setdiff1d(painted, hidden)):
        # PDFium drops a character that lies on the same one, so a correction loses some to the text that it covers.
        again, also_seen = _seen_characters(page, rest, objects, graphics.solid, matrix, size)
        silent = np.setdiff1d(rest, again.owners)
        found = found[seen & np.isin(found.owners, hidden)].joined(again[also_seen])
    else:
        silent, found = np.setdiff1d(painted, found.owners), found[seen]
    verdicts[hidden], verdicts[found.owners] = HIDDEN, SOUND
    read.covered = hidden[verdicts[hidden] == SOUND]
    garbage, doubted, unsound = unmapped_text(found), odd(found), []
    for line, rows in zip(*lines_of(found, graphics.rules, scale), strict=True):
        if garbage[rows].any() or 2 * doubted[rows].sum() > len(rows):
            verdicts[found.owners[rows]] = GARBAGE if garbage[rows].any() else ODD
            read.odd_lines += [line] * (not garbage[rows].any())
            unsound.append(bounds_of(np.array([line.polygon])))
        else:
            read.lines.append(line)
    # Letters filled with a gradient or a picture are drawn through a mask, where their unpainted text lies.
    unsound.append(
        objects.bounds[texts[(modes == raw.FPDF_TEXTRENDERMODE_CLIP) | (objects.opacities[texts] == 0)]] * scale
    )
    read.regions = np.concatenate([read.regions, *unsound, _unexplained(objects.bounds[silent] * scale, read)])
    read.detail = graphics.detail if len(read.regions) == len(graphics.writing) else np.inf
    return read


def _seen_characters(
    page: Any, texts: Array, objects: Objects, solid: Array, matrix: Array, size: Array
) -> tuple[Characters, Array]:
    """The characters of these text objects, and a mask of those that show."""
    others = np.delete(objects.handles, texts)[np.delete(objects.kinds, texts) == TEXT]
    show(others, False)
    with closing(page.get_textpage()) as text_page:
        show(others, True)
        found = characters_of(address(text_page.raw), objects, matrix)
        return found, visible(page, address(text_page.raw), found, objects, solid, matrix, size)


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
