"""Classifiers of images, and of handwritten glyphs. A glyph architecture implements only `build_network`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import cv2
import numpy as np
from pydantic import Field

from zoo.arrays import Array, Batch, Rng
from zoo.images import first_page, may_have_pages, read_image
from zoo.models.classifier import Classifier
from zoo.models.glyph_jitter import jitter
from zoo.models.glyphs import SIDE, Framing
from zoo.results import Classification
from zoo.samples import Sample
from zoo.schema import Config

__all__ = ["SIDE", "Framing", "GlyphClassifier", "GlyphConfig", "ImageClassifier", "ImageConfig", "framed"]

#: Test-time views are this much gentler than training's.
VIEW_STRENGTH = 0.4
#: The number and the strength of the views that tell a model's own kind of glyph from others.
PROBES, PROBE_STRENGTH = 32, 1.5
#: A glyph read with less confidence than the first is read again without what may be a frame, and needs the second.
DOUBTFUL, CONFIDENT = 0.7, 0.9
#: A photograph need not be decoded larger than this, since its glyph ends in 28×28.
PHOTO_SIDE = 800


class ImageConfig(Config):
    """The settings of every `ImageClassifier`."""

    outside_network = frozenset({"augment", "tta"})

    #: The strength of augmentation in training; 0 turns it off.
    augment: float = Field(1, ge=0, le=3)
    #: Test-time augmentation: how many slightly changed views are averaged with the image itself.
    tta: int = Field(0, ge=0, le=64)


class GlyphConfig(ImageConfig):
    """The settings of every `GlyphClassifier`."""

    outside_network = ImageConfig.outside_network | {"framing", "remove_frames"}

    framing: Framing = Framing()
    #: Whether a form's box, circle, comb or ruled lines around the glyph are taken away.
    remove_frames: bool = False


ImageConfigT = TypeVar("ImageConfigT", bound=ImageConfig)
GlyphConfigT = TypeVar("GlyphConfigT", bound=GlyphConfig)


class ImageClassifier(Classifier[ImageConfigT]):
    """An architecture implements `build_network`, `example_batch`, `frame`, `vary` and `to_inputs`."""

    def frame(self, image: Array) -> Array:
        """The decoded image at the network's size, as bytes."""
        raise NotImplementedError

    def vary(self, frames: Array, strength: float, rng: Rng) -> Array:
        """A stack of frames, augmented."""
        raise NotImplementedError

    def to_inputs(self, frames: Array) -> Array:
        """The network's input, from a stack of frames."""
        raise NotImplementedError

    def initial_labels(self) -> list[str]:
        return list("0123456789")

    def encode(self, inputs: list[Any], rng: Rng | None) -> Array:
        frames = np.stack([self.frame(image) for image in inputs])
        if rng is not None and self.config.augment:
            frames = self.vary(frames, self.config.augment, rng)
        return self.to_inputs(frames)

    def probabilities(self, inputs: list[Any]) -> Array:
        return self.outputs(inputs)[0]

    def outputs(self, inputs: list[Any]) -> list[Array]:
        """Each output of the predictor, averaged over the images and their test-time views."""
        totals = self.run({"inputs": self.encode(inputs, None)})
        for index, image in enumerate(inputs if self.config.tta else ()):
            # Every image gets the same views, so that a result does not depend on its batch.
            copies = np.stack([self.frame(image)] * self.config.tta)
            views = self.to_inputs(self.vary(copies, VIEW_STRENGTH, np.random.default_rng(0)))
            for total, output in zip(totals, self.run({"inputs": views}), strict=True):
                total[index] += output.sum(axis=0)
        return [total / (1 + self.config.tta) for total in totals]


class GlyphClassifier(ImageClassifier[GlyphConfigT]):
    """The network gets (batch, 1, 28, 28) from 0 to 1: bright ink, found and centred. A blank image gets no label."""

    preprocessing = (
        "Cut the glyph to its ink, bright on black, and frame it in 28×28 with its centre of mass in the middle, "
        "as config.framing says; by default its longer side is 20, as in MNIST. Scale to 0..1."
    )

    def frame(self, image: Array) -> Array:
        return self.config.framing(image, "certain" if self.config.remove_frames else None)

    def open(self, source: Any) -> Sequence[Callable[[], Any]]:
        if may_have_pages(source):
            return super().open(source)
        return [partial(read_image, source, colour=self.colour, page=None, least_side=PHOTO_SIDE)]

    def vary(self, frames: Array, strength: float, rng: Rng) -> Array:
        return jitter(frames, strength, rng)

    def to_inputs(self, frames: Array) -> Array:
        inputs: Array = np.asarray(frames)[:, None] * np.float32(1 / 255)
        return inputs

    def example_batch(self) -> Batch:
        return {"inputs": np.zeros((2, 1, SIDE, SIDE), np.float32)}

    def preload(self, samples: Sequence[Sample]) -> Sequence[Sample]:
        return framed(samples, self.frame)

    def predict_batch(self, inputs: list[Any]) -> list[Classification]:
        glyphs = [self.frame(image) for image in inputs]
        results = list(self.classify(glyphs))
        for index, (image, glyph) in enumerate(zip(inputs, glyphs, strict=True)):
            if not cv2.hasNonZero(glyph):
                results[index] = Classification("", 0.0, {})
            elif self.config.remove_frames and results[index].confidence < DOUBTFUL:
                bare = self.config.framing(image, "possible")
                if not np.array_equal(bare, glyph) and (second := self.classify([bare])[0]).confidence >= CONFIDENT:
                    results[index] = second
        return results

    def suitability(self, source: Any) -> float:
        """A class that it has learnt survives being distorted, and its answer to a foreign glyph seldom does."""
        glyph = self.frame(_first_page(source))
        best = self.probabilities([glyph])[0].argmax()
        views = self.vary(np.stack([glyph] * PROBES), PROBE_STRENGTH, np.random.default_rng(0))
        return float(self.run({"inputs": self.to_inputs(views)})[0][:, best].mean())

    def classify(self, glyphs: list[Array]) -> Sequence[Classification]:
        return super().predict_batch(glyphs)


def framed(samples: Sequence[Sample], framing: Callable[[Array], Array]) -> list[Sample]:
    """The samples with their glyphs in place of their images: 784 bytes each."""
    return [replace(sample, input=framing(_first_page(sample.input))) for sample in samples]


def _first_page(source: Any) -> Array:
    return first_page(source, colour=False, least_side=PHOTO_SIDE)
