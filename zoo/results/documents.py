"""All the pages of one input."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from zoo.errors import ZooError
from zoo.results.base import UNREAD, Result, counted, unread_warning
from zoo.results.flow import passages
from zoo.results.lines import Line
from zoo.results.markdown import markdown_pieces
from zoo.results.pages import Page
from zoo.results.tables import Table

CONTENT = re.compile(r"[^\s\ufeff]")


@dataclass
class Document(Result):
    """All that was read of one input."""

    pages: Sequence[Page]

    @property
    def lines(self) -> list[Line]:
        return [line for page in self.pages for line in page.lines]

    @property
    def text(self) -> str:
        return "".join(self.text_pieces())

    @property
    def markdown(self) -> str:
        """Without running heads and page numbers. What runs over columns or pages is joined."""
        return "".join(markdown_pieces(self.pages))

    @property
    def tables(self) -> list[Table]:
        """One that runs over pages is one."""
        return [passage.table for passage in passages(self.pages) if passage.table]

    @classmethod
    def from_json(cls, text: str | bytes) -> list["Document"]:
        """Each input's result, from what `--format json` wrote. Only the text of `lines` needs correcting there."""
        documents: list[list[Page]] = []
        for page in _pages(text if isinstance(text, str) else text.decode(errors="surrogateescape")):
            if not (documents and documents[-1][-1].source == page.source and documents[-1][-1].page < page.page):
                documents.append([])
            documents[-1].append(page)
        return [cls(pages, source=pages[0].source) for pages in documents]

    def text_pieces(self) -> Iterator[str]:
        return ("\n\n" * bool(number) + page.text for number, page in enumerate(self.pages))

    def csv_rows(self) -> list[dict[str, Any]]:
        return [row for page in self.pages for row in page.csv_rows()]

    def by_page(self) -> Sequence[Page]:
        return self.pages

    def part_counts(self) -> list[str]:
        return [counted(len(self.pages), "page"), counted(len(self.lines), "line")]

    def warning(self) -> str:
        counts = [(len(page.unread), sum(UNREAD in line.text for line in page.lines)) for page in self.pages]
        return unread_warning(sum(unread for unread, _ in counts), sum(partly for _, partly in counts))

    def __str__(self) -> str:
        return self.text


def _pages(text: str) -> Iterator[Page]:
    """An object a line, or as an editor may leave them: indented, or in a list."""
    decoder, end = json.JSONDecoder(), 0
    while found := CONTENT.search(text, end):
        try:
            value, end = decoder.raw_decode(text, found.start())
            yield from map(Page.from_fields, value if isinstance(value, list) else [value])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            number = text.count("\n", 0, found.start()) + 1
            problem = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise ZooError(f"Line {number} is not a page as `--format json` writes it: {problem}.") from None
