"""Layers for any PyTorch network: the length-keeping convolution block, and a table look-up."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn import functional


class ConvBlock(nn.Module):
    """A 1-D convolution and ReLU, from (batch, length, `features`) to (batch, length, `maps`).

    "same" centres each window on its place; "causal" ends it there, so no place sees a later one.
    """

    def __init__(
        self, features: int, maps: int, width: int, dilation: int = 1, padding: Literal["same", "causal"] = "same"
    ) -> None:
        super().__init__()
        if padding not in ("same", "causal"):
            raise ValueError(f"padding is 'same' or 'causal', not {padding!r}")
        self.convolution = nn.Conv1d(features, maps, width, dilation=dilation)
        #: How far a window's last place is from its first.
        self.reach = (width - 1) * dilation
        self.before = self.reach if padding == "causal" else self.reach // 2

    def forward(self, sequence: Tensor, mask: Tensor | None = None) -> Tensor:
        """`mask` (batch, length) is false at padding, which then changes no other place and comes out as zeros."""
        if mask is not None:
            sequence = sequence * mask.unsqueeze(2)
        padded = functional.pad(sequence, (0, 0, self.before, self.reach - self.before))
        # As a 2-D convolution it runs on channels-last memory, which is how the sequence already lies.
        weight, (dilation,) = self.convolution.weight.unsqueeze(2), self.convolution.dilation
        maps = functional.conv2d(
            padded.unsqueeze(1).permute(0, 3, 1, 2), weight, self.convolution.bias, dilation=(1, dilation)
        )
        maps = maps.permute(0, 2, 3, 1).flatten(1, 2).relu()
        return maps if mask is None else maps * mask.unsqueeze(2)


def look_up(table: Tensor, numbers: Tensor) -> Tensor:
    # A table that float16 holds exactly is exported as float16, which halves the graph.
    if torch.onnx.is_in_onnx_export() and torch.equal(table, table.half().float()):
        return functional.embedding(numbers, table.half()).float()
    return functional.embedding(numbers, table)
