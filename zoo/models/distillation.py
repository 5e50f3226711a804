"""Learning from a teacher's softened probabilities (Hinton, Vinyals and Dean, 2015)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from zoo.arrays import Array, Rng
from zoo.parallel import batched, ordered_map
from zoo.samples import Sample
from zoo.training.callbacks import Callback, Training
from zoo.training.settings import Settings


@dataclass(slots=True, kw_only=True)
class SoftSample(Sample):
    """A sample with a teacher's answer."""

    #: The teacher's probability for each of the student's labels, softened by `temperature`.
    soft: Array
    temperature: float
    #: The share of the loss that follows the teacher.
    alpha: float


@dataclass
class Distillation(Callback):
    """The teacher sees each input once, unaugmented and in its own way, so any classifier can teach any other."""

    teacher: Any
    student: Any
    settings: Settings

    def on_start(self, training: Training) -> None:
        if isinstance(training.data, Sequence):
            training.data = self.teach(training.data)
        else:
            training.transforms.append(self.teach)
            training.uses_workers = False  # The teacher's network cannot follow into them.

    def teach(self, samples: Sequence[Sample], rng: Rng | None = None) -> list[Sample]:
        batches = batched(samples, self.teacher.batch_size)
        return [taught for batch in ordered_map(self._teach, batches) for taught in batch]

    def _teach(self, samples: list[Sample]) -> list[Sample]:
        temperature, alpha = self.settings.temperature, self.settings.alpha
        probabilities = self.teacher.probabilities(self.teacher.decode(samples))
        answers = dict(zip(self.teacher.labels, probabilities.T, strict=True))
        matched = np.stack([answers.get(label, np.zeros(len(samples))) for label in self.student.labels], axis=1)
        # A power of the probabilities is the softmax of the logits over the temperature.
        soft = np.maximum(matched, 1e-30).astype(np.float32) ** (1 / temperature)
        soft /= soft.sum(axis=1, keepdims=True)
        return [
            SoftSample(sample.input, sample.target, sample.origin, soft=row, temperature=temperature, alpha=alpha)
            for sample, row in zip(samples, soft, strict=True)
        ]
