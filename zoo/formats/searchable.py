"""A searchable PDF: each page as it was, with invisible text over its ink."""

import ctypes
import io
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import numpy as np

from zoo.arrays import Array
from zoo.formats.base import Format, Prediction
from zoo.images import is_pdf
from zoo.results import Page

if TYPE_CHECKING:
    from zoo.formats.text_layer import TextLayer


class SearchablePdf(Format):
    name = "pdf"
    suffix = ".pdf"
    tasks = ("ocr",)
    binary = True

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        import pypdfium2 as pdfium

        from zoo.formats.pdf_pages import PDFIUM, opened_pdf
        from zoo.formats.scan_pages import scan_as_pdf
        from zoo.formats.text_layer import TextLayer

        done = list(predictions)  # Before the lock, which the threads that predict also take.
        if not done:
            return
        with PDFIUM, ExitStack() as stack:
            if is_pdf(done[0][0]):  # Added to in place, so that it keeps its bookmarks, links and forms.
                output, rest = stack.enter_context(opened_pdf(done[0][0])), done[1:]
            else:
                output, rest = pdfium.PdfDocument.new(), done
                stack.callback(output.close)
            for source, document in rest:
                scans = (scan_as_pdf(source, number) for number in range(len(document.pages)))
                for part in [source] if is_pdf(source) else scans:
                    with opened_pdf(part) as pages:
                        output.import_pages(pages)
            results = [page for _, document in done for page in document.pages]
            layer = TextLayer(output, {character for page in results for character in page.text})
            stack.callback(layer.close)
            for number, result in enumerate(results):
                _add_text(output[number], result, layer)
            file = io.BytesIO()
            output.save(file)
        yield file.getvalue()


def _add_text(page: Any, result: Page, layer: "TextLayer") -> None:
    to_points, present = _pixels_to_points(page, result), page.get_textpage()
    for word in (word for line in result.lines for word in line.words):
        corners = np.array(word.polygon) @ to_points[:2] + to_points[2]
        middle = (corners + corners.mean(axis=0)) / 2
        if not present.get_text_bounded(*middle.min(axis=0), *middle.max(axis=0)).strip():
            layer.add(page, word, corners)
    page.gen_content()
    page.close()


def _pixels_to_points(page: Any, result: Page) -> Array:
    """Where a step along x, a step along y and the origin land. A page may be turned or cropped."""
    from pypdfium2 import raw

    def landing(x: int, y: int) -> Array:
        across, up = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, result.width, result.height, 0, x, y, across, up)
        return np.array([across.value, up.value])

    origin = landing(0, 0)
    steps = (landing(result.width, 0) - origin) / result.width, (landing(0, result.height) - origin) / result.height
    return np.array([*steps, origin])
