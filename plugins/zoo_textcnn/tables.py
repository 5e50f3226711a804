"""Fills a network's tables: from pretrained vectors, from the data's counts, and from the network that it replaces."""

from collections.abc import Mapping

import torch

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
    sources, targets = _matching_rows(before, after, before.tokens)
    for source, target in zip(old.convolutions.embeddings, new.convolutions.embeddings, strict=True):
        target[targets] = source[sources]
    if not same_classes:
        return
    new.convolutions.head.load_state_dict(old.convolutions.head.state_dict())
    if old.shortcut is not None and new.shortcut is not None:
        sources, targets = _matching_rows(before, after, before.terms)
        if before.buckets:
            sources += [len(before.terms) + bucket % before.buckets for bucket in range(after.buckets)]
            targets += range(len(after.terms), after.size)
        new.shortcut.embedding[targets] = old.shortcut.embedding[sources]
        rarity = old.shortcut.rarity[sources]
        new.shortcut.rarity[targets] = rarity.where(rarity > 0, new.shortcut.rarity[targets])
        new.shortcut.counts[targets] = old.shortcut.counts[sources]
        new.shortcut.mix.copy_(old.shortcut.mix)
        new.shortcut.seen += old.shortcut.seen
        new.shortcut.samples += old.shortcut.samples


def _matching_rows(before: Vocabulary, after: Vocabulary, terms: list[str]) -> tuple[list[int], list[int]]:
    kept = [term for term in terms if term in after.numbers]
    return [before.numbers[term] for term in kept], [after.numbers[term] for term in kept]
