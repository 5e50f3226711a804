"""Kim's network, with an optional linear shortcut from TF-IDF weighted tokens and pairs to the classes.

Kim, "Convolutional Neural Networks for Sentence Classification", 2014.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from zoo_textcnn.config import TextCNNConfig
from zoo_textcnn.layers import ConvBlock

EMBEDDING_DEVIATION = 0.1
#: Each of the shortcut's weights is seldom seen, so it must move faster than the convolutions' at the same rate.
SHORTCUT_GAIN = 8.0
#: On the shortcut's squared weights: that of a support vector machine with C = 1.
PENALTY = 0.5
#: Margins lie near ±1. This brings them to the scale of logits.
SHARPNESS = 4.0


def look_up(table: Tensor, numbers: Tensor) -> Tensor:
    # A table that float16 holds exactly is exported as float16, which halves the graph.
    if torch.onnx.is_in_onnx_export() and torch.equal(table, table.half().float()):
        return functional.embedding(numbers, table.half()).float()
    return functional.embedding(numbers, table)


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

    def _max_over_time(self, block: nn.Module, sentence: Tensor, real: Tensor) -> Tensor:
        if self.valid:  # The causal windows that lie wholly in the text; of a shorter text, the one that holds it all.
            seen = real.long().cumsum(dim=1)
            real = real & ((seen > block.reach) | (seen == seen[:, -1:]))
        maps: Tensor = block(sentence)
        return (maps * real.unsqueeze(2)).max(dim=1).values  # ReLU leaves nothing below the zeros of padding.


class Shortcut(nn.Module):
    """A linear support vector machine on TF-IDF, trained in the same loop as the convolutions."""

    rarity: Tensor
    samples: Tensor

    def __init__(self, terms: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.zeros(terms, classes))
        self.register_buffer("rarity", torch.zeros(terms, 1))
        self.register_buffer("samples", torch.ones(1))

    def forward(self, inputs: Tensor) -> Tensor:
        terms = inputs.flatten(1)  # (batch, 2 × length)
        weights = look_up(self.rarity, terms)  # 0 for padding and unknown terms
        length = weights.square().sum(dim=1).clamp(min=1).sqrt()
        return SHORTCUT_GAIN * (look_up(self.embedding, terms) * weights).sum(dim=1) / length

    def loss(self, inputs: Tensor, targets: Tensor) -> Tensor:
        """Squared hinge, each class against the rest. Without the penalty, Adam overfits terms that occur once."""
        margins = self(inputs)
        signs = 2 * functional.one_hot(targets, margins.shape[1]) - 1
        hinge = (1 - signs * margins).relu().square().sum(dim=1).mean()
        return hinge + PENALTY * SHORTCUT_GAIN**2 * self.embedding.square().sum() / self.samples[0]


class Network(nn.Module):
    """The mean of its branches' logits. Each branch is trained to be right alone."""

    def __init__(self, config: TextCNNConfig, tokens: int, terms: int, classes: int) -> None:
        super().__init__()
        self.convolutions = Convolutions(config, tokens, classes)
        self.shortcut = Shortcut(terms, classes) if config.shortcut else None
        self.share = config.shortcut

    def forward(self, inputs: Tensor) -> Tensor:
        logits: Tensor = self.convolutions(inputs)
        if self.shortcut is not None:
            logits = (1 - self.share) * logits + self.share * SHARPNESS * self.shortcut(inputs)
        return logits
