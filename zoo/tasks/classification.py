"""Giving an input one of a fixed set of labels."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from zoo.models.task import Task
from zoo.results import Classification


class ClassScore(NamedTuple):
    label: str
    samples: int
    precision: float
    recall: float
    f1: float


def class_scores(targets: Sequence[str], results: Sequence[Classification]) -> list[ClassScore]:
    """The figures of each class that the data holds. Classes are matched by name."""
    support, predicted = Counter(targets), Counter(result.label for result in results)
    right = Counter(target for target, result in zip(targets, results, strict=True) if target == result.label)
    return [
        ClassScore(
            label,
            count,
            precision=right[label] / max(1, predicted[label]),
            recall=right[label] / count,
            f1=2 * right[label] / (count + predicted[label]),
        )
        for label, count in sorted(support.items())
    ]


class Classifying(Task):
    """The base of tasks that give an input one of a fixed set of labels."""

    def metrics(self, targets: Sequence[str], results: Sequence[Classification]) -> dict[str, float]:
        """Classes are weighted by how many samples each has, which makes recall equal to accuracy."""
        scores, total = class_scores(targets, results), len(targets)
        accuracy = sum(target == result.label for target, result in zip(targets, results, strict=True)) / total
        return {
            "accuracy": accuracy,
            "precision": sum(score.samples * score.precision for score in scores) / total,
            "recall": accuracy,
            "f1": sum(score.samples * score.f1 for score in scores) / total,
        }
