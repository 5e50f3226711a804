"""The model under check, and what the rules share."""

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from zoo.data.opening import Data, spread_of
from zoo.data.options import ReadOptions
from zoo.export.agreement import difference
from zoo.models.base import Model
from zoo.models.generator import Generator
from zoo.registry.loading import load
from zoo.samples import Sample
from zoo.training.settings import settings_apart

#: The contract's bound on how far a confidence may move.
TOLERANCE = 0.001
SAMPLES, INPUTS = 12, 5


class Breach(Exception):
    """The model breaks a rule."""


class Inapplicable(Exception):
    """The rule does not concern this model, or cannot be tried on it."""


class Subject:
    def __init__(
        self,
        name: str | os.PathLike[str],
        device: str,
        config: dict[str, Any],
        data: "Data | None",
        reading: ReadOptions,
        scratch: Path,
    ) -> None:
        self.name, self.device, self.scratch = name, device, scratch
        self.training, self.config = settings_apart(config)
        self.model = self.load()
        #: The model with weights: its own, or those that it learns in the check.
        self.trained = self.model if getattr(self.model, "has_weights", True) else None
        if self.trained:
            self.trained.check_ready()
        task = getattr(self.model, "data_task", self.model.task)
        self.has_data = data is not None
        self.samples = list(task.examples(SAMPLES) if data is None else spread_of(data, task, SAMPLES, reading))

    def load(self, pretrained: bool = True) -> Model[Any]:
        return load(self.name, device=self.device, pretrained=pretrained, **self.config)

    def able_to(self, verb: str) -> Model[Any]:
        if verb not in self.model.verbs:
            raise Inapplicable(f"it does not {verb}")
        if not self.trained:
            raise Inapplicable("it has no weights, and could not be trained")
        return self.trained

    def labelled(self) -> list[Sample]:
        if not self.samples:
            raise Inapplicable(f"the task '{self.model.task_name}' has no examples: give --data")
        return self.samples

    @cached_property
    def inputs(self) -> list[Any]:
        model = self.able_to("predict")
        if self.has_data and not isinstance(model, Generator):
            return [sample.input for sample in self.samples[:INPUTS]]
        return model.example_inputs(INPUTS)

    @cached_property
    def results(self) -> list[Any]:
        """Of the inputs as one batch."""
        return list(self.able_to("predict").predict(self.inputs))


def require_same(expected: Sequence[Any], results: Sequence[Any], when: str) -> str:
    found = [difference(*pair) for pair in zip(expected, results, strict=True)]
    for number, one in enumerate(found, 1):
        if one.mismatch or one.gap > TOLERANCE:
            raise Breach(f"input {number} changes {when}: {one.mismatch or f'a confidence moves by {one.gap:.2g}'}")
    return f"{len(found)} inputs, within {max(one.gap for one in found):.1g}"
