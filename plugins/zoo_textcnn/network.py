"""Kim's network, with an optional linear shortcut from TF-IDF weighted tokens and pairs to the classes.

Kim, "Convolutional Neural Networks for Sentence Classification", 2014.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from zoo.arrays import Batch
from zoo_textcnn.config import TextCNNConfig
from zoo_textcnn.layers import ConvBlock, look_up
from zoo_textcnn.shortcut import MIX, Shortcut

EMBEDDING_DEVIATION = 0.05
#: Keeps the branches near their usual weights until there are enough held-out texts to say otherwise.
MIX_PRIOR = 10.0
#: A text's chance to be sampled is in proportion to this plus its difficulty, whose mean is 1.
EVEN_SHARE = 0.5


class Convolutions(nn.Module):
    def __init__(self, config: TextCNNConfig, tokens: int, classes: int) -> None:
        super().__init__()
        table = torch.randn(tokens, config.dimension) * EMBEDDING_DEVIATION
        learns = {"static": [False], "two-channel": [True, False]}.get(config.embeddings, [True])
        self.embeddings = nn.ParameterList(nn.Parameter(table.clone(), requires_grad) for requires_grad in learns)
        self.valid = config.padding == "valid"
        padding = "causal" if config.padding == "valid" else config.padding
        self.blocks = nn.ModuleList(
            ConvBlock(config.dimension, config.maps, width, config.dilation, padding) for width in config.widths
        )
        self.dropout = nn.Dropout(config.dropout)
        self.head = nn.Linear(len(config.widths) * config.maps, classes)

    def forward(self, inputs: Tensor) -> Tensor:
        tokens = inputs[:, :, 0]  # (batch, length)
        real = tokens > 0
        # Kim applies each filter to both channels and adds the results, which is the filter applied to their sum.
        first, *others = (look_up(table, tokens) for table in self.embeddings)
        sentence = sum(others, first) * real.unsqueeze(2)  # (batch, length, dimension)
        pooled = [self._max_over_time(block, sentence, real) for block in self.blocks]  # (batch, maps) each
        logits: Tensor = self.head(self.dropout(torch.cat(pooled, dim=1)))
        return logits

    def sampled_loss(self, inputs: Tensor, targets: Tensor, difficulty: Tensor, count: int) -> Tensor:
        """The batch's cross-entropy, estimated without bias from about `count` texts, the difficult ones above all."""
        shares = difficulty / difficulty.mean().clamp(min=1e-6) + EVEN_SHARE
        chances = (count * shares / shares.sum()).clamp(max=1)
        chosen = torch.rand_like(chances) < chances
        losses = functional.cross_entropy(self(inputs[chosen]), targets[chosen], reduction="none")
        return (losses / chances[chosen]).sum() / len(targets)

    def _max_over_time(self, block: Any, sentence: Tensor, real: Tensor) -> Tensor:
        if self.valid:  # The causal windows that lie wholly in the text; of a shorter text, the one that holds it all.
            seen = real.long().cumsum(dim=1)
            real = real & ((seen > block.reach) | (seen == seen[:, -1:]))
        if torch.is_grad_enabled() and self.training and sentence.is_cpu:
            highest: Tensor = block.maxima(sentence, real)
            return highest
        maps: Tensor = block(sentence)
        return (maps * real.unsqueeze(2)).max(dim=1).values  # ReLU leaves nothing below the zeros of padding.


class Network(nn.Module):
    """A weighted sum of its branches' logits. There is a shortcut only where the vocabulary has pairs or buckets."""

    def __init__(self, config: TextCNNConfig, tokens: int, terms: int, classes: int) -> None:
        super().__init__()
        self.convolutions = Convolutions(config, tokens, classes)
        self.shortcut = Shortcut(terms, classes) if terms > tokens else None
        self.use_shortcut = config.shortcut

    def forward(self, inputs: Tensor) -> Tensor:
        if self.shortcut is None or not self.use_shortcut:
            return self.convolutions.forward(inputs)
        return (self._branches(self.shortcut, inputs) * self.shortcut.mix).sum(dim=2)

    def _branches(self, shortcut: Shortcut, inputs: Tensor) -> Tensor:
        """(batch, classes, 3)."""
        return torch.cat([self.convolutions(inputs).unsqueeze(2).float(), shortcut(inputs)], dim=2)

    @torch.no_grad()
    def balance(self, batches: Iterable[Batch]) -> float | None:
        """Weigh the branches so that held-out labels are likeliest, and return their geometric mean probability."""
        if self.shortcut is None:
            return None
        self.eval()
        mixes = torch.cartesian_prod(*[torch.linspace(0, 1.2, 13)] * 3).to(self.shortcut.mix)  # (candidates, 3)
        losses, count = mixes.new_zeros(len(mixes)), 0
        for batch in batches:
            inputs, targets = (torch.tensor(batch[name], device=mixes.device) for name in ("inputs", "targets"))
            logits = self._branches(self.shortcut, inputs) @ mixes.T
            losses -= logits.log_softmax(dim=1)[torch.arange(len(targets)), targets].sum(dim=0)
            count += len(targets)
        best = (losses + MIX_PRIOR * (mixes - mixes.new_tensor(MIX)).square().sum(dim=1)).argmin()
        self.shortcut.mix.copy_(mixes[best])
        return float((-losses[best] / count).exp())
