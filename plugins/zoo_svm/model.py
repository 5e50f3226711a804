"""A max-margin classifier with a Gaussian kernel. libsvm solves it, and no pickle stores it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from pydantic import Field, PositiveFloat

import zoo
from zoo.arrays import Array, Batch
from zoo.models.image_classifier import SIDE, Framing, GlyphClassifier, GlyphConfig
from zoo.parallel import batched
from zoo_svm.features import directions

if TYPE_CHECKING:
    from torch import nn

#: The multipliers of the margins from which validation picks the one that gives the truest probabilities.
SHARPNESSES = np.geomspace(0.5, 12, 40)


class SVMConfig(GlyphConfig):
    framing: Framing = Framing(by="moments", stretch=0.5, stroke=1)
    #: The solver sees each image once, as it is.
    augment: float = Field(0, ge=0, le=0)
    #: What the kernel compares: the directions of the strokes in 7×7 zones, or the 784 pixels.
    features: Literal["directions", "pixels"] = "directions"
    C: PositiveFloat = 10
    #: "scale" is scikit-learn's: one over the number of features times their variance.
    gamma: PositiveFloat | Literal["scale"] = "scale"


class SVM(GlyphClassifier[SVMConfig]):
    preprocessing = (
        "Frame the glyph in 28×28 as config.framing says, take config.features of it, flatten, and divide by 255."
    )
    config_class = SVMConfig
    solves = True
    batch_size = 128
    int8_operators = ()

    def build_network(self) -> "nn.Module":
        from zoo_svm.network import Machine

        return Machine(len(self.labels), self.example_batch()["inputs"].shape[1])

    def example_batch(self) -> Batch:
        return {"inputs": self.to_inputs(np.zeros((2, SIDE, SIDE), np.uint8))}

    def to_inputs(self, frames: Array) -> Array:
        features = directions(frames) if self.config.features == "directions" else np.asarray(frames)
        return features.reshape(len(frames), -1) / np.float32(255)

    def kernels(self) -> list[Array]:
        """Support vectors from across the classes; a vector of directions is its four planes, one under another."""
        machine: Any = self.network
        vectors = machine.vectors.cpu().numpy()
        return list(vectors[:: max(1, len(vectors) // 48)].reshape(-1, SIDE, vectors.shape[1] // SIDE))

    def carry_over(self, old: "nn.Module", new: "nn.Module", old_labels: list[str]) -> None:
        """A solution says nothing about other classes."""

    def solve(self, samples: Sequence[zoo.Sample], validation: Sequence[zoo.Sample]) -> float:
        from sklearn.svm import SVC

        machine: Any = self.network
        # Going on from weights: their support vectors stand for the data that they came from.
        known = np.repeat(np.arange(len(self.labels)), machine.counts.tolist())
        features = np.vstack([*self._features(samples), machine.vectors.cpu().numpy() / np.float32(255)])
        classes = np.concatenate([self.targets(samples)["targets"], known])
        if missing := [label for number, label in enumerate(self.labels) if number not in classes]:
            raise zoo.ZooError(
                f"{self.name} needs a training image of every class, and has none of: {', '.join(missing)}."
            )
        if (gamma := self.config.gamma) == "scale":
            gamma = 1 / (features.shape[1] * float(features.var() or 1))
        machine.adopt(SVC(C=self.config.C, gamma=gamma, cache_size=500).fit(features, classes), gamma)
        return self._calibrate(machine, validation)

    def _features(self, samples: Sequence[zoo.Sample]) -> list[Array]:
        return [self.encode(self.decode(batch), None) for batch in batched(samples, self.batch_size)]

    def _calibrate(self, machine: Any, validation: Sequence[zoo.Sample]) -> float:
        """Set the sharpness, which changes no label, by the cross-entropy on held-out samples."""
        import torch
        from torch.nn import functional

        with torch.no_grad():
            logits = torch.cat(
                [machine(torch.tensor(batch, device=self.device)) for batch in self._features(validation)]
            ).cpu()
            targets = torch.tensor(self.targets(validation)["targets"])
            loss, best = min((functional.cross_entropy(logits * s, targets).item(), s) for s in SHARPNESSES.tolist())
            machine.sharpness.fill_(best)
        return loss
