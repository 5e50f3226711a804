"""Networks for a glyph of 28×28."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from zoo.models.layers import Residual, conv_relu


def classic(classes: int) -> nn.Sequential:
    """The network of TensorFlow's "Deep MNIST for Experts"."""
    return nn.Sequential(
        *(nn.Conv2d(1, 32, 5, padding=2), nn.ReLU(), nn.MaxPool2d(2)),  # 14×14
        *(nn.Conv2d(32, 64, 5, padding=2), nn.ReLU(), nn.MaxPool2d(2)),  # 7×7
        *(nn.Flatten(), nn.Linear(64 * 7 * 7, 1024), nn.ReLU(), nn.Dropout(0.5)),
        nn.Linear(1024, classes),
    )


class Attention(nn.Module):
    """CBAM (Woo et al. 2018): weighs the channels, then the places."""

    def __init__(self, channels: int, reduction: int = 8) -> None:
        super().__init__()
        hidden = max(1, channels // reduction)
        self.channel = nn.Sequential(nn.Linear(channels, hidden), nn.ReLU(), nn.Linear(hidden, channels))
        self.spatial = nn.Conv2d(2, 1, 7, padding=3)

    def forward(self, features: Tensor) -> Tensor:
        by_channel: Tensor = self.channel(features.mean((2, 3))) + self.channel(features.amax((2, 3)))
        features = features * by_channel.sigmoid()[..., None, None]
        by_place: Tensor = self.spatial(torch.stack([features.mean(1), features.amax(1)], dim=1))
        return features * by_place.sigmoid()


BLOCKS: dict[str, Callable[[int], nn.Module]] = {
    "plain": lambda channels: conv_relu(channels, channels),
    "residual": Residual,
    "cbam": lambda channels: nn.Sequential(conv_relu(channels, channels), Attention(channels)),
}


class Strided(nn.Module):
    """Three strided convolutions, the first two each followed by `depth` blocks. Pooling would cost a CPU more."""

    def __init__(self, channels: tuple[int, int, int], block: str, depth: int, dropout: float, classes: int) -> None:
        super().__init__()
        first, second, third = channels
        self.trunk = nn.Sequential(
            conv_relu(1, first, 5, 2),  # 14×14
            *(BLOCKS[block](first) for _ in range(depth)),
            conv_relu(first, second, 3, 2),  # 7×7
            *(BLOCKS[block](second) for _ in range(depth)),
            conv_relu(second, third, 3, 2, padding=0),  # 3×3
            nn.Flatten(),
            nn.Dropout(dropout),
        )
        self.head = nn.Linear(9 * third, classes)

    def forward(self, glyphs: Tensor) -> Tensor:
        logits: Tensor = self.head(self.trunk(glyphs))
        return logits


class TwoHeads(nn.Module):
    """The logits of the digit and of its parity, from one trunk."""

    def __init__(self, digits: Strided) -> None:
        super().__init__()
        self.trunk, self.head = digits.trunk, digits.head
        self.parity_head = nn.Linear(self.head.in_features, 2)

    def forward(self, glyphs: Tensor) -> tuple[Tensor, Tensor]:
        features = self.trunk(glyphs)
        return self.head(features), self.parity_head(features)


class TwoSoftmaxes(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, glyphs: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits.softmax(dim=1) for logits in self.network(glyphs))
