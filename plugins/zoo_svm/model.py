"""A max-margin classifier with a Gaussian kernel. libsvm solves it, and no pickle stores it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import cv2
import numpy as np
from pydantic import Field, PositiveFloat

import zoo
from zoo.arrays import Array, Batch
from zoo.glyphs import SIDE, Framing
from zoo.models.image_classifier import GlyphClassifier, GlyphConfig
from zoo.parallel import batched

if TYPE_CHECKING:
    from torch import nn

#: The multipliers of the margins from which validation picks the one that gives the truest probabilities.
SHARPNESSES = np.geomspace(0.5, 12, 40)


class SVMConfig(GlyphConfig):
    framing: Framing = Framing(by="moments", stretch=0.75, stroke=1, blur=1)
    #: The solver sees each image once, as it is.
    augment: float = Field(0, ge=0, le=0)
    #: The glyph is shrunk to this many pixels a side, which shrinks the support vectors too.
    side: int = Field(16, ge=4, le=SIDE)
    C: PositiveFloat = 10
    #: "scale" is scikit-learn's: one over the number of pixels times their variance.
    gamma: PositiveFloat | Literal["scale"] = "scale"


class SVM(GlyphClassifier[SVMConfig]):
    config_class = SVMConfig
    solves = True
    batch_size = 128
    int8_operators = ()

    def build_network(self) -> "nn.Module":
        from zoo_svm.network import Machine

        return Machine(len(self.labels), self.config.side**2)

    def example_batch(self) -> Batch:
        return {"inputs": np.zeros((2, self.config.side**2), np.float32)}

    def to_inputs(self, frames: Array) -> Array:
        size = (self.config.side, self.config.side)
        return np.array([cv2.resize(frame, size).ravel() for frame in frames]) / np.float32(255)

    def carry_over(self, old: "nn.Module", new: "nn.Module", old_labels: list[str]) -> None:
        """A solution says nothing about other classes."""

    def solve(self, samples: Sequence[zoo.Sample], validation: Sequence[zoo.Sample]) -> float:
        from sklearn.svm import SVC

        machine: Any = self.network
        # Going on from weights: their support vectors stand for the data that they came from.
        known = np.repeat(np.arange(len(self.labels)), machine.counts.tolist())
        pixels = np.vstack([self.encode(self.decode(samples), None), machine.vectors.cpu().numpy() / np.float32(255)])
        classes = np.concatenate([self.targets(samples)["targets"], known])
        if missing := [label for number, label in enumerate(self.labels) if number not in classes]:
            raise zoo.ZooError(
                f"{self.name} needs a training image of every class, and has none of: {', '.join(missing)}."
            )
        gamma = 1 / (pixels.shape[1] * float(pixels.var() or 1)) if self.config.gamma == "scale" else self.config.gamma
        machine.adopt(SVC(C=self.config.C, gamma=gamma, cache_size=500).fit(pixels, classes), gamma)
        return self._calibrate(machine, validation)

    def _calibrate(self, machine: Any, validation: Sequence[zoo.Sample]) -> float:
        """Set the sharpness, which changes no label, by the cross-entropy on held-out samples."""
        import torch
        from torch.nn import functional

        inputs = (self.encode(self.decode(batch), None) for batch in batched(validation, self.batch_size))
        with torch.no_grad():
            logits = torch.cat([machine(torch.tensor(pixels, device=self.device)) for pixels in inputs]).cpu()
            targets = torch.tensor(self.targets(validation)["targets"])
            loss, best = min((functional.cross_entropy(logits * s, targets).item(), s) for s in SHARPNESSES.tolist())
            machine.sharpness.fill_(best)
        return loss
