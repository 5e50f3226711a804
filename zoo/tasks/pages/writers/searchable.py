"""A searchable PDF: each page as it was, with invisible text on its ink."""

import io
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import numpy as np

from zoo.formats.base import Format, Prediction
from zoo.images import is_pdf
from zoo.results import Page


class SearchablePdf(Format):
    name = "pdf"
    suffix = ".pdf"
    media_type = "application/pdf"
    caption = "Searchable PDF"
    binary = True
    invalidates_signatures: ClassVar[bool] = False

    @classmethod
    def without_signatures(cls) -> type[Format]:
        return UnsignedPdf

    def check(self, source: Any) -> None:
        if is_pdf(source):
            from zoo.tasks.pages.writers.pdf_joining import open_original

            open_original(source, self.invalidates_signatures).close()

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        from zoo.tasks.pages.writers.pdf_joining import JoinedPdf

        joined = JoinedPdf(self.invalidates_signatures)
        for source, document in predictions:
            joined.add(source, document)
        if joined.output.pages:
            yield joined.finish()


class UnsignedPdf(SearchablePdf):
    """The same, of signed PDFs too, whose copies lose their signatures."""

    invalidates_signatures = True


def text_only_pdf(page: Page, size: float) -> bytes:
    """The invisible text alone, in the font /F1, for another program to lay over a scan. `size` is its longer side."""
    import pikepdf

    from zoo.tasks.pages.writers.text_layer import TextLayer, placed_words

    sides = np.array([page.width, page.height]) * size / max(page.width, page.height)
    with pikepdf.new() as pdf, io.BytesIO() as file:
        layer, sheet = TextLayer(pdf), pdf.add_blank_page()
        sheet.MediaBox = pikepdf.Array([0, 0, *sides.tolist()])
        font = sheet.add_resource(layer.font, pikepdf.Name.Font, pikepdf.Name.F1)
        sheet.Contents = pdf.make_stream(layer.content(font, placed_words(page, sides)))
        layer.finish()
        pdf.save(file)
        return file.getvalue()
