"""Markdown: headings, paragraphs, lists, code and tables."""

from collections.abc import Iterable, Iterator

from zoo.formats.base import Format, Prediction, encode
from zoo.markdown import plain
from zoo.results.markdown import markdown_pieces


class Markdown(Format):
    name = "markdown"
    suffix = ".md"
    other_suffixes = (".markdown",)
    media_type = "text/markdown"
    caption = "Markdown"

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        for number, (_, document) in enumerate(predictions):
            if self.several or number:
                yield encode("\n---\n\n" * bool(number) + f"**{plain(document.source)}**\n\n")
            written = False
            for piece in filter(None, markdown_pieces(document.pages)):
                written = True
                yield encode(piece)
            if not written:  # A blank page has its file too.
                yield b"\n"
