"""A linear path from TF-IDF weighted tokens and pairs straight to the classes.

On a few thousand texts, convolutions learn little about rare terms, and those are what tell topics apart.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from zoo_textcnn.layers import look_up

#: Each weight is seldom seen, so it must move faster than the convolutions' at the same learning rate.
GAIN = 4.0
#: On the squared weights: that of a support vector machine with C = 1.
PENALTY = 0.5
#: What naive Bayes adds to each count.
SMOOTHING = 0.3
#: The weights of the convolutions, the support vector machine and naive Bayes, until held-out data moves them.
MIX = (0.3, 0.7, 0.1)
#: Margins lie near ±1. This brings them to the scale of logits.
SHARPNESS = 3.0


class Shortcut(nn.Module):
    """A support vector machine and complement naive Bayes (Rennie et al., 2003), both learnt batch by batch."""

    rarity: Tensor
    counts: Tensor
    samples: Tensor
    seen: Tensor
    mix: Tensor

    def __init__(self, terms: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Parameter(torch.zeros(terms, classes))
        self.register_buffer("rarity", torch.zeros(terms, 1))  # 0 for padding and unknown terms
        self.register_buffer("counts", torch.zeros(terms, classes))
        self.register_buffer("samples", torch.ones(1))  # in the data
        self.register_buffer("seen", torch.zeros(1))  # in `counts`, over all epochs
        self.register_buffer("mix", torch.tensor(MIX))

    def forward(self, inputs: Tensor) -> Tensor:
        """(batch, classes, 2): the logits of the support vector machine and of naive Bayes."""
        terms, features = self._features(inputs)
        totals = self.counts.sum(dim=0, keepdim=True)
        share = self._elsewhere(look_up(self.counts, terms), 1) / self._elsewhere(totals, self.counts.shape[0])
        weights = GAIN * look_up(self.embedding, terms), -functional.log_softmax(share.log(), dim=2)
        return SHARPNESS * torch.stack([(weight * features).sum(dim=1) for weight in weights], dim=2)

    def learn(self, inputs: Tensor, targets: Tensor) -> Tensor:
        """Count the batch, and return each text's squared hinge loss, each class against the rest."""
        terms, features = self._features(inputs)
        self.counts.index_put_((terms, targets.unsqueeze(1)), features[:, :, 0], accumulate=True)
        self.seen += len(targets)
        margins = GAIN * (look_up(self.embedding, terms) * features).sum(dim=1)
        signs = 2 * functional.one_hot(targets, margins.shape[1]) - 1
        hinges: Tensor = (1 - signs * margins).relu().square().sum(dim=1)
        return hinges

    def penalty(self) -> Tensor:
        """Without it, Adam overfits the terms that occur once."""
        return PENALTY * GAIN**2 * self.embedding.square().sum() / self.samples[0]

    def _features(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        """The terms (batch, 2 × length), and their TF-IDF weights (batch, 2 × length, 1) at unit length."""
        tokens, pairs, *buckets = inputs.unbind(2)
        if buckets:  # A token without a weight of its own takes its bucket's.
            tokens = tokens.where(look_up(self.rarity, tokens)[:, :, 0] > 0, buckets[0])
        terms = torch.stack([tokens, pairs], dim=2).flatten(1)
        rarity = look_up(self.rarity, terms)
        return terms, rarity / rarity.square().sum(dim=1, keepdim=True).clamp(min=1).sqrt()

    def _elsewhere(self, counts: Tensor, terms: int) -> Tensor:
        """The smoothed count, for one pass over the data, in all classes but each."""
        passes = (self.seen / self.samples).clamp(min=1)
        return (counts.sum(dim=-1, keepdim=True) - counts) / passes + SMOOTHING * terms
