"""Finding a page's blocks, tables and reading order."""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from zoo.arrays import Array
from zoo.data.options import ReadOptions
from zoo.drawing import draw_blocks
from zoo.models.examples import WORDS
from zoo.results import Page
from zoo.samples import Sample, TablesLabel
from zoo.tasks.pages.layout import Layout, LayoutBlock, LayoutCell, PageContent, PageWord, around
from zoo.tasks.pages.layout_scores import layout_scores
from zoo.tasks.pages.ocr import PageReading
from zoo.tasks.pages.readers.corrected_pages import read_corrected_pages
from zoo.tasks.pages.readers.table_sets import read_tables


class LayoutAnalysis(PageReading):
    """Find a page's headings, paragraphs and tables, and their order.

    A file gives a `Document`, as it does in OCR. A `PageContent`, which is what a pipeline hands on, gives a `Layout`.
    """

    name = "layout"
    title = "Layout"
    data_layout = "the JSON that ocr writes, with its blocks corrected, and the pages that it was read from"
    formats = tuple(kind for kind in PageReading.formats if not kind.index_file)  # It does not train on line labels.
    evaluation_size = 100

    def open(self, source: Any, colour: bool) -> Sequence[Any]:
        return [lambda: source] if isinstance(source, PageContent) else super().open(source, colour)

    def finish(self, load: Any, result: Any) -> Any:
        return result if isinstance(result, Layout) else super().finish(load, result)

    def join(self, source: str, results: Sequence[Any]) -> Any:
        return results[0] if isinstance(results[0], Layout) else super().join(source, results)

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        return read_tables(path, options) or read_corrected_pages(path)

    @staticmethod
    def examples(count: int) -> list[Sample]:
        return [_example(2 + index % 3, 2 + index % 4) for index in range(count)]

    def example_inputs(self, count: int, labels: Sequence[str]) -> list[Any]:
        return [sample.input for sample in PageReading.examples(count)]

    def metrics(self, targets: Sequence[Any], results: Sequence[Any]) -> dict[str, float]:
        if isinstance(targets[0], TablesLabel):
            return super().metrics(targets, results)
        return layout_scores(targets, [result.blocks for result in results])

    def score(self, metrics: dict[str, float]) -> float:
        return mean(metrics.values())

    def draw_page(self, image: Array, result: Page) -> Array:
        return draw_blocks(image, result.all_blocks)


def _example(columns: int, rows: int) -> Sample:
    """A heading over a table."""
    places = [(row, column) for row in range(rows) for column in range(columns)]
    corners = [(20, 20), *((20 + 120 * column, 70 + 30 * row) for row, column in places)]
    words = [PageWord((x, y, x + 60, y + 20), WORDS[line % len(WORDS)], line) for line, (x, y) in enumerate(corners)]
    cells = [LayoutCell(*place, 1, 1, [[word]]) for word, place in enumerate(places, 1)]
    bounds = around(np.array([word.bounds for word in words[1:]]))
    table = LayoutBlock("table", bounds, [cell.lines[0] for cell in cells], cells=cells)
    return Sample(PageContent(520, 240, words), [LayoutBlock("heading", words[0].bounds, [[0]], 1), table])
