"""A backbone, a feature pyramid that ends at a quarter of the image's size, and the P and T maps."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from zoo import ZooError
from zoo.models.layers import Residual, check_grey_bytes, conv_norm, conv_relu
from zoo_db.preprocess import MULTIPLE

SMALL = "small"


class SmallBackbone(nn.Module):
    """Features at strides 4, 8, 16 and 32."""

    channels = (32, 48, 80, 112)

    def __init__(self) -> None:
        super().__init__()
        first, *rest = self.channels
        self.stages = nn.ModuleList([nn.Sequential(conv_relu(1, first, 8, 4, 2), conv_relu(first, first))])
        for inputs, outputs in zip(self.channels, rest, strict=False):
            self.stages.append(nn.Sequential(conv_relu(inputs, outputs, 3, 2), Residual(outputs)))

    def forward(self, ink: Tensor) -> list[Tensor]:
        levels = [ink]
        for stage in self.stages:
            levels.append(stage(levels[-1]))
        return levels[1:]


class TimmBackbone(nn.Module):
    def __init__(self, name: str, imagenet: bool) -> None:
        super().__init__()
        import timm

        try:
            self.features = timm.create_model(name, pretrained=imagenet, features_only=True, in_chans=1)
        except Exception as error:  # timm and the hub's client share no base class for their errors.
            advice = " Set imagenet=false to start without downloaded weights." if imagenet else ""
            raise ZooError(f"Cannot build the timm backbone '{name}': {error}.{advice}") from None
        levels = self.features.feature_info
        if levels.reduction()[-4:] != [4, 8, 16, 32]:  # type: ignore[union-attr,operator]
            raise ZooError(f"The backbone '{name}' lacks features at strides 4, 8, 16 and 32.")
        self.channels = tuple(levels.channels()[-4:])  # type: ignore[union-attr,operator]

    def forward(self, ink: Tensor) -> list[Tensor]:
        return list(self.features((0.55 - ink) / 0.226)[-4:])  # As ImageNet's images were normalised.


def _double(features: Tensor, times: int = 1) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0**times)


class Pyramid(nn.Module):
    """The paper's: each level is merged top-down and smoothed, then all four are joined."""

    def __init__(self, channels: tuple[int, ...], width: int) -> None:
        super().__init__()
        self.lateral = nn.ModuleList(conv_norm(inputs, width, 1) for inputs in channels)
        self.smooth = nn.ModuleList(conv_relu(width, width // 4) for _ in channels)
        self.fuse = conv_relu(width // 4 * 4, width // 4)
        self.outputs = width // 4

    def forward(self, levels: list[Tensor]) -> Tensor:
        merged, smoothed = None, []
        for level in reversed(range(4)):
            lateral = self.lateral[level](levels[level])
            merged = lateral if merged is None else lateral + _double(merged)
            smoothed.append(_double(self.smooth[level](merged), level) if level else self.smooth[level](merged))
        fused: Tensor = self.fuse(torch.cat(smoothed, dim=1))
        return fused


class SlimPyramid(nn.Module):
    """Narrows to each backbone level's own width on the way down, which keeps the finest level cheap."""

    def __init__(self, channels: tuple[int, ...]) -> None:
        super().__init__()
        self.narrow = nn.ModuleList(conv_norm(coarse, fine, 1) for fine, coarse in pairwise(channels))
        self.smooth = nn.ModuleList(conv_relu(fine, fine) for fine in channels[:-1])
        self.outputs = channels[0]

    def forward(self, levels: list[Tensor]) -> Tensor:
        merged = levels[-1]
        for level in reversed(range(3)):
            merged = self.smooth[level]((levels[level] + _double(self.narrow[level](merged))).relu())
        return merged


class Network(nn.Module):
    def __init__(self, backbone: str, imagenet: bool, pyramid_width: int | None) -> None:
        super().__init__()
        self.backbone = SmallBackbone() if backbone == SMALL else TimmBackbone(backbone, imagenet)
        channels = self.backbone.channels
        self.pyramid = Pyramid(channels, pyramid_width) if pyramid_width else SlimPyramid(channels)
        width = self.pyramid.outputs
        # Each head gives the 4×4 pixels under a feature at once, as a transposed convolution would.
        self.probability_head = nn.Sequential(conv_relu(width, width, 1), nn.Conv2d(width, 16, 1))
        self.threshold_head = nn.Sequential(conv_relu(width, width, 1), nn.Conv2d(width, 16, 1))

    def features(self, images: Tensor) -> Tensor:
        ink = (images.float() / 255).contiguous(memory_format=torch.channels_last)
        features: Tensor = self.pyramid(self.backbone(ink))
        return features

    def forward(self, images: Tensor) -> tuple[Tensor, Tensor]:
        """Bytes (batch, 1, height, width) to the logits of P and T at the same size."""
        check_grey_bytes(images)
        height, width = images.shape[2:]
        if height % MULTIPLE or width % MULTIPLE:
            images = functional.pad(images.float(), (0, -width % MULTIPLE, 0, -height % MULTIPLE), "replicate")
        features = self.features(images)
        probability, threshold = (
            functional.pixel_shuffle(head(features), 4)[..., :height, :width]
            for head in (self.probability_head, self.threshold_head)
        )
        return probability, threshold


class Predictor(nn.Module):
    """P alone, as bytes. T serves only training."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.hidden, self.logits = network.probability_head
        self.network = network

    def forward(self, images: Tensor) -> Tensor:
        logits = self.logits(self.hidden(self.network.features(images)))
        return (functional.pixel_shuffle(logits, 4).float().sigmoid() * 255).to(torch.uint8)
