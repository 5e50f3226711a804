"""Growing the alphabet: each old character keeps its row of the heads, and new ones learn faster."""

from dataclasses import dataclass, field
from typing import Any

import torch
from torch import nn

from zoo.training import Callback, StartingWeights, Training
from zoo_crnn.alphabet import count_plain

#: A new character starts this unlikely, so that it changes no reading before it is learnt.
NEW_BIAS = -6.0
#: The learning-rate multiplier of a new character, which starts from nothing.
NEW_RATE = 30
HEADS = ("plain_head", "ideograph_head")


@torch.no_grad()
def copy_heads(old: nn.Module, new: nn.Module, old_labels: list[str], new_labels: list[str]) -> None:
    for name, old_rows, new_rows in zip(HEADS, _rows(old_labels), _rows(new_labels), strict=True):
        if old_rows:
            source, target = getattr(old, name), getattr(new, name)
            places = {label: row for row, label in enumerate(new_rows)}
            kept = [places[label] for label in old_rows]
            target.weight[:] = source.weight.mean(dim=0)
            target.bias[:] = source.bias.mean() + NEW_BIAS
            target.weight[kept], target.bias[kept] = source.weight, source.bias


@dataclass
class NewCharacterRate(Callback):
    """Lengthens each step for new characters' rows. A parameter group could take only a whole head."""

    model: Any
    start: StartingWeights
    new_rows: dict[str, list[int]] = field(default_factory=dict)
    before: dict[str, torch.Tensor] = field(default_factory=dict)

    def on_start(self, training: Training) -> None:
        known = {"blank", "gate", *self.start.weights.labels}
        for name, labels in zip(HEADS, _rows(self.model.labels), strict=True):
            if rows := [row for row, label in enumerate(labels) if label not in known]:
                self.new_rows[name] = rows

    @torch.no_grad()
    def before_step(self, network: nn.Module) -> None:
        self.before = {name: getattr(network, name).weight[rows] for name, rows in self.new_rows.items()}

    @torch.no_grad()
    def after_step(self, network: nn.Module) -> None:
        for name, rows in self.new_rows.items():
            weight = getattr(network, name).weight
            weight[rows] = self.before[name].lerp(weight[rows], NEW_RATE)


def _rows(labels: list[str]) -> tuple[list[str], list[str]]:
    plain = count_plain(labels)
    return ["blank", *labels[:plain], "gate"], labels[plain:]
