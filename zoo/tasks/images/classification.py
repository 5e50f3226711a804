"""Classifying images."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, ClassVar

from zoo.data.options import ReadOptions
from zoo.models.examples import drawn_glyphs
from zoo.results import Classification
from zoo.samples import Sample
from zoo.tasks.classification import Classifying
from zoo.tasks.images import idx
from zoo.tasks.images.class_folders import read_class_folders


class ImageClassification(Classifying):
    """Draw one character, or upload any picture. Each model answers from its own classes."""

    name = "image-classification"
    title = "Handwriting"
    result_class = Classification
    example_folder = Path(__file__).parents[1] / "examples/glyphs"
    examples = staticmethod(drawn_glyphs)
    data_layout = "a folder for each class, holding its images, or a folder of MNIST's idx files"
    datasets: ClassVar = {"mnist": idx.mnist_folder}

    def example_inputs(self, count: int, labels: Sequence[str]) -> list[Any]:
        drawable = labels and all(len(label) == 1 for label in labels)
        return [sample.input for sample in (drawn_glyphs(count, labels) if drawable else self.examples(count))]

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        if path.is_file():
            return idx.read_idx_pair(path, path.parent) if idx.IMAGES.fullmatch(path.name) else []
        if idx.idx_files(path):
            return idx.read_idx_folder(path, options.split)
        return read_class_folders(path, options.split)
