"""Any timm backbone as a classifier: of ImageNet's classes as it comes, and of the user's own once trained."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from PIL import Image
from pydantic import Field

import zoo
from zoo.arrays import Array, Batch, Rng
from zoo.augment import Augmentation
from zoo.geometry import resize
from zoo.models.image_classifier import ImageClassifier, ImageConfig

if TYPE_CHECKING:
    from torch import nn


class TimmConfig(ImageConfig):
    outside_network = ImageConfig.outside_network | {"crop"}

    backbone: str = "resnet18"
    #: Start from the backbone's ImageNet weights, which are downloaded.
    imagenet: bool = True
    #: Images are resized, whole, to a square of this side.
    size: int = Field(224, ge=16, le=2048)
    #: If set, only the middle square is seen, whose side is this share of the image's shorter one.
    crop: float | None = Field(None, gt=0, le=1)


class Timm(ImageClassifier[TimmConfig]):
    preprocessing = (
        "If config.crop is set, cut out the middle square of that share of the shorter side. "
        "Resize to config.size on both sides, scale to 0..1, and put the channels first."
    )
    config_class = TimmConfig
    colour = True
    batch_size = 8
    #: Many backbones lose much in int8, and a user's validation set may be too small to show it.
    int8_operators = ()
    training_defaults: ClassVar = {"learning_rate": 5e-4, "batch_size": 32, "epochs": 5, "min_steps": 60}

    def __init__(self, origin: zoo.Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, config)
        #: While the model is ImageNet's own classifier: the settings that it goes back to for other classes.
        self._given: TimmConfig | None = None
        if origin.pretrained and self.config.imagenet and not self.has_weights and find_spec("timm"):
            from zoo_timm.imagenet import classes_and_settings

            if found := classes_and_settings(self.config.backbone):
                self.labels, self._given, self.has_weights = found[0], self.config, True
                self.config = TimmConfig.parse(found[1] | config, self.name)

    def check_ready(self) -> None:
        if self.config.imagenet and not self.has_weights:
            zoo.require_extra("train", f"The backbone of {self.name}", "timm")
        super().check_ready()
        if self._given:
            _ = self.network  # Which downloads the weights.

    def relabel(self, labels: list[str]) -> None:
        if self._given:  # The new network takes ImageNet's weights itself.
            self.config, self._given, self.has_weights = self._given, None, False
        super().relabel(labels)

    def train(self, data: zoo.Data | None = None, **settings: Any) -> Any:
        """ImageNet's classes give way to the data's, unless the data is refused."""
        before = vars(self).copy()
        if self._given:
            self.relabel(self.initial_labels())
        try:
            return super().train(data, **settings)
        except zoo.ZooError:
            if before["_given"] and not self.has_weights:
                vars(self).update(before)
            raise

    def adapt(self, samples: Sequence[zoo.Sample], known_labels: Sequence[str]) -> None:
        if self._given:
            self.relabel(self.initial_labels())
        super().adapt(samples, known_labels)

    def build_network(self) -> "nn.Module":
        from zoo_timm.network import Backbone

        config = self.config
        downloads = config.imagenet and (self._given is not None or not self.has_weights)
        return Backbone(config.backbone, downloads, config.size, len(self.labels))

    def defaults_for(self, samples: int) -> dict[str, Any]:
        """No one rate suits a short run: ResNets barely start at a rate at which ViT and ConvNeXt collapse."""
        from zoo_timm.network import has_batch_norm

        return {"learning_rate": 2e-3 if has_batch_norm(self.config.backbone, self.config.size) else 2e-4}

    def example_batch(self) -> Batch:
        return {"inputs": np.zeros((2, 3, self.config.size, self.config.size), np.float32)}

    def frame(self, image: Array) -> Array:
        if self.config.crop:
            side = max(1, round(self.config.crop * min(image.shape[:2])))
            top, left = ((length - side) // 2 for length in image.shape[:2])
            middle = Image.fromarray(image[top : top + side, left : left + side])
            return np.asarray(middle.resize((self.config.size,) * 2, Image.Resampling.BICUBIC))  # As timm scores them.
        return resize(image, self.config.size, self.config.size)

    def vary(self, frames: Array, strength: float, rng: Rng) -> Array:
        usual = Augmentation().model_dump(exclude={"denoise"})
        augment = Augmentation(**{part: amount * strength for part, amount in usual.items()})
        return np.stack([augment(frame, rng)[0] for frame in frames])

    def to_inputs(self, frames: Array) -> Array:
        return frames.transpose(0, 3, 1, 2) / np.float32(255)
