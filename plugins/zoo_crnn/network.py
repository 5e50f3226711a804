"""Convolutions, a bidirectional LSTM, and a two-level softmax for CTC. A frame is four pixels wide."""

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from zoo.models.layers import Residual, blank_padding, check_grey_bytes, conv_norm, conv_relu
from zoo_crnn.preprocess import FRAME, HEIGHT, STRIDE

ROW = (1, 3)
#: How many guesses the predictor returns for each frame.
CANDIDATES = 5


class Recurrent(nn.Module):
    """A BiLSTM along the width of (batch, channels, 1, frames)."""

    def __init__(self, inputs: int, hidden: int, layers: int = 1) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, hidden, layers, bidirectional=True)

    def forward(self, features: Tensor, mask: Tensor | None) -> Tensor:
        sequence = features[:, :, 0].permute(2, 0, 1)  # (frames, batch, channels)
        if mask is None:
            # On a CPU the bfloat16 kernel is the slower one.
            with torch.autocast("cpu", enabled=False):
                states: Tensor = self.lstm(sequence if sequence.is_cuda else sequence.float())[0]
        else:
            states = self._line_by_line(sequence, mask[:, 0, 0, :: mask.shape[-1] // len(sequence)])
        return states.permute(1, 2, 0).unsqueeze(2)

    def _line_by_line(self, sequence: Tensor, inside: Tensor) -> Tensor:
        """Each run of frames that are `inside` (batch, frames) is a sequence of its own."""
        starts = inside & ~functional.pad(inside, (1, -1))
        rows, frames = inside.nonzero().unbind(1)
        lines = starts[rows, frames].cumsum(0) - 1
        steps = frames - starts.nonzero()[lines, 1]
        lengths = lines.bincount().cpu()
        apart = sequence.new_zeros(int(lengths.max()), len(lengths), sequence.shape[2])
        apart[steps, lines] = sequence[frames, rows]
        read = pad_packed_sequence(self.lstm(pack_padded_sequence(apart, lengths, enforce_sorted=False))[0])[0]
        states = read.new_zeros(*sequence.shape[:2], read.shape[2])
        states[frames, rows] = read[steps, lines]
        return states


class FastTrunk(nn.Module):
    """Most weights sit in the context branch, which runs on every second frame and so costs half."""

    def __init__(self, channels: tuple[int, ...], hidden: int) -> None:
        super().__init__()
        stem, low, middle, high, self.outputs, context = channels
        self.shapes = nn.ModuleList(
            [
                conv_relu(1, stem, 4, 2, 1),  # 16 rows
                conv_relu(stem, low, 3, 2),  # 8 rows, a column a frame
                Residual(low),
                conv_relu(low, middle, 3, (2, 1)),  # 4 rows
                Residual(middle),
                conv_relu(middle, high, 3, (2, 1)),  # 2 rows
                conv_relu(high, self.outputs, (2, 1), 1, 0),  # 1 row
            ]
        )
        self.context = nn.ModuleList(
            [
                conv_relu(self.outputs, context, (1, 4), (1, 2), (0, 1)),
                Residual(context, ROW),
                Residual(context, ROW),
            ]
        )
        self.narrow = conv_norm(context, hidden, 1)
        self.recurrent = Recurrent(hidden, hidden)
        self.from_recurrent = conv_norm(2 * hidden, self.outputs, 1)
        self.from_context = conv_norm(context, self.outputs, 1)
        self.merge = conv_relu(self.outputs, self.outputs, ROW)

    def forward(self, ink: Tensor, mask: Tensor | None, start: int = 0) -> Tensor:
        """With `start`, `ink` is the output of that many of the first layers."""
        shapes = _through(self.shapes[start:], ink, mask)
        context = _through(self.context, shapes, mask)
        context = self.from_context(context) + self.from_recurrent(self.recurrent(self.narrow(context), mask))
        both = (shapes + functional.interpolate(context, scale_factor=(1.0, 2.0))).relu()
        merged: Tensor = self.merge(blank_padding(both, mask))
        return merged


class ClassicTrunk(nn.Module):
    """The paper's Table 1: seven convolutions and two BiLSTM layers of 256."""

    outputs = 512

    def __init__(self) -> None:
        super().__init__()
        self.shapes = nn.ModuleList(
            [
                conv_relu(1, 64).append(nn.MaxPool2d(2)),
                conv_relu(64, 128).append(nn.MaxPool2d(2)),
                conv_relu(128, 256),
                conv_relu(256, 256).append(nn.MaxPool2d((2, 1))),
                conv_relu(256, 512),
                conv_relu(512, 512).append(nn.MaxPool2d((2, 1))),
                conv_relu(512, 512, (2, 3), 1, (0, 1)),
            ]
        )
        self.recurrent = Recurrent(512, 256, layers=2)

    def forward(self, ink: Tensor, mask: Tensor | None) -> Tensor:
        states: Tensor = self.recurrent(_through(self.shapes, ink, mask), mask)
        return states


def _through(layers: nn.ModuleList, features: Tensor, mask: Tensor | None) -> Tensor:
    for layer in layers:
        features = blank_padding(layer(features, mask) if isinstance(layer, Residual) else layer(features), mask)
    return features


class Network(nn.Module):
    """The first head chooses the blank, a plain character or "an ideograph"; the second says which ideograph.

    The second holds thousands of classes, and this way it runs only on the few frames that need it.
    """

    def __init__(self, trunk: FastTrunk | ClassicTrunk, plain: int, ideographs: int, rank: int) -> None:
        super().__init__()
        self.trunk = trunk
        #: The first head's class for "an ideograph", which is also the first ideograph's class number.
        self.gate = plain + 1
        self.plain_head = nn.Linear(trunk.outputs, self.gate + 1)
        self.squeeze = nn.Linear(trunk.outputs, rank) if ideographs else nn.Identity()
        self.ideograph_head = nn.Linear(rank, ideographs) if ideographs else None

    def forward(self, images: Tensor) -> Tensor:
        """Bytes (batch, 1, 32, any width) to log-probabilities (batch, frames, the blank and each character)."""
        check_grey_bytes(images, HEIGHT)
        width = images.shape[-1]
        step = STRIDE if isinstance(self.trunk, FastTrunk) else FRAME
        features = self.forward_features(functional.pad(images, (0, -width % step)))[:, : -(-width // FRAME)]
        logits: Tensor = self.plain_head(features).float()
        if self.ideograph_head is None:
            return logits[..., : self.gate].log_softmax(-1)
        first, second = logits.log_softmax(-1), self.ideograph_head(self.squeeze(features)).float().log_softmax(-1)
        return torch.cat([first[..., : self.gate], first[..., self.gate :] + second], dim=-1)

    def forward_features(self, images: Tensor, inside: Tensor | None = None) -> Tensor:
        """Bytes (batch, 1, 32, width) to (batch, frames, channels). In packed rows, `inside` marks lines' frames."""
        mask = None if inside is None else inside.repeat_interleave(FRAME, dim=1)[:, None, None]
        ink = (images.float() / 255).contiguous(memory_format=torch.channels_last)
        features: Tensor = self.trunk(ink, mask)
        return features[:, :, 0].transpose(1, 2)


class Predictor(nn.Module):
    """Each frame's likeliest classes and their probabilities, both (batch, frames, candidates)."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, images: Tensor, inside: Tensor | None = None) -> tuple[Tensor, Tensor]:
        network, head = self.network, self.network.ideograph_head
        if isinstance(network.trunk, FastTrunk):  # An exported graph may be given any width.
            images = functional.pad(images, (0, STRIDE))[..., : (images.shape[-1] + STRIDE - 1) // STRIDE * STRIDE]
        features = network.forward_features(images, inside)
        count = min(CANDIDATES, network.gate + 1, head.out_features if head else CANDIDATES)
        probabilities, classes = network.plain_head(features).float().softmax(-1).topk(count)
        gated = classes == network.gate
        classes = classes.masked_fill(gated, 0)
        if head:
            lines, frames = gated[..., 0].nonzero().unbind(1)
            logits = head(network.squeeze(features[lines, frames][None]))[0]
            spare = functional.pad(logits, (0, 0, 0, 1))  # ONNX Runtime before 1.31 crashes on a TopK of no rows.
            likeliest, ideographs = (best[:-1] for best in spare.float().softmax(-1).topk(count))
            classes[lines, frames] = ideographs + network.gate
            probabilities[lines, frames] = likeliest * probabilities[lines, frames][:, :1]
        return classes, probabilities
