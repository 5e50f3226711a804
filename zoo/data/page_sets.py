"""Labelled pages: boxes from a label file, and text in reading order from NAME.gt.txt beside an image."""

from pathlib import Path

from zoo import images
from zoo.data.folders import files_in
from zoo.data.label_lists import LABEL_FILE, read_box_labels
from zoo.data.options import ReadOptions
from zoo.data.text_files import read_text
from zoo.samples import PageLabel, Sample


def read_pages(path: Path, options: ReadOptions) -> list[Sample]:
    label_file = path / LABEL_FILE if path.is_dir() else path
    samples = {sample.input: sample for sample in read_box_labels(label_file, options)} if label_file.exists() else {}
    for image in files_in(path, images.SUFFIXES) if path.is_dir() else list(samples):
        if (truth := image.with_suffix(".gt.txt")).is_file():
            sample = samples.setdefault(image, Sample(image, PageLabel("", None), str(truth)))
            sample.target.text = read_text(truth, options.encoding)
    return list(samples.values())
