"""The digit classifiers as zoo models."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, PositiveInt

from zoo.models.image_classifier import GlyphClassifier, GlyphConfig

if TYPE_CHECKING:
    from torch import nn


class DigitConfig(GlyphConfig):
    #: "classic" is a fixed network, and ignores the sizes below.
    block: Literal["plain", "residual", "cbam", "classic"] = "plain"
    #: At 14×14, 7×7 and 3×3.
    channels: tuple[PositiveInt, PositiveInt, PositiveInt] = (48, 96, 128)
    #: Blocks at 14×14, and again at 7×7.
    depth: int = Field(1, ge=0)
    dropout: float = Field(0.2, ge=0, lt=1)


class DigitCNN(GlyphClassifier[DigitConfig]):
    config_class = DigitConfig
    heads = ("head", "parity_head")

    @cached_property
    def training_defaults(self) -> dict[str, Any]:  # type: ignore[override]
        if self.config.block == "classic":
            return {"optimizer": "adam", "learning_rate": 1e-3, "weight_decay": 0, "min_steps": 150}
        return {"optimizer": "muon", "learning_rate": 5e-3, "weight_decay": 0.05, "min_steps": 150}

    @cached_property
    def tuning_defaults(self) -> dict[str, Any]:  # type: ignore[override]
        return {"learning_rate": 4e-4 if self.config.block == "classic" else 2e-3}

    def build_network(self) -> "nn.Module":
        from zoo_mnist.networks import Strided, classic

        config, classes = self.config, len(self.labels)
        if config.block == "classic":
            return classic(classes)
        return Strided(config.channels, config.block, config.depth, config.dropout, classes)
