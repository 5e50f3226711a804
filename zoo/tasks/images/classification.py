"""Classifying images."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from zoo.data.options import ReadOptions
from zoo.images import may_have_pages, open_pages
from zoo.models.examples import drawn_glyphs
from zoo.results import Classification, ClassifiedPages, Result
from zoo.samples import Sample
from zoo.tasks.classification import Classifying
from zoo.tasks.images import idx
from zoo.tasks.images.class_folders import SUFFIXES, read_class_folders


class ImageClassification(Classifying):
    """Draw one character, or upload any picture. Each model answers from its own classes."""

    name = "image-classification"
    title = "Handwriting"
    result_class = Classification
    suffixes = SUFFIXES
    paged = True
    example_folder = Path(__file__).parents[1] / "examples/glyphs"
    examples = staticmethod(drawn_glyphs)
    data_layout = "a folder for each class, holding its images or PDFs, or a folder of MNIST's idx files"
    datasets: ClassVar = {"mnist": idx.mnist_folder}

    def open(self, source: Any, colour: bool) -> Sequence[Callable[[], Any]]:
        # A derived task with a result of its own has no way to join pages.
        if may_have_pages(source) and issubclass(self.result_class, Classification):
            return open_pages(source, colour=colour)
        return super().open(source, colour)

    def finish(self, load: Any, result: Any) -> Any:
        if isinstance(result, Classification):
            result.page = getattr(load, "number", 1)
        return result

    def join(self, source: str, results: list[Any]) -> Result:
        if len(results) == 1:
            return super().join(source, results)
        first, *_ = pages = list(results)
        for page in pages:
            page.source = source
        return ClassifiedPages(first.label, first.confidence, first.scores, pages, source=source, page=first.page)

    def example_inputs(self, count: int, labels: Sequence[str]) -> list[Any]:
        drawable = labels and all(len(label) == 1 for label in labels)
        return [sample.input for sample in (drawn_glyphs(count, labels) if drawable else self.examples(count))]

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        if path.is_file():
            return idx.read_idx_pair(path, path.parent) if idx.IMAGES.fullmatch(path.name) else []
        if idx.idx_files(path):
            return idx.read_idx_folder(path, options.split)
        return read_class_folders(path, options.split)
