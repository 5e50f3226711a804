"""The settings and the preprocessing. Training, prediction and exported files all share them."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array, Batch, Rng
from zoo.geometry import resize

if TYPE_CHECKING:
    from torch import nn


class Config(zoo.Config):
    #: Images are resized to a square of this side.
    size: int = Field(32, ge=8, multiple_of=8)
    channels: int = Field(32, ge=8, multiple_of=8)


class Model(zoo.Classifier[Config]):
    config_class = Config
    colour = True
    training_defaults: ClassVar = {"epochs": 20, "batch_size": 16, "learning_rate": 1e-3}
    preprocessing = "Resize to config.size on both sides, scale to -1..1, and put the channels first."

    def build_network(self) -> "nn.Module":
        from zoo_flowers.network import build

        return build(self.config.size, self.config.channels, len(self.labels))

    def encode(self, inputs: list[Array], rng: Rng | None) -> Array:
        side = self.config.size
        images = [resize(image if rng is None else _random_crop(image, rng), side, side) for image in inputs]
        return np.stack(images).transpose(0, 3, 1, 2).astype(np.float32) / 127.5 - 1

    def example_batch(self) -> Batch:
        return {"inputs": np.zeros((2, 3, self.config.size, self.config.size), np.float32)}


def _random_crop(image: Array, rng: Rng) -> Array:
    height, width = image.shape[:2]
    top, bottom, left, right = (rng.uniform(0, 0.08, 4) * (height, height, width, width)).astype(int)
    return image[top : height - bottom, left : width - right]
