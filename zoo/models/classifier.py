"""What all classifiers share. An architecture implements `build_network`, `encode` and `example_batch`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from zoo.arrays import Array, Batch, Rng
from zoo.errors import ZooError
from zoo.models.base import ConfigT
from zoo.models.neural import NeuralModel
from zoo.results import Classification
from zoo.samples import Sample

if TYPE_CHECKING:
    from torch import Tensor, nn


class Classifier(NeuralModel[ConfigT]):
    """The network maps "inputs" to a logit for each of `self.labels`."""

    task_name = "image-classification"
    dynamic_axes: ClassVar = {"inputs": {0: "batch"}}
    output_names = ("probabilities",)
    batch_size = 64

    def encode(self, inputs: list[Any], rng: Rng | None) -> Array:
        """Decoded images or texts as one array. `rng` is given when training, for augmentation."""
        raise NotImplementedError

    def build_predictor(self, network: "nn.Module") -> "nn.Module":
        from torch import nn

        return nn.Sequential(network, nn.Softmax(dim=1))

    def predict_batch(self, inputs: list[Any]) -> list[Classification]:
        return self.classifications(self.run({"inputs": self.encode(inputs, None)})[0])

    def classifications(self, probabilities: Array) -> list[Classification]:
        rows = zip(probabilities.argmax(axis=1).tolist(), probabilities.astype(float).round(6).tolist(), strict=True)
        return [
            Classification(self.labels[best], row[best], dict(zip(self.labels, row, strict=True))) for best, row in rows
        ]

    def adapt(self, samples: Sequence[Sample], known_labels: Sequence[str]) -> None:
        classes = sorted({*known_labels, *(sample.target for sample in samples)})
        if len(classes) < 2:
            raise ZooError(f"A classifier needs at least two classes, and the data has {len(classes)}.")
        if not set(classes) <= set(self.labels):
            self.relabel(classes)

    def make_batches(self, samples: list[Sample], rng: Rng) -> list[Batch]:
        inputs = [self.task.open(sample.input, self.colour)[0]() for sample in samples]
        numbers = {label: number for number, label in enumerate(self.labels)}
        return [
            {
                "inputs": self.encode(inputs, rng),
                "targets": np.array([numbers[sample.target] for sample in samples]),
            }
        ]

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        from torch.nn import functional

        return functional.cross_entropy(network(batch["inputs"]), batch["targets"])
