"""A network for a new task: these few methods give it training, saving and export."""

from typing import TYPE_CHECKING, ClassVar

import numpy as np

import zoo
from zoo.arrays import Array, Batch, Rng
from zoo.geometry import resize
from zoo.images import read_image
from zoo_skew.task import MAX_DEGREES, Skew

if TYPE_CHECKING:
    from torch import Tensor, nn

SIDE = 96


class LearntSkew(zoo.NeuralModel[zoo.Config]):
    task_name = "skew"
    config_class = zoo.Config
    batch_size = 16
    dynamic_axes: ClassVar = {"spectra": {0: "batch"}}
    output_names = ("tilt",)
    training_defaults: ClassVar = {"epochs": 30, "batch_size": 16, "learning_rate": 3e-4}
    preprocessing = "Resize the central square to 96×96, and take its standardised 2-D Fourier magnitudes."

    def build_network(self) -> "nn.Module":
        from torch import nn

        return nn.Sequential(nn.Flatten(), nn.Linear(SIDE * SIDE, 32), nn.ReLU(), nn.Linear(32, 1))

    def example_batch(self) -> Batch:
        return {"spectra": np.zeros((2, SIDE, SIDE), np.float32)}

    def predict_batch(self, inputs: list[Array]) -> list[Skew]:
        tilts = self.run({"spectra": np.stack([spectrum(page) for page in inputs])})[0]
        return [Skew(MAX_DEGREES * tilt) for tilt in tilts[:, 0].tolist()]

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        spectra = np.stack([spectrum(read_image(sample.input, colour=False)) for sample in samples])
        return [{"spectra": spectra, "degrees": np.array([[sample.target] for sample in samples], np.float32)}]

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        errors: Tensor = network(batch["spectra"]) - batch["degrees"] / MAX_DEGREES
        return errors.square().mean()


def spectrum(page: Array) -> Array:
    """Lines of text show in it as a ray at right angles to them, wherever on the page they lie."""
    side = min(page.shape)
    top, left = ((length - side) // 2 for length in page.shape)
    square = resize(page[top : top + side, left : left + side], SIDE, SIDE).astype(np.float32)
    magnitudes = np.abs(np.fft.fft2(square - square.mean()))
    standardised: Array = (magnitudes - magnitudes.mean()) / (magnitudes.std() + 1e-6)
    return standardised.astype(np.float32)
