"""PaddleOCR's label files: an image's path, a tab, then its text or a JSON list of its boxes."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from zoo.data.folders import find_image
from zoo.data.options import ReadOptions
from zoo.data.text_files import numbered_lines
from zoo.errors import ZooError
from zoo.results import polygon_of
from zoo.samples import PageLabel, Region, Sample

LABEL_FILE = "labels.txt"
UNREADABLE = "###"


def read_line_labels(path: Path, options: ReadOptions) -> list[Sample]:
    return [Sample(image, label.strip(), place) for image, label, place in _rows(path, options)]


def read_box_labels(path: Path, options: ReadOptions) -> list[Sample]:
    samples = []
    for image, label, place in _rows(path, options):
        try:
            regions = [_region(box["points"], box["transcription"]) for box in json.loads(label)]
        except (ValueError, KeyError, TypeError):
            raise ZooError(f'{place}: expected a JSON list of {{"transcription": ..., "points": ...}}.') from None
        text = "\n".join(region.text for region in regions if not region.ignore)
        samples.append(Sample(image, PageLabel(text, regions), place))
    return samples


def label_row(image: str, target: str | PageLabel) -> str:
    if isinstance(target, str):
        return f"{image}\t{target}\n"
    boxes = [
        {"transcription": UNREADABLE if region.ignore else region.text, "points": polygon_of(region.polygon)}
        for region in target.regions or []
    ]
    return f"{image}\t{json.dumps(boxes, ensure_ascii=False)}\n"


def _region(points: list[list[float]], text: str) -> Region:
    polygon = np.array(points, np.float32)
    if polygon.ndim != 2 or polygon.shape[1] != 2 or len(polygon) < 3 or not np.isfinite(polygon).all():
        raise ValueError("not a polygon")
    return Region(polygon, str(text), text == UNREADABLE)


def _rows(path: Path, options: ReadOptions) -> Iterator[tuple[Path, str, str]]:
    for place, line in numbered_lines(path, options.encoding):
        image, tab, label = line.partition("\t")
        if not tab:
            raise ZooError(f"{place}: expected an image's path, a tab, then its label.")
        yield find_image(image, path, place), label, place
