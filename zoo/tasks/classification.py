"""Giving an input one of a fixed set of labels."""

from collections import Counter
from collections.abc import Sequence

from zoo.results import Classification
from zoo.tasks.base import Task


class Classifying(Task):
    def metrics(self, targets: Sequence[str], results: Sequence[Classification]) -> dict[str, float]:
        """Classes are matched by name, and weighted by how many samples each has."""
        support, predicted = Counter(targets), Counter(result.label for result in results)
        right = Counter(target for target, result in zip(targets, results, strict=True) if target == result.label)
        total = len(targets)
        return {
            "accuracy": right.total() / total,
            "precision": sum(support[label] * hits / predicted[label] for label, hits in right.items()) / total,
            "recall": right.total() / total,
            "f1": sum(support[label] * 2 * hits / (support[label] + predicted[label]) for label, hits in right.items())
            / total,
        }
