"""PDF input: pages as a viewer shows them, rendered by PDFium."""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import pypdfium2 as pdfium

from zoo.arrays import Array
from zoo.errors import ZooError
from zoo.images import check_size, source_name

POINTS_PER_INCH = 72
#: For pages that are not scans, and the most that a scan is rendered at.
DPI, MAX_DPI = 200, 400
MAX_RENDERED_PIXELS = 36_000_000
#: PDFium must never run on two threads at once, even for separate documents.
PDFIUM = threading.RLock()


@contextmanager
def opened_pdf(source: Any) -> Iterator[Any]:
    """The document, with PDFium's lock held. Closing it frees all that PDFium has cached of it."""
    with PDFIUM:
        try:
            document = pdfium.PdfDocument(source if isinstance(source, bytes) else os.fspath(source))
            try:
                yield document
            finally:
                document.close()
        except FileNotFoundError:
            raise ZooError(f"Cannot read {source_name(source)}: it is gone.") from None
        except pdfium.PdfiumError as error:
            locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
            problem = "needs a password; save a copy without one" if locked else "is damaged or cut short"
            raise ZooError(f"The PDF {source_name(source)} {problem}.") from None


def count_pages(source: Any) -> int:
    with opened_pdf(source) as document:
        return len(document)


def render_page(source: Any, number: int, colour: bool) -> Array:
    with opened_pdf(source) as document:
        document.init_forms()
        page = document[number]
        scale = _scale(page, f"An image on page {number + 1} of {source_name(source)}")
        bitmap = page.render(scale, grayscale=not colour, rev_byteorder=True)
        pixels = np.array(bitmap.to_numpy())
        bitmap.close()
    return pixels if colour else pixels.reshape(pixels.shape[:2])


def _scale(page: Any, name: str) -> float:
    """Pixels for each point. A scan is rendered at its own resolution, so that nothing blurs it."""
    area = max(1.0, math.prod(page.get_size()))
    objects = list(page.get_objects())
    scans = []
    for image in (found for found in objects if found.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE):
        width, height = image.get_px_size()
        check_size(max(width, 1), max(height, 1), name)
        left, bottom, right, top = image.get_bounds()
        if image.level == 0 and (covered := (right - left) * (top - bottom)) > area / 2:
            scans.append(math.sqrt(width * height / covered))
    scale = DPI / POINTS_PER_INCH
    if scans:  # With more on the page, the image may be a coarse background to fine print.
        scale = min(max(scans) if len(objects) == 1 else max(scale, *scans), MAX_DPI / POINTS_PER_INCH)
    # The renderer rounds sizes up, so a hair too much would add a row.
    return min(scale, math.sqrt(MAX_RENDERED_PIXELS / area)) * (1 - 1e-6)
