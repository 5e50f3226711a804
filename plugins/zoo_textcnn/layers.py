"""Layers for any PyTorch network: the length-keeping convolution block, and a table look-up."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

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
        self.dilation = dilation
        #: How far a window's last place is from its first.
        self.reach = (width - 1) * dilation
        self.before = self.reach if padding == "causal" else self.reach // 2

    def forward(self, sequence: Tensor, mask: Tensor | None = None) -> Tensor:
        """`mask` (batch, length) is false at padding, which then changes no other place and comes out as zeros."""
        if mask is not None:
            sequence = sequence * mask.unsqueeze(2)
        maps = _convolved(self._padded(sequence), self.convolution.weight, self.convolution.bias, self.dilation)
        maps = maps.relu().permute(0, 2, 3, 1).flatten(1, 2)
        return maps if mask is None else maps * mask.unsqueeze(2)

    def maxima(self, sequence: Tensor, places: Tensor) -> Tensor:
        """Each map's greatest value at the `places` (batch, length), with a backward pass that suits a CPU."""
        highest: Tensor = _Maxima.apply(self._padded(sequence), self.convolution.weight, places, self.dilation)
        assert self.convolution.bias is not None
        return (highest + self.convolution.bias).relu()

    def _padded(self, sequence: Tensor) -> Tensor:
        return functional.pad(sequence, (0, 0, self.before, self.reach - self.before))


def _convolved(sequence: Tensor, weight: Tensor, bias: Tensor | None, dilation: int) -> Tensor:
    """(batch, maps, 1, length). As a 2-D convolution it runs on channels-last memory, as the sequence already lies."""
    image = sequence.unsqueeze(1).permute(0, 3, 1, 2)
    return functional.conv2d(image, weight.unsqueeze(2), bias, dilation=(1, dilation))


class _Maxima(torch.autograd.Function):
    """Only one window of a text reaches each maximum. PyTorch's own backward pass multiplies the others by 0."""

    @staticmethod
    def forward(context: Any, sequence: Tensor, weight: Tensor, places: Tensor, dilation: int) -> Tensor:
        maps = _convolved(sequence, weight, None, dilation)
        maps.permute(0, 2, 3, 1)[:, 0][~places] = -torch.inf
        highest, winners = functional.max_pool2d(maps, (1, maps.shape[3]), return_indices=True)
        context.save_for_backward(sequence, weight, winners.flatten(1))
        context.dilation = dilation
        return highest.flatten(1).to(weight.dtype)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, None, None]:
        sequence, weight, winners = context.saved_tensors
        rows, taps = sequence.flatten(0, 1), weight.permute(2, 0, 1).contiguous()  # (width, maps, features)
        maps, texts = gradient.T.nonzero(as_tuple=True)  # Dropout and ReLU leave under half.
        starts, amounts = texts * sequence.shape[1] + winners[texts, maps], gradient[texts, maps]
        by_map, by_start = _sums(maps, len(weight), starts, amounts), _sums(starts, len(rows), maps, amounts)
        to_rows, to_taps = torch.zeros_like(rows), []
        for place, tap in enumerate(taps):
            shift = place * context.dilation
            to_taps.append(by_map(rows[shift:]))
            to_rows[shift:] += by_start(tap)[: len(rows) - shift]
        return to_rows.view_as(sequence), torch.stack(to_taps, dim=2), None, None


def _sums(bags: Tensor, count: int, rows: Tensor, amounts: Tensor) -> Callable[[Tensor], Tensor]:
    """A sparse matrix product: for each of `count` bags, the sum of a table's `rows` in it, times their `amounts`."""
    order, sizes = bags.argsort(stable=True), bags.bincount(minlength=count)
    offsets = sizes.cumsum(0) - sizes
    return partial(
        functional.embedding_bag, rows[order], offsets=offsets, mode="sum", per_sample_weights=amounts[order]
    )


def look_up(table: Tensor, numbers: Tensor) -> Tensor:
    # A table that float16 holds exactly is exported as float16, which halves the graph.
    if torch.onnx.is_in_onnx_export() and torch.equal(table, table.half().float()):
        return functional.embedding(numbers, table.half()).float()
    return functional.embedding(numbers, table)
