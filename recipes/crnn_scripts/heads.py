"""Heads that learn thousands of new classes from a few examples of each."""

import unicodedata

import torch
from torch import nn
from torch.nn import functional

from zoo.tasks.pages.look_alikes import FOLDED
from zoo_crnn.alphabet import is_ideograph
from zoo_synth.alphabet import script_of

SHRINKAGE = 0.02


def components(label: str, new: bool) -> list[str]:
    """What a character shares with others: its script, its letter and accents, or its jamo and their arrangement."""
    if len(label) > 1 or not label.isalpha():
        return []
    if is_ideograph(label):
        return ["new ideograph"] * new
    script, parts = script_of(label), unicodedata.normalize("NFD", label)
    if script == "HANGUL":
        initial, vowel, final = parts[0], parts[1], parts[2:]
        below, closed = vowel in "ᅩᅭᅮᅲᅳ", bool(final)
        return [script, initial, vowel, f"final {final}", f"{initial} {below} {closed}", f"{vowel} {closed}"]
    if label.isascii():
        return []
    return [script, f"{script} {label.isupper()}", *parts, *(f"{mark} {label.isupper()}" for mark in parts[1:])]


class TrainingHead(nn.Module):
    """A linear layer in another basis: its input is whitened, and each row adds those of its components.

    Whitened, a step for one character barely changes the answer for others. Shared, an accent is learnt once.
    """

    def __init__(self, features: int, shared: list[list[str]]) -> None:
        super().__init__()
        self.out_features = len(shared)
        names = sorted({name for row in shared for name in row})
        numbers = {name: number for number, name in enumerate(names)}
        self.rows = nn.Parameter(torch.zeros(len(shared), features + 1))
        self.shared = nn.Parameter(torch.zeros(len(names), features + 1))
        self.register_buffer("mean", torch.zeros(features))
        self.register_buffer("whitening", torch.eye(features))
        pairs = torch.tensor([(row, numbers[name]) for row, own in enumerate(shared) for name in own])
        self.register_buffer("pairs", pairs.T.contiguous(), persistent=False)

    def table(self) -> torch.Tensor:
        return self.rows.index_add(0, self.pairs[0], self.shared[self.pairs[1]])

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        white = functional.pad((features - self.mean) @ self.whitening, (0, 1), value=1)
        return functional.linear(white, self.table())

    @torch.no_grad()
    def start_from(self, linear: nn.Linear, features: torch.Tensor) -> None:
        """The same function as `linear`, up to what a softmax ignores."""
        variances, axes = torch.linalg.eigh(features.T.double().cov())
        deviations = (variances + SHRINKAGE * variances.median()).sqrt()
        self.mean[:], self.whitening[:] = features.mean(0), axes / deviations
        rows = torch.cat([linear.weight @ (axes * deviations).float(), linear(self.mean)[:, None]], dim=1)
        self.rows[:] = rows - rows.mean(0)

    @torch.no_grad()
    def write_to(self, linear: nn.Linear) -> None:
        table = self.table()
        linear.weight[:] = table[:, :-1] @ self.whitening.T
        linear.bias[:] = table[:, -1] - linear.weight @ self.mean


@torch.no_grad()
def start_like_relatives(network: nn.Module, labels: list[str], old: set[str]) -> None:
    """A new plain character starts as an unlikely copy of the known one that it resembles."""
    head, rows = network.plain_head, {label: row for row, label in enumerate(labels, 1)}
    for label in set(labels[: network.gate - 1]) - old:
        base = unicodedata.normalize("NFKD", label)[0]
        relative = {"−": "–", "и": "n", "п": "n", "б": "6", "з": "3", "З": "3", "ь": "b", "г": "r"}.get(label, base)
        # Most small Cyrillic letters are shaped like capitals.
        for known in (FOLDED.get(label), relative, FOLDED.get(base), FOLDED.get(base.upper())):
            if known in old:
                head.weight[rows[label]], head.bias[rows[label]] = head.weight[rows[known]], head.bias[rows[known]] - 6
                break


@torch.no_grad()
def imprint(head: nn.Linear, means: torch.Tensor, seen: torch.Tensor, old: int) -> None:
    """Rows for new ideographs from their mean features, by the linear map that best gives the old rows from theirs."""
    known, new = seen[seen < old], seen[seen >= old]
    centre = means[known].mean(0)
    inputs, centred = (means[known] - centre).double(), head.weight[known] - head.weight[:old].mean(0)
    gram = inputs.T @ inputs
    mapping = torch.linalg.solve(gram + 1e-3 * gram.diag().median() * torch.eye(len(gram)), inputs.T @ centred.double())
    rows = (means[new] - centre) @ mapping.float()
    head.weight[new] = rows + head.weight[:old].mean(0)
    # Each just wins at its own mean, so that it takes nothing from its neighbours.
    rival = head(means[new])[:, :old].max(1).values
    head.bias[new] = rival + 1 - (head.weight[new] * means[new]).sum(1)
