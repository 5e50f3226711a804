"""Rehearsal: general lines join the user's in fine-tuning, so that what the model read before is not forgotten."""

import logging
import string
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

import torch

import zoo
from zoo.arrays import Rng
from zoo.data.options import ReadOptions
from zoo.training import Callback, StartingWeights, Training, open_data

#: Longer generated lines are passed over: they would take half of the time and add little.
MAX_ASPECT = 12
#: This share of a generator's lines are random characters of the model's alphabet, most of which text seldom holds.
RANDOM_SHARE = 0.25
#: Those of one line lie this close in the alphabet, and so are mostly of one script.
NEIGHBOURS = 64
#: How many lines are drawn, at most, for each one that is needed.
TRIES = 30


@dataclass
class GeneralLines:
    """Lines that an alphabet can spell, from a generator or from labelled data."""

    source: Any
    alphabet: list[str]
    ratio: float

    def __post_init__(self) -> None:
        self.spells = frozenset(self.alphabet).issuperset

    def mix(self, samples: list[zoo.Sample], rng: Rng) -> list[zoo.Sample]:
        return samples + self.draw(round(self.ratio * len(samples)), rng)

    def draw(self, count: int, rng: Rng) -> list[zoo.Sample]:
        if isinstance(self.source, Sequence):
            return [self.source[index] for index in rng.integers(len(self.source), size=count)]
        lines = self._usable(self._random_line, round(RANDOM_SHARE * count), rng)
        return lines + self._usable(self.source.draw_sample, count - len(lines), rng)

    def _usable(self, draw: Callable[[Rng], zoo.Sample], count: int, rng: Rng) -> list[zoo.Sample]:
        def drawn() -> Iterator[zoo.Sample]:
            for _ in range(TRIES * count):
                with suppress(zoo.ZooError):  # This machine's fonts may lack a script.
                    yield draw(rng)

        short = (line for line in drawn() if line.input.shape[1] <= MAX_ASPECT * line.input.shape[0])
        return list(islice((line for line in short if self.spells(line.target)), count))

    def _random_line(self, rng: Rng) -> zoo.Sample:
        places = rng.integers(len(self.alphabet)) + rng.integers(NEIGHBOURS, size=rng.integers(1, MAX_ASPECT))
        line = self.source.predict_batch(["".join(self.alphabet[place % len(self.alphabet)] for place in places)])[0]
        return zoo.Sample(line.image, line.text)


def general_lines(model: Any, alphabet: list[str], rng: Rng) -> GeneralLines | None:
    """What a model with this alphabet rehearses, if anything."""
    config, known = model.config, frozenset(alphabet)
    is_default = config.rehearsal_data == type(config).model_fields["rehearsal_data"].default
    # A model that never read general text has none to forget.
    if not config.rehearsal or (is_default and (config.characters or not known.issuperset(string.ascii_letters))):
        return None
    source = open_data(config.rehearsal_data, model.registry.task(model.task_name), ReadOptions())
    if isinstance(source, Sequence):
        given, source = len(source), [line for line in source if known.issuperset(line.target)]
        if unknown := given - len(source):
            logging.getLogger("zoo").warning("%d rehearsal lines are left out: they hold new characters.", unknown)
    lines = GeneralLines(source, alphabet, config.rehearsal)
    if not (source and lines.draw(4, rng)):
        raise zoo.ZooError(f"{model.name} can spell no line of its rehearsal_data, {config.rehearsal_data}.")
    return lines


class Rehearsal(Callback):
    """Mixes general lines in, and freezes the ideographs that are not in the user's labels.

    A run meets few of the thousands, and each step would make all the others less likely.
    """

    def __init__(self, model: Any, start: StartingWeights, lines: GeneralLines | None) -> None:
        self.model, self.start, self.lines = model, start, lines
        #: False also where the data is the very generator that would be rehearsed.
        self.is_on = False
        self.learning: torch.Tensor | None = None

    def on_start(self, training: Training) -> None:
        if not self.lines:
            return
        known, source, data = self.start.weights.labels, self.lines.source, training.data
        self.lines = GeneralLines(source, known, self.lines.ratio)
        generated = isinstance(data, zoo.Generator) and isinstance(source, zoo.Generator)
        self.is_on = not (generated and data.identity() == source.identity())  # type: ignore[union-attr]
        if self.is_on:
            training.transforms.append(self.lines.mix)
        if self.is_on and (head := self.model.network.ideograph_head):
            labelled = [*training.validation, *(data if isinstance(data, Sequence) else ())]
            frozen = set(known).difference(*(line.target for line in labelled))
            rows = [label not in frozen for label in self.model.labels[-head.out_features :]]
            self.learning = torch.tensor(rows, device=head.bias.device)

    def after_backward(self, network: Any, loss: torch.Tensor) -> None:
        if self.learning is not None and network.ideograph_head.weight.grad is not None:
            network.ideograph_head.weight.grad *= self.learning[:, None]
            network.ideograph_head.bias.grad *= self.learning
            network.squeeze.zero_grad(set_to_none=False)
