"""Growing the alphabet: each old character keeps its row of the heads."""

import torch
from torch import nn

from zoo_crnn.alphabet import count_plain

#: A new character starts this unlikely, so that it changes no reading before it is learnt.
NEW_BIAS = -6.0


@torch.no_grad()
def copy_heads(old: nn.Module, new: nn.Module, old_labels: list[str], new_labels: list[str]) -> None:
    for name, old_rows, new_rows in zip(
        ("plain_head", "ideograph_head"), _rows(old_labels), _rows(new_labels), strict=True
    ):
        if old_rows:
            source, target = getattr(old, name), getattr(new, name)
            places = {label: row for row, label in enumerate(new_rows)}
            kept = [places[label] for label in old_rows]
            target.weight[:] = source.weight.mean(dim=0)
            target.bias[:] = source.bias.mean() + NEW_BIAS
            target.weight[kept], target.bias[kept] = source.weight, source.bias


def _rows(labels: list[str]) -> tuple[list[str], list[str]]:
    plain = count_plain(labels)
    return ["blank", *labels[:plain], "gate"], labels[plain:]
