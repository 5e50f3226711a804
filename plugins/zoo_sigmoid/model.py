"""A multilayer perceptron with sigmoid units. Framing has min-max scaled its pixels."""

from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

from pydantic import Field, PositiveInt

from zoo.models.image_classifier import SIDE, Framing, GlyphClassifier, GlyphConfig

if TYPE_CHECKING:
    from torch import nn


class SigmoidConfig(GlyphConfig):
    framing: Framing = Framing(by="moments", stretch=0.75, stroke=1, blur=0.7)
    augment: float = Field(0.7, ge=0, le=3)
    hidden: tuple[PositiveInt, ...] = (128, 64)


class SigmoidMLP(GlyphClassifier[SigmoidConfig]):
    config_class = SigmoidConfig
    batch_size = 256
    training_defaults: ClassVar = {
        "optimizer": "muon",
        "learning_rate": 2e-2,
        "batch_size": 128,
        "epochs": 30,
        "min_steps": 300,
    }

    def build_network(self) -> "nn.Module":
        from torch import nn

        sizes, network = (SIDE**2, *self.config.hidden), nn.Sequential(nn.Flatten())
        for inputs, outputs in pairwise(sizes):
            network.extend([nn.Linear(inputs, outputs), nn.Sigmoid()])
        network.add_module("head", nn.Linear(sizes[-1], len(self.labels)))
        return network
