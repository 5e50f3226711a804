"""Generators of labelled glyphs, which write class folders."""

import hashlib
import re
from pathlib import Path
from typing import ClassVar

import numpy as np

from zoo.arrays import Array, Rng
from zoo.data.opening import TRAIN
from zoo.errors import ZooError
from zoo.images import encode_image
from zoo.models.base import ConfigT
from zoo.models.generator import Generator
from zoo.results import Rendering
from zoo.samples import Sample

#: The most glyphs that `predict` draws in one row.
MAX_GLYPHS = 1000


class ClassGenerator(Generator[ConfigT]):
    """An architecture sets `reference`, and implements `known_labels` and `draw`."""

    feeds: ClassVar = ("image-classification",)

    def draw(self, label: str, rng: Rng) -> Array:
        """One image of a class, decided by `rng` alone."""
        raise NotImplementedError

    def draw_sample(self, rng: Rng) -> Sample:
        label = str(rng.choice(self.known_labels()))
        return Sample(self.draw(label, rng), label)

    def sample(self, index: int, seed: int = 0, stream: int = TRAIN) -> Sample:
        """The classes take turns, so that any run of samples is balanced."""
        labels = self.known_labels()
        label = labels[index % len(labels)]
        return Sample(self.draw(label, np.random.default_rng((seed, stream, index))), label)

    def predict_batch(self, inputs: list[str]) -> list[Rendering]:
        return [Rendering(self._row(text), text) for text in inputs]

    def _row(self, text: str) -> Array:
        known = self.known_labels()
        labels = [text] if text in known else list(text)
        if not 0 < len(labels) <= MAX_GLYPHS or not set(labels) <= set(known):
            raise ZooError(f"{self.name} draws from 1 to {MAX_GLYPHS:,} of these: {' '.join(known)}")
        rng = np.random.default_rng(list(hashlib.sha256(text.encode()).digest()))
        return np.hstack([self.draw(label, rng) for label in labels])

    def write_sample(self, sample: Sample, stem: str, folder: Path) -> str:
        if re.search(r"^\.|^$|[/\\:\x00]", sample.target):
            raise ZooError(f"The label '{sample.target}' cannot be the name of a folder.")
        (folder / sample.target).mkdir(exist_ok=True)
        (folder / sample.target / f"{stem}.png").write_bytes(encode_image(sample.input))
        return ""
