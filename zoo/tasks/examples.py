"""Small labelled examples for each task, drawn on the spot, for checking a model where no data is given."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from zoo.arrays import Array, Rng
from zoo.data.opening import TEST, Data, open_data
from zoo.data.options import ReadOptions
from zoo.drawing import font
from zoo.geometry import rectangle
from zoo.models.base import Model
from zoo.models.generator import Generator
from zoo.models.task import Task
from zoo.samples import PageLabel, Region, Sample

WORDS = ("TOTAL", "2048", "Invoice", "page", "365", "MARCH", "7", "发票", "金额", "order", "1001")
OPINIONS = {
    "negative": ("awful", "dull", "a waste of time", "worst", "太差了", "难吃", "失望"),
    "positive": ("great", "moving", "a joy to watch", "best", "非常好", "好吃", "满意"),
}
DIGITS = ("0", "1", "7")


def labelled_examples(task: Task, count: int, classes: Sequence[str] = DIGITS) -> list[Sample]:
    """Of differing sizes, and always the same. A plugin's task offers its own with a method `examples(count)`."""
    if own := getattr(task, "examples", None):
        return list(own(count))
    makers: dict[str, Callable[[int, Rng], Sample]] = {
        "image-classification": lambda index, rng: _glyph(classes[index % len(classes)], rng),
        "text-classification": _opinion,
        "recognition": _line,
        "detection": _page,
        "ocr": _page,
    }
    make = makers.get(task.name)
    return [make(index, np.random.default_rng(index)) for index in range(count)] if make else []


def example_inputs(model: Model[Any], count: int) -> list[Any]:
    if isinstance(model, Generator):  # It is sure to be able to draw the labels of its own samples.
        return [str(getattr(sample.target, "text", sample.target))[:40] for sample in model.samples(count)]
    labels = getattr(model, "labels", ())
    drawable = labels and all(len(label) == 1 for label in labels)
    samples = labelled_examples(model.task, count, labels if drawable else DIGITS)
    make = _line if model.task.input_kind == "image" else _opinion
    samples = samples or [make(index, np.random.default_rng(index)) for index in range(count)]
    return [sample.input for sample in samples]


def spread_of(data: Data, task: Task, count: int, options: ReadOptions) -> list[Sample]:
    """At most `count` samples, taken evenly from all through the data."""
    samples = open_data(data, task, options)
    if isinstance(samples, Generator):
        return samples.samples(count, stream=TEST)
    return [samples[index] for index in np.linspace(0, len(samples) - 1, min(count, len(samples)), dtype=int)]


@contextmanager
def without_warnings() -> Iterator[None]:
    """A model may warn that the examples are not its kind of data, which the user can do nothing about."""
    log = logging.getLogger("zoo")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)


def _glyph(character: str, rng: Rng) -> Sample:
    side = int(rng.integers(40, 72))
    paper = Image.new("L", (side + int(rng.integers(12)), side), 255)
    ImageDraw.Draw(paper).text((side / 2, side / 2), character, 0, font(side * 2 // 3), "mm")
    return Sample(np.asarray(paper.rotate(rng.uniform(-8, 8), Image.Resampling.BILINEAR, fillcolor=255)), character)


def _opinion(index: int, rng: Rng) -> Sample:
    label = list(OPINIONS)[index % 2]
    return Sample(" ".join(rng.choice(OPINIONS[label], 1 + index * 3 % 8)), label)


def _phrase(words: int, rng: Rng) -> str:
    return " ".join(rng.choice(WORDS, words))


def _line(index: int, rng: Rng) -> Sample:
    text = _phrase(1 + index % 3, rng)
    return Sample(drawn_line(text, int(rng.integers(20, 36))), text)


def drawn_line(text: str, size: int) -> Array:
    paper = Image.new("L", (round(font(size).getlength(text)) + size // 2, size * 4 // 3), 255)
    ImageDraw.Draw(paper).text((size // 4, paper.height / 2), text, 0, font(size), "lm")
    return np.asarray(paper)


def _page(index: int, rng: Rng) -> Sample:
    paper = Image.new("L", (int(rng.integers(150, 170)), int(rng.integers(76, 110))), 255)
    pen, regions = ImageDraw.Draw(paper), []
    for top in range(12, paper.height - 30, 32):
        text, place = _phrase(2, rng), (int(rng.integers(4, 16)), top)
        pen.text(place, text, 0, font(17))
        regions.append(Region(rectangle(*pen.textbbox(place, text, font(17))), text))
    return Sample(np.asarray(paper), PageLabel("\n".join(region.text for region in regions), regions))
