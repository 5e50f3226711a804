"""Learning from a teacher's softened probabilities (Hinton, Vinyals and Dean, 2015)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from zoo.arrays import Array, Rng
from zoo.parallel import batched, ordered_map
from zoo.samples import Sample
from zoo.training.callbacks import Callback, Training
from zoo.training.settings import Settings

USUAL_TEMPERATURE = 5
#: The least that softening leaves of the best logit's usual lead, and on how many samples that is measured.
SOFTENED_LEAD, PROBES = 4, 64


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
    temperature: float = field(init=False)

    def on_start(self, training: Training) -> None:
        self.temperature = self.settings.temperature or self._suitable_temperature(training.validation)
        if isinstance(training.data, Sequence):
            training.data = self.teach(training.data)
        else:
            training.transforms.append(self.teach)
            training.uses_workers = False  # The teacher's network cannot follow into them.

    def _suitable_temperature(self, samples: Sequence[Sample]) -> float:
        """A teacher with small logits is softened less, or its answers would be nearly flat."""
        probabilities = self.teacher.probabilities(self.teacher.decode(samples[:PROBES]))
        logits = np.log(np.maximum(probabilities, 1e-30))
        lead = np.median(logits.max(axis=1) - np.median(logits, axis=1))
        return float(np.clip(lead / SOFTENED_LEAD, 1, USUAL_TEMPERATURE))

    def teach(self, samples: Sequence[Sample], rng: Rng | None = None) -> list[Sample]:
        batches = batched(samples, self.teacher.batch_size)
        return [taught for batch in ordered_map(self._teach, batches) for taught in batch]

    def _teach(self, samples: list[Sample]) -> list[Sample]:
        temperature, alpha = self.temperature, self.settings.alpha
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
