"""Fills a network's tables: from pretrained vectors, from the data's counts, and from the network that it replaces."""

from collections.abc import Mapping

import torch
from torch import Tensor

from zoo.arrays import Array
from zoo_textcnn.network import Network
from zoo_textcnn.shortcut import Shortcut
from zoo_textcnn.vocabulary import Vocabulary

#: Larger than random rows, so that tuning keeps more of what the vectors know.
PRETRAINED_DEVIATION = 0.3


@torch.no_grad()
def set_vectors(network: Network, vocabulary: Vocabulary, vectors: Mapping[str, Array]) -> None:
    rows = [vocabulary.numbers[token] for token in vectors]
    values = PRETRAINED_DEVIATION * torch.stack([torch.from_numpy(vector) for vector in vectors.values()])
    for table in network.convolutions.embeddings:
        table[rows] = values.to(table)


@torch.no_grad()
def set_rarity(shortcut: Shortcut, rarity: Array, samples: int) -> None:
    shortcut.rarity[:, 0] = torch.from_numpy(rarity)
    shortcut.samples.fill_(samples)


@torch.no_grad()
def carry_over(old: Network, new: Network, before: Vocabulary, after: Vocabulary, same_classes: bool) -> None:
    """Embeddings and filters always stay. What was learnt about the classes stays only if they do."""
    new.convolutions.blocks.load_state_dict(old.convolutions.blocks.state_dict())
    tokens = [after.numbers[token] for token in before.tokens]
    for source, target in zip(old.convolutions.embeddings, new.convolutions.embeddings, strict=True):
        target[tokens] = source
    if not same_classes:
        return
    new.convolutions.head.load_state_dict(old.convolutions.head.state_dict())
    if old.shortcut is not None and new.shortcut is not None:
        terms = [after.numbers[term] for term in before.terms]
        new.shortcut.embedding[terms] = old.shortcut.embedding
        rarity: Tensor = new.shortcut.rarity
        rarity[terms] = old.shortcut.rarity.where(old.shortcut.rarity > 0, rarity[terms])
        new.shortcut.counts[terms] = old.shortcut.counts
        new.shortcut.mix.copy_(old.shortcut.mix)
        new.shortcut.seen += old.shortcut.seen
        new.shortcut.samples += old.shortcut.samples
