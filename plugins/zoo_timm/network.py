"""A timm model that takes RGB from 0 to 1."""

from typing import Any

import timm
import torch
from torch import Tensor, nn

from zoo import ZooError, suggestion


def facts_of(name: str) -> timm.models.PretrainedCfg:
    if not timm.is_model(name):
        raise ZooError(f"timm has no backbone '{name}'.{suggestion(name, timm.list_models())}")
    try:
        return timm.get_pretrained_cfg(name) or timm.models.PretrainedCfg()
    except RuntimeError:
        raise ZooError(f"timm has no weights '{name}'.{suggestion(name, timm.list_pretrained())}") from None


class Backbone(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, name: str, imagenet: bool, size: int, classes: int) -> None:
        super().__init__()
        facts = facts_of(name)
        try:
            sized: dict[str, Any] = {"img_size": size} if facts.fixed_input_size else {}
            self.model = timm.create_model(name, pretrained=imagenet, num_classes=classes, **sized)
        except Exception as error:  # The hub client's errors share no base class.
            advice = " Without its ImageNet weights it needs no download: --set imagenet=false" if imagenet else ""
            raise ZooError(f"Cannot make {name}: {' '.join(str(error).split())[:300]}{advice}") from None
        self.register_buffer("mean", torch.tensor(facts.mean))
        self.register_buffer("deviation", torch.tensor(facts.std))

    def forward(self, images: Tensor) -> Tensor:
        if not images.is_floating_point():
            raise ZooError("Expected RGB as floats from 0 to 1. model.to_tensor(images) makes the batch.")
        logits: Tensor = self.model((images - self.mean[:, None, None]) / self.deviation[:, None, None])
        return logits


def has_batch_norm(name: str, size: int) -> bool:
    return any(isinstance(module, nn.BatchNorm2d) for module in Backbone(name, False, size, 1).modules())
