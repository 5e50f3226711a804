"""The pages of an input, for a pipeline that takes a PDF's own text as well as pixels."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from zoo.errors import ZooError
from zoo.images import ImageSource, PageLoader, Resolution, is_pdf, open_pages, source_name
from zoo.results import Line
from zoo.tasks.pages.inputs import PageInput

PAGE_RANGE = re.compile(r"(\d{1,9})?\s*(?:([-–])\s*(\d{1,9})?)?")


@dataclass
class PdfLoader:
    """As a `PageLoader`, for a page with its own text."""

    number: int
    load: Callable[[], tuple[PageInput, Resolution]]
    seen: dict[bytes, list[Line]]
    dpi: Resolution | None = None
    stretch: tuple[float, float] = (1, 1)

    def __call__(self) -> PageInput:
        page, self.dpi = self.load()
        page.seen = self.seen
        return page


def open_inputs(
    source: ImageSource, *, colour: bool, pages: str | None = None, pdf_text: bool = True
) -> list[PageLoader | PdfLoader]:
    """A function for each chosen page, which gives its pixels or, with `pdf_text`, a PDF's `PageInput`."""
    if not (pdf_text and is_pdf(source)):
        loaders = open_pages(source, colour=colour)
        return [loaders[number - 1] for number in _chosen(pages, len(loaders), source)]
    from zoo.images.pdf import PdfFile, page_units
    from zoo.tasks.pages.pdf.loading import load_page

    numbers = _chosen(pages, len(units := page_units(source)), source)
    file, seen = PdfFile(source, len(numbers)), dict[bytes, list[Line]]()
    return [
        PdfLoader(number, partial(load_page, file, number - 1, units[number - 1], colour), seen) for number in numbers
    ]


def page_ranges(pages: str) -> list[tuple[int, int | None]]:
    """The first and last page of each part of a choice such as "3-5,9,12-"."""
    ranges = []
    for part in re.split("[,，]", pages):
        found = PAGE_RANGE.fullmatch(part.strip())
        first, dash, last = found.groups() if found else (None, None, None)
        start, end = int(first or 1), int(last) if last else None if dash else int(first or 0)
        if not (first or last) or start < 1 or (end is not None and end < start):
            raise ValueError(f"'{part.strip()}' is no page or range of pages. They count from 1, as in 3-5,9,12-")
        ranges.append((start, end))
    return ranges


def _chosen(pages: str | None, count: int, source: ImageSource) -> list[int]:
    """In the file's order. A range may run past its end, but must begin within it."""
    ranges = page_ranges(pages or "1-")
    if pages and (beyond := [start for start, _ in ranges if start > count]):
        raise ZooError(f"{source_name(source)} has no page {beyond[0]}: its last is {count}.")
    return sorted({number for start, end in ranges for number in range(start, min(end or count, count) + 1)})
