"""A searchable PDF: each page as it was, with invisible text on its ink."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from zoo.formats.base import Format, Prediction
from zoo.images import is_pdf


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
