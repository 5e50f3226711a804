"""A convolutional classifier of handwritten Chinese characters."""

from typing import TYPE_CHECKING, ClassVar

from pydantic import Field, PositiveInt

from zoo.models.image_classifier import SIDE, Framing, GlyphClassifier, GlyphConfig

if TYPE_CHECKING:
    from torch import nn


class HanziConfig(GlyphConfig):
    framing: Framing = Framing(by="moments", stretch=0.5, stroke=1)
    #: A 3×3 convolution for each. The first two and the last are pooled.
    channels: tuple[PositiveInt, ...] = Field((32, 64, 96, 96), min_length=2)
    hidden: int = Field(64, ge=1)
    dropout: float = Field(0.2, ge=0, lt=1)


class HanziCNN(GlyphClassifier[HanziConfig]):
    config_class = HanziConfig
    training_defaults: ClassVar = {"optimizer": "muon", "learning_rate": 4e-3, "weight_decay": 0.05, "min_steps": 150}
    tuning_defaults: ClassVar = {"learning_rate": 2e-3}

    def build_network(self) -> "nn.Module":
        from torch import nn

        from zoo.models.layers import conv_relu

        config, network, inputs, side = self.config, nn.Sequential(), 1, SIDE
        for number, channels in enumerate(config.channels, 1):
            network.append(conv_relu(inputs, channels))
            inputs = channels
            if number in (1, 2, len(config.channels)):
                network.append(nn.MaxPool2d(2))
                side //= 2
        network.extend(
            [nn.Flatten(), nn.Dropout(config.dropout), nn.Linear(inputs * side**2, config.hidden), nn.ReLU()]
        )
        network.add_module("head", nn.Linear(config.hidden, len(self.labels)))
        return network
