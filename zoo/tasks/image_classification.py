"""Classifying images."""

from pathlib import Path

from zoo import images
from zoo.data.folders import files_in
from zoo.data.options import ReadOptions
from zoo.samples import Sample
from zoo.tasks.classification import Classifying


class ImageClassification(Classifying):
    name = "image-classification"
    data_layout = "a folder for each class, holding its images"

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        files = [file for file in files_in(path, images.SUFFIXES) if file.parent != path]
        return [Sample(file, file.relative_to(path).parts[0], str(file)) for file in files]
