"""Learning from a teacher's softened probabilities (Hinton, Vinyals and Dean, 2015)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from zoo.errors import ZooError
from zoo.models.base import Model
from zoo.models.classifier import Classifier, Taught
from zoo.parallel import batched, ordered_map
from zoo.registry.loading import load
from zoo.samples import Sample
from zoo.training.settings import Settings


class Teacher:
    """It sees each input once, unaugmented and in its own way, so any classifier of the task can teach any other."""

    def __init__(self, student: Model[Any], settings: Settings) -> None:
        if not isinstance(student, Classifier) or student.solves:
            raise ZooError(f"{student.name} cannot learn from a teacher: only classifiers that train by gradient do.")
        model = load(settings.teacher or "", device=student.device)
        if not isinstance(model, Classifier) or model.task_name != student.task_name:
            raise ZooError(f"The teacher must do {student.task_name}, and {model.name} does {model.task_name}.")
        model.check_ready()
        self.model, self.student, self.settings = model, student, settings

    def check_knows(self, labels: set[str]) -> None:
        if unknown := sorted(labels - set(self.model.labels)):
            raise ZooError(f"The teacher {self.model.name} does not know these classes: {', '.join(unknown[:20])}.")

    def teach(self, samples: Sequence[Sample]) -> list[Sample]:
        return [
            taught for batch in ordered_map(self._teach, batched(samples, self.model.batch_size)) for taught in batch
        ]

    def _teach(self, samples: list[Sample]) -> list[Sample]:
        temperature, alpha = self.settings.temperature, self.settings.alpha
        answers = dict(zip(self.model.labels, self.model.probabilities(self.model.decode(samples)).T, strict=True))
        matched = np.stack([answers.get(label, np.zeros(len(samples))) for label in self.student.labels], axis=1)
        # A power of the probabilities is the softmax of the logits over the temperature.
        soft = np.maximum(matched, 1e-30).astype(np.float32) ** (1 / temperature)
        soft /= soft.sum(axis=1, keepdims=True)
        return [
            Taught(sample.input, sample.target, sample.origin, soft=row, temperature=temperature, alpha=alpha)
            for sample, row in zip(samples, soft, strict=True)
        ]
