"""Weight averaging: the mean of the starting and the tuned weights.

Validation lines are printed like the training lines, so they cannot show what tuning costs on other print.
Halfway, that cost is about nothing and much of the gain remains.
"""

import logging
import math
from collections.abc import Sequence
from typing import Any

import zoo
from zoo.arrays import Array
from zoo.results import Evaluation

log = logging.getLogger("zoo")


def average_with_start(
    model: zoo.NeuralModel[Any], start: dict[str, Array], validation: Sequence[zoo.Sample], least_score: float
) -> None:
    """Move the network halfway back to `start`, unless that clearly costs accuracy."""
    tuned, whole = model.to_weights(graph=False).tensors, model.eval(validation)
    # A head that has grown keeps all that it learnt.
    alike = {name: value for name, value in start.items() if value.shape == tuned[name].shape}
    mean = tuned | {name: ((tuned[name] + value) / 2).astype(tuned[name].dtype) for name, value in alike.items()}
    model.load_tensors(mean)
    half = model.eval(validation)
    if model.task.score(half.metrics) < least_score or clearly_better(whole, half, model.task):
        model.load_tensors(tuned)
    else:
        log.info("The recogniser keeps half of what it learnt, which reads other print better than all of it.")


def clearly_better(first: Evaluation, second: Evaluation, task: zoo.Task) -> bool:
    """Whether `first` has under half the errors of `second`, or wins on more lines than chance explains."""
    wins = losses = 0
    for sample, *results in zip(first.samples, first.results, second.results, strict=True):
        ours, theirs = (task.score(task.metrics([sample.target], [result])) for result in results)
        wins, losses = wins + (ours > theirs), losses + (ours < theirs)
    halved = 1 - task.score(first.metrics) < (1 - task.score(second.metrics)) / 2
    return halved or wins - losses > 2 * math.sqrt(wins + losses)
