"""Any timm backbone as a classifier of the user's own pictures."""

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from pydantic import Field

from zoo.arrays import Array, Batch, Rng
from zoo.augment import Augmentation
from zoo.geometry import resize
from zoo.models.image_classifier import ImageClassifier, ImageConfig

if TYPE_CHECKING:
    from torch import nn


class TimmConfig(ImageConfig):
    backbone: str = "resnet18"
    #: Start from the backbone's ImageNet weights, which are downloaded.
    imagenet: bool = True
    #: Images are resized, whole, to a square of this side.
    size: int = Field(224, ge=16, le=2048)


class Timm(ImageClassifier[TimmConfig]):
    preprocessing = "Resize to config.size on both sides, scale to 0..1, and put the channels first."
    config_class = TimmConfig
    colour = True
    batch_size = 8
    #: Many backbones lose much in int8, and a user's validation set may be too small to show it.
    int8_operators = ()
    training_defaults: ClassVar = {"learning_rate": 5e-4, "batch_size": 32, "epochs": 5, "min_steps": 60}

    def build_network(self) -> "nn.Module":
        from zoo_timm.network import Backbone

        config = self.config
        return Backbone(config.backbone, config.imagenet and not self.has_weights, config.size, len(self.labels))

    def defaults_for(self, samples: int) -> dict[str, Any]:
        """No one rate suits a short run: ResNets barely start at a rate at which ViT and ConvNeXt collapse."""
        from zoo_timm.network import has_batch_norm

        return {"learning_rate": 2e-3 if has_batch_norm(self.config.backbone, self.config.size) else 2e-4}

    def example_batch(self) -> Batch:
        return {"inputs": np.zeros((2, 3, self.config.size, self.config.size), np.float32)}

    def frame(self, image: Array) -> Array:
        return resize(image, self.config.size, self.config.size)

    def vary(self, frames: Array, strength: float, rng: Rng) -> Array:
        usual = Augmentation().model_dump(exclude={"denoise"})
        augment = Augmentation(**{part: amount * strength for part, amount in usual.items()})
        return np.stack([augment(frame, rng)[0] for frame in frames])

    def to_inputs(self, frames: Array) -> Array:
        return frames.transpose(0, 3, 1, 2) / np.float32(255)
