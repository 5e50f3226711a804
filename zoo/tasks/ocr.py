"""Reading whole pages."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from zoo.arrays import Array
from zoo.data.label_lists import LABEL_FILE
from zoo.data.options import ReadOptions
from zoo.data.page_sets import read_pages
from zoo.images import SUFFIXES, ImageSource, open_pages
from zoo.results import Document, Page
from zoo.samples import PageLabel, Sample
from zoo.tasks.base import Task
from zoo.tasks.text_scores import character_error_rate, word_scores


class PageReading(Task):
    name = "ocr"
    suffixes = SUFFIXES | {".pdf"}
    data_layout = f"images with their text in NAME.gt.txt, or {LABEL_FILE} with their boxes"
    evaluation_size = 30

    def open(self, source: ImageSource, colour: bool) -> Sequence[Callable[[], Array]]:
        return open_pages(source, colour=colour)

    def join(self, source: str, results: list[Page]) -> Document:
        for number, page in enumerate(results, 1):
            page.source, page.page = source, number
        return Document(results, source=source)

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        return read_pages(path, options)

    def metrics(self, targets: Sequence[PageLabel], results: Sequence[Document]) -> dict[str, float]:
        truths, texts = [label.text for label in targets], [document.text for document in results]
        return {**word_scores(truths, texts), "cer": character_error_rate(truths, texts)}

    def draw(self, source: ImageSource, result: Document) -> list[Array]:
        return list(self.pictures(source, result))

    def pictures(self, source: ImageSource, result: Document) -> Iterator[Array]:
        from zoo.drawing import draw_lines

        for load, page in zip(self.open(source, True), result.pages, strict=False):
            yield draw_lines(load(), page.all_lines)
