"""Reading whole pages."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from zoo.arrays import Array
from zoo.data.label_file import LABEL_FILE
from zoo.data.options import ReadOptions
from zoo.data.spools import Spool
from zoo.drawing import draw_lines
from zoo.formats import Format
from zoo.images import PageLoader
from zoo.results import Document, Page
from zoo.samples import Sample, TablesLabel
from zoo.tasks.pages.linking import linked
from zoo.tasks.pages.metrics import character_error_rate, word_scores
from zoo.tasks.pages.paged import PagedTask, scaled_polygon
from zoo.tasks.pages.readers.page_sets import read_pages
from zoo.tasks.pages.readers.table_sets import read_tables
from zoo.tasks.pages.table_score import table_scores
from zoo.tasks.pages.writers.hocr import Hocr
from zoo.tasks.pages.writers.markdown import Markdown
from zoo.tasks.pages.writers.paddle import PaddlePages
from zoo.tasks.pages.writers.searchable import SearchablePdf
from zoo.tasks.pages.writers.workbook import Workbook


class PageReading(PagedTask):
    """Read a scan, photo, screenshot or PDF."""

    name = "ocr"
    title = "Pages"
    result_class = Document
    formats: ClassVar[tuple[type[Format], ...]] = (Markdown, Workbook, Hocr, SearchablePdf, PaddlePages)
    data_layout = f"images with their text in NAME.gt.txt, or {LABEL_FILE} with their boxes"
    evaluation_size = 30

    def finish(self, load: PageLoader, result: Page) -> Page:
        page: Page = super().finish(load, result)
        page.dpi = load.dpi
        return page

    def scaled(self, result: Page, factors: Array) -> Page:
        page = result.moved(lambda polygon: scaled_polygon(polygon, factors))
        return replace(page, width=round(result.width * factors[0]), height=round(result.height * factors[1]))

    def join(self, source: str, results: Sequence[Page]) -> Document:
        pages = (replace(page, source=source) for page in linked(results))
        return Document(Spool(pages) if isinstance(results, Spool) else list(pages), source=source)

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        return read_tables(path, options) or read_pages(path, options)

    def metrics(self, targets: Sequence[Any], results: Sequence[Document]) -> dict[str, float]:
        if isinstance(targets[0], TablesLabel):
            return table_scores([label.tables for label in targets], [document.tables for document in results])
        truths, texts = [label.text for label in targets], [document.text for document in results]
        return {**word_scores(truths, texts), "cer": character_error_rate(truths, texts)}

    def draw_page(self, image: Array, result: Page) -> Array:
        return draw_lines(image, result.all_lines)
