"""The task. The command line, the server and the demo are all derived from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

import zoo
from zoo.arrays import Array
from zoo.data.options import ReadOptions
from zoo.drawing import font
from zoo.images import ImageSource, read_image
from zoo.results import Result
from zoo.tasks.recognition import Recognition

MAX_DEGREES = 15


@dataclass
class Skew(Result):
    #: Clockwise.
    degrees: float

    def __str__(self) -> str:
        return f"{self.degrees:.1f}"


class SkewTask(zoo.Task):
    """Measure how many degrees a page is tilted clockwise, and see it straightened."""

    name = "skew"
    result_class = Skew
    data_layout = "labels.txt with an image's path, a tab and its clockwise tilt in degrees on each line"

    def read(self, path: Path, options: ReadOptions) -> list[zoo.Sample]:
        return [replace(sample, target=_degrees(sample)) for sample in Recognition().read(path, options)]

    def metrics(self, targets: Sequence[float], results: Sequence[Skew]) -> dict[str, float]:
        errors = np.abs(np.subtract(targets, [result.degrees for result in results]))
        return {"within_1_degree": float((errors <= 1).mean()), "error": float(errors.mean() / (2 * MAX_DEGREES))}

    def score(self, metrics: dict[str, float]) -> float:
        return 1 - metrics["error"]

    def draw(self, source: ImageSource, result: Skew) -> list[Array]:
        return [turned(read_image(source), -result.degrees)]

    def examples(self, count: int) -> list[zoo.Sample]:
        """Labelled samples for `zoo check`, `zoo export` and the demo."""
        page = Image.new("L", (320, 240), "white")
        ImageDraw.Draw(page).multiline_text((25, 25), "Pack my box with five dozen jugs.\n" * 8, 0, font(16))
        tilts = np.random.default_rng(0).uniform(-12, 12, count).round(1).tolist()
        return [zoo.Sample(turned(np.asarray(page), degrees), degrees) for degrees in tilts]


def turned(image: Array, degrees: float) -> Array:
    return np.asarray(Image.fromarray(image).rotate(-degrees, Image.Resampling.BILINEAR, fillcolor="white"))


def _degrees(sample: zoo.Sample) -> float:
    try:
        degrees = float(sample.target)
    except ValueError:
        degrees = math.nan
    if not abs(degrees) <= MAX_DEGREES:
        raise zoo.ZooError(f"{sample.origin}: '{sample.target}' is not a number from -{MAX_DEGREES} to {MAX_DEGREES}.")
    return degrees
