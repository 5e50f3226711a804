"""Finding the lines of text in an image."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from zoo.arrays import Array
from zoo.data.label_file import LABEL_FILE
from zoo.data.options import ReadOptions
from zoo.drawing import draw_boxes
from zoo.geometry import overlap
from zoo.results import DetectedPages, Detections
from zoo.samples import PageLabel, Region, Sample
from zoo.tasks.pages.paged import PagedTask, scaled_polygon
from zoo.tasks.pages.readers.page_sets import read_pages
from zoo.tasks.pages.writers.paddle import PaddlePages


class Detection(PagedTask):
    """Find the lines of text in an image, without reading them."""

    name = "detection"
    title = "Boxes"
    result_class = Detections
    formats = (PaddlePages,)
    data_layout = f"{LABEL_FILE} with an image's path, a tab and a JSON list of its boxes on each line"
    evaluation_size = 60

    def scaled(self, result: Detections, factors: Array) -> Detections:
        boxes = [replace(box, polygon=scaled_polygon(box.polygon, factors)) for box in result.boxes]
        return replace(result, boxes=boxes)

    def join(self, source: str, results: list[Detections]) -> Detections:
        results = list(results)
        for page in results:
            page.source = source
        if results[-1].page == 1:
            return results[0]
        return DetectedPages([box for page in results for box in page.boxes], results, source=source)

    def read(self, path: Path, options: ReadOptions) -> list[Sample]:
        return [sample for sample in read_pages(path, options) if sample.target.regions is not None]

    def metrics(self, targets: Sequence[PageLabel], results: Sequence[Detections]) -> dict[str, float]:
        counts = [_match(label.regions or [], found) for label, found in zip(targets, results, strict=True)]
        matched, predicted, expected = map(sum, zip(*counts, strict=True))
        return {
            "precision": matched / predicted if predicted else float(not expected),
            "recall": matched / expected if expected else 1.0,
            "hmean": 2 * matched / (predicted + expected) if predicted + expected else 1.0,
        }

    def score(self, metrics: dict[str, float]) -> float:
        return metrics["hmean"]

    def draw_page(self, image: Array, result: Detections) -> Array:
        return draw_boxes(image, [box.polygon for box in result.boxes])


def _match(regions: list[Region], found: Detections) -> tuple[int, int, int]:
    """Matched, predicted and expected boxes by ICDAR 2015's rule: one to one, at an IoU over 0.5."""
    corners = np.array([[*region.polygon.min(0), *region.polygon.max(0)] for region in regions]).reshape(-1, 4)
    taken: set[int] = set()
    predicted = 0
    for box in found.boxes:
        polygon = np.array(box.polygon)
        touching = ((corners[:, :2] < polygon.max(0)) & (corners[:, 2:] > polygon.min(0))).all(axis=1)
        areas = {int(index): overlap(polygon, regions[index].polygon) for index in np.flatnonzero(touching)}
        if any(regions[index].ignore and shared > own / 2 for index, (shared, own, _) in areas.items()):
            continue
        predicted += 1
        for index, (shared, own, other) in areas.items():
            if index not in taken and not regions[index].ignore and shared > (own + other - shared) / 2:
                taken.add(index)
                break
    return len(taken), predicted, sum(not region.ignore for region in regions)
