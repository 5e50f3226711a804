"""Classifying images."""

from pathlib import Path
from typing import ClassVar

from zoo.data.options import ReadOptions
from zoo.samples import Sample
from zoo.tasks.classification import Classifying
from zoo.tasks.images import idx
from zoo.tasks.images.class_folders import read_class_folders


class ImageClassification(Classifying):
    name = "image-classification"
    data_layout = "a folder for each class, holding its images, or a folder of MNIST's idx files"
    datasets: ClassVar = {"mnist": idx.mnist_folder}

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        if path.is_file():
            return idx.read_idx_pair(path, path.parent) if idx.IMAGES.fullmatch(path.name) else []
        if idx.idx_files(path):
            return idx.read_idx_folder(path, options.split)
        return read_class_folders(path, options.split)
