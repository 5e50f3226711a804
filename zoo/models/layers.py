"""Layers that several networks use. Plain convolutions, because they quantise well and run fast in int8."""

from torch import Tensor, nn

from zoo.errors import ZooError

__all__ = ["Residual", "blank_padding", "check_grey_bytes", "conv_norm", "conv_relu"]

#: Floats that all stay under this were scaled or standardised, since ink is far brighter.
NORMALISED = 8

Size = int | tuple[int, int]


def conv_norm(
    inputs: int, outputs: int, kernel: Size = 3, stride: Size = 1, padding: Size | None = None
) -> nn.Sequential:
    """A convolution and batch normalisation. The default padding keeps the size."""
    if padding is None:
        padding = kernel // 2 if isinstance(kernel, int) else (kernel[0] // 2, kernel[1] // 2)
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs))


def conv_relu(
    inputs: int, outputs: int, kernel: Size = 3, stride: Size = 1, padding: Size | None = None
) -> nn.Sequential:
    """`conv_norm` and a ReLU."""
    return conv_norm(inputs, outputs, kernel, stride, padding).append(nn.ReLU(inplace=True))


def blank_padding(features: Tensor, mask: Tensor | None) -> Tensor:
    """Zero the columns outside `mask` (batch, 1, 1, width), at whatever stride the features have."""
    return features if mask is None else features * mask[..., :: mask.shape[-1] // features.shape[-1]]


class Residual(nn.Module):
    """ResNet's basic block, at one size and width."""

    def __init__(self, channels: int, kernel: Size = 3) -> None:
        super().__init__()
        self.first = conv_relu(channels, channels, kernel)
        self.second = conv_norm(channels, channels, kernel)

    def forward(self, features: Tensor, mask: Tensor | None = None) -> Tensor:
        residual: Tensor = self.second(blank_padding(self.first(features), mask))
        return (features + residual).relu()


def check_grey_bytes(images: Tensor, height: int | None = None) -> None:
    """Refuse what is not (batch, 1, height, width) from 0 to 255, saying how to make that."""
    advice = "model.to_tensor(images) makes the batch, with light ink on black."
    if images.ndim != 4 or images.shape[1] != 1 or not images.numel() or height not in (None, images.shape[2]):
        raise ZooError(f"Expected (batch, 1, {height or 'height'}, width), not {tuple(images.shape)}. {advice}")
    if images.is_floating_point() and images.any() and images.abs().max() < NORMALISED:
        raise ZooError(f"Expected values from 0 to 255, and these look scaled to 0..1 or normalised. {advice}")
