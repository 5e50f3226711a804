"""The GAN as a zoo model: a generator that trains on a classifier's data."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from pydantic import Field, PositiveInt

import zoo
from zoo import ClassGenerator
from zoo.arrays import Array, Batch, Rng
from zoo.models.image_classifier import Framing, framed

if TYPE_CHECKING:
    from torch import Tensor, nn

#: How many samples are drawn to validate.
NEIGHBOURS = 4000


class GANConfig(zoo.Config):
    outside_network = frozenset({"spread"})

    code: int = Field(100, ge=2)
    hidden: tuple[PositiveInt, ...] = (256, 512)
    framing: Framing = Framing()
    #: The deviation of the codes when drawing: below 1, samples are neater and less varied.
    spread: float = Field(1, ge=0, le=3)


class GAN(ClassGenerator[GANConfig], zoo.NeuralModel[GANConfig]):
    preprocessing = (
        "codes are normal with the deviation config.spread, and classes index labels. The images run from -1 to 1."
    )
    config_class = GANConfig
    verbs = ("predict", "generate", "eval", "train", "save", "export")
    reference = "mnist-cnn"
    dynamic_axes: ClassVar = {"codes": {0: "batch"}, "classes": {0: "batch"}}
    output_names = ("images",)
    training_defaults: ClassVar = {
        "optimizer": "adam",
        "learning_rate": 2e-3,
        "momentum": 0.5,
        "weight_decay": 0,
        "clip": None,
        "min_steps": 2000,
    }

    @property
    def data_task(self) -> zoo.Task:
        return self.registry.task("image-classification")

    def initial_labels(self) -> list[str]:
        return list("0123456789")

    def known_labels(self) -> Sequence[str]:
        return self.labels

    def build_network(self) -> "nn.Module":
        from zoo_gan.network import Adversaries

        return Adversaries(self.config.code, self.config.hidden, len(self.labels))

    def build_predictor(self, network: Any) -> "nn.Module":
        generator: nn.Module = network.generator
        return generator

    def example_batch(self) -> Batch:
        return {"codes": np.zeros((2, self.config.code), np.float32), "classes": np.zeros(2, np.int64)}

    def draw(self, label: str, rng: Rng) -> Array:
        image: Array = self._paint(np.array([self.labels.index(label)]), rng)[0]
        return image

    def _paint(self, classes: Array, rng: Rng) -> Array:
        codes = self.config.spread * rng.standard_normal((len(classes), self.config.code), np.float32)
        images = self.run({"codes": codes, "classes": classes})[0][:, 0]
        pixels: Array = ((images + 1) * 127.5).round().astype(np.uint8)
        return pixels

    def adapt(self, samples: Sequence[zoo.Sample], known_labels: Sequence[str]) -> None:
        # It draws every label that it has, so it keeps none that the data would let it forget.
        if (classes := sorted({*known_labels, *(sample.target for sample in samples)})) != self.labels:
            self.relabel(classes)

    def preload(self, samples: Sequence[zoo.Sample]) -> Sequence[zoo.Sample]:
        return framed(samples, self.config.framing)

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        if len(samples) < 2:
            raise zoo.ZooError(f"{self.name} needs batches of at least two images.")
        real, classes = self._arrays(samples)
        codes = rng.standard_normal((len(samples), self.config.code), np.float32)
        return [{"real": real[:, None] / np.float32(127.5) - 1, "codes": codes, "classes": classes}]

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        loss: Tensor = network(**batch)
        return loss

    def validate(self, samples: Sequence[zoo.Sample]) -> dict[str, float]:
        """How many real images have a drawn one of their own class nearest: it takes both likeness and variety."""
        from sklearn.metrics import pairwise_distances_argmin

        real, real_classes = self._arrays(samples)
        classes = np.arange(NEIGHBOURS) % len(self.labels)
        drawn = self._paint(classes, np.random.default_rng(0))
        nearest = pairwise_distances_argmin(*(each.reshape(len(each), -1).astype(np.float32) for each in (real, drawn)))
        return {"neighbour_accuracy": float(np.mean(classes[nearest] == real_classes))}

    def _arrays(self, samples: Sequence[zoo.Sample]) -> tuple[Array, Array]:
        glyphs = np.stack([sample.input for sample in self.preload(samples)])
        return np.asarray(glyphs), np.array([self.labels.index(sample.target) for sample in samples])

    def __getstate__(self) -> dict[str, Any]:
        """As another model's data it draws in loader processes, from its CPU graph."""
        return super().__getstate__() | {"_graph": self._graph, "_tensors": self._tensors, "device": "cpu"}
