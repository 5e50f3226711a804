"""PDF input: pages as a viewer shows them, rendered by PDFium."""

import io
import logging
import math
import threading
import weakref
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any

import cv2
import numpy as np
import pikepdf
import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.errors import ZooError
from zoo.images.limits import Resolution, check_page_count, check_size, source_name
from zoo.images.pixels import better_mix

POINTS_PER_INCH = 72
#: For pages that are not scans, and the most that a scan is rendered at.
DPI, MAX_DPI = 200, 400
MAX_RENDERED_PIXELS = 36_000_000
#: The longest page that PDF provides for, 200 inches, at `DPI`.
MAX_RENDERED_SIDE = 40_000
#: A page is rendered in grey, and at this size in colour to see whether that hid any writing.
PREVIEW_PIXELS = 400_000
PAGES_PER_OPENING = 24
#: PDFium must never run on two threads at once, even for separate documents.
PDFIUM = threading.RLock()


class PdfFile:
    """Stays open from page to page, since its fonts take longer to load than a page does to read."""

    def __init__(self, source: Any, uses: int = 1) -> None:
        """It is closed after so many uses, and now and then before, which frees all that PDFium has cached of it."""
        self.source, self._uses = source, uses
        self._held: list[Any] = []
        weakref.finalize(self, _close, self._held)

    @contextmanager
    def document(self) -> Iterator[Any]:
        """With PDFium's lock held."""
        name = source_name(self.source)
        with PDFIUM:
            try:
                if not self._held:
                    self._held.append(pdfium.PdfDocument(self.source if isinstance(self.source, bytes) else name))
                    self._held[0].init_forms()
                yield self._held[0]
            except FileNotFoundError:
                raise ZooError(f"Cannot read {name}: it is gone.") from None
            except pdfium.PdfiumError as error:
                locked = error.err_code == raw.FPDF_ERR_PASSWORD
                problem = "needs a password; save a copy without one" if locked else "is damaged or cut short"
                raise ZooError(f"The PDF {name} {problem}.") from None
            finally:
                self._uses -= 1
                if self._uses <= 0 or self._uses % PAGES_PER_OPENING == 0:
                    self.close()

    def close(self) -> None:
        _close(self._held)


def _close(held: list[Any]) -> None:
    with PDFIUM:
        while held:
            held.pop().close()


def opened_pdf(source: Any) -> AbstractContextManager[Any]:
    """PDFium's document of a path or bytes, with its lock held."""
    return PdfFile(source).document()


def page_units(source: Any) -> list[float]:
    """How many of each page's units make an inch. PDFium ignores /UserUnit, so pikepdf reads it."""
    with opened_pdf(source) as document:
        check_page_count(len(document), source)
        units = [float(POINTS_PER_INCH)] * len(document)
    file = io.BytesIO(source) if isinstance(source, bytes) else source
    with suppress(pikepdf.PikepdfError), pikepdf.open(file, inherit_page_attributes=False) as pdf:
        for number, page in zip(range(len(units)), pdf.pages, strict=False):
            with suppress(TypeError, ValueError):  # Not a number, which viewers ignore.
                if (factor := float(page.get("/UserUnit", 1))) > 0:
                    units[number] /= factor
    return units


def render_page(source: Any, number: int, units_per_inch: float, colour: bool) -> tuple[Array, Resolution]:
    with opened_pdf(source) as document:
        return whole_page(document[number], f"page {number + 1} of {source_name(source)}", units_per_inch, colour)


def whole_page(page: Any, name: str, units_per_inch: float, colour: bool) -> tuple[Array, Resolution]:
    check_area(page, name)
    objects = [found for found in page.get_objects() if found.type != raw.FPDF_PAGEOBJ_FORM]
    images = checked_images(page, name)
    scale = page_scale(page, images, len(objects) == 1, units_per_inch)
    pixels = legible(partial(render, page), scale, colour, _is_grey_scan(page, objects))
    check_damage(page, images, pixels, name, len(images) == len(objects))
    dpi = round(scale * units_per_inch, 1)
    return pixels, (dpi, dpi)


def check_area(page: Any, name: str) -> None:
    if min(page.get_size()) <= 0:
        raise ZooError(f"Cannot read {name}: it is cropped to nothing.")


def checked_images(page: Any, name: str) -> list[Any]:
    images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    for image in images:
        width, height = image.get_px_size()
        check_size(max(width, 1), max(height, 1), f"An image on {name}")
    return images


def check_damage(page: Any, images: list[Any], pixels: Array, name: str, only_images: bool) -> None:
    if damaged := [image for image in images if _is_damaged(image, pixels)]:
        if (only_images and damaged == images) or any(_is_scan(image, page) for image in damaged):
            raise ZooError(f"Cannot read {name}: its image is damaged.")
        logging.getLogger("zoo").warning("warning: an image on %s is damaged; the rest is read.", name)


def legible(draw: Callable[[float, bool], Array], scale: float, colour: bool, is_grey: bool = False) -> Array:
    """What `draw` gives, in colour or else in a grey that hides no writing."""
    pixels = draw(scale, colour)
    if not (colour or is_grey):
        preview = draw(scale * min(1, math.sqrt(PREVIEW_PIXELS / pixels.size)), True)
        if (mix := better_mix(preview)) is not None:
            return cv2.transform(draw(scale, True), mix[None])
    return pixels


def render(page: Any, scale: float, colour: bool, **options: Any) -> Array:
    bitmap = page.render(scale, grayscale=not colour, rev_byteorder=True, **options)
    pixels = np.array(bitmap.to_numpy())
    bitmap.close()
    return pixels if colour else pixels.reshape(pixels.shape[:2])


def page_scale(page: Any, images: list[Any], alone: bool, units_per_inch: float) -> float:
    """Pixels for each unit. A scan is rendered at its own resolution, so that nothing blurs it."""
    scale = DPI / units_per_inch
    # The finer of the two directions, since a fax has half as many rows to the inch as columns.
    if scans := [max(np.divide(image.get_px_size(), _sides(image))) for image in images if _is_scan(image, page)]:
        # With more on the page, the image may be a coarse background to fine print.
        scale = min(max(scans) if alone else max(scale, *scans), MAX_DPI / units_per_inch)
    size = [max(1.0, side) for side in page.get_size()]
    most = min(math.sqrt(MAX_RENDERED_PIXELS / math.prod(size)), MAX_RENDERED_SIDE / max(size))
    # The renderer rounds sizes up, so a hair too much would add a row.
    return float(min(scale, most) * (1 - 1e-6))


def _sides(image: Any) -> tuple[float, float]:
    """An image's width and height in the page's units, through any form objects that hold it."""
    matrix, holder = image.get_matrix(), image.container
    while holder:
        matrix, holder = matrix.multiply(holder.get_matrix()), holder.container
    return math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)


def _is_scan(image: Any, page: Any) -> bool:
    return bool(math.prod(_sides(image)) > math.prod(page.get_size()) / 2)


def _is_grey_scan(page: Any, objects: list[Any]) -> bool:
    if len(objects) != 1 or objects[0].type != raw.FPDF_PAGEOBJ_IMAGE or raw.FPDFPage_GetAnnotCount(page):
        return False
    return objects[0].get_metadata().colorspace in (raw.FPDF_COLORSPACE_DEVICEGRAY, raw.FPDF_COLORSPACE_CALGRAY)


def _is_damaged(image: Any, rendered: Array) -> bool:
    """PDFium draws nothing for an image that it cannot open, and part of one that breaks off, without a word."""
    metadata, filters = image.get_metadata(), image.get_filters()
    if not metadata.bits_per_pixel:
        return bool(metadata.width and metadata.height)
    try:
        if filters == ["FlateDecode"]:
            # Without the header and the checksum, which sound files get wrong.
            stream, size = zlib.decompressobj(-15), metadata.width * metadata.height * metadata.bits_per_pixel // 8
            return len(stream.decompress(bytes(image.get_data())[2:], max(size, 1))) < size and not stream.eof
        if filters[-1:] == ["DCTDecode"] and b"\xff\xd9" not in (jpeg := bytes(image.get_data(True)))[-1024:]:
            Image.open(io.BytesIO(jpeg[jpeg.find(b"\xff\xd8") :] + b"\0" * 64), formats=["JPEG"]).load()
        if filters[-1:] == ["JBIG2Decode"] and rendered.min() == rendered.max():  # Only decoding it again tells.
            image.get_bitmap().close()
    except (zlib.error, OSError, pdfium.PdfiumError):
        return True
    return False
