"""Labelled data as each task takes it: pages from any format, and lines from lists, names or pages."""

from pathlib import Path

from zoo.data.broken_images import without_broken
from zoo.data.label_file import UNREADABLE
from zoo.data.options import ReadOptions
from zoo.errors import ZooError
from zoo.samples import PageLabel, Sample
from zoo.tasks.pages.readers.label_lists import without_placeholders
from zoo.tasks.pages.readers.labelled_images import LabelledImages
from zoo.tasks.pages.readers.line_crops import cut_lines


def read_pages(path: Path, options: ReadOptions) -> list[Sample]:
    """A labelled line counts as a small page with no boxes."""
    found = LabelledImages(path, options)
    return found.pages() or [
        Sample(line.input, PageLabel(line.target, None), line.origin)
        for line in without_broken(found.listed_lines() or found.other_lines())
    ]


def read_lines(path: Path, options: ReadOptions) -> list[Sample]:
    found = LabelledImages(path, options)
    if lines := found.listed_lines():
        return without_broken(lines)
    pages = found.pages()
    if boxed := [page for page in pages if page.target.regions is not None]:
        return cut_lines(boxed)
    for page in pages:
        if len(page.target.text.strip().splitlines()) > 1:
            raise ZooError(f"{page.origin} has several lines and no boxes. The model 'ocr' takes such pages.")
    paired = [Sample(page.input, page.target.text.strip(), page.origin) for page in pages]
    return without_broken(without_placeholders(paired, [UNREADABLE]) or found.other_lines())
