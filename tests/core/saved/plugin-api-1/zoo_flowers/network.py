"""Three convolutions, each halving the image, then a linear layer."""

from torch import nn


def build(size: int, channels: int, classes: int) -> nn.Module:
    """From (batch, 3, size, size) to (batch, classes)."""
    layers: list[nn.Module] = []
    for inputs, outputs in ((3, channels), (channels, 2 * channels), (2 * channels, 2 * channels)):
        layers += [nn.Conv2d(inputs, outputs, 3, padding=1), nn.GroupNorm(4, outputs), nn.ReLU(), nn.MaxPool2d(2)]
    return nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.2), nn.Linear(2 * channels * (size // 8) ** 2, classes))
