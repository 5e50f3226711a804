"""A few steps of real training, from scratch, on a few samples."""

import math
from itertools import cycle, islice
from typing import Any

from zoo.check.subject import Breach, Inapplicable, Subject
from zoo.models.generator import Generator
from zoo.models.pipeline import Pipeline
from zoo.training import Callback

#: The loss must fall to this share of its first value.
FALL = 0.9
#: Most models get there in the first run; the others get a longer one.
STEPS = (6, 60)
BATCH_SIZE = 4


def falling_loss(subject: Subject) -> str:
    if "train" not in subject.model.verbs:
        raise Inapplicable("it does not train")
    if isinstance(subject.model, Pipeline):
        raise Inapplicable("it does not train a network of its own: check its parts")
    subject.model.require("train")
    samples, lends_weights = subject.labelled(), subject.trained is None
    for steps in STEPS:
        model: Any = subject.load(pretrained=False)
        repeating = _RepeatFirstBatch()
        repeated = samples if model.solves else list(islice(cycle(samples), max(len(samples), steps * BATCH_SIZE)))
        settings = {"epochs": 1, "batch_size": BATCH_SIZE, "workers": 0, "graph": False} | subject.training
        try:
            model.train(repeated, val=samples if model.solves else samples[:2], callbacks=[repeating], **settings)
        finally:
            if lends_weights:  # Even after a crash: random weights let the other rules find its cause.
                model.has_weights, subject.trained = True, model
        if model.solves:
            return _check_solved(model, subject)
        losses = repeating.losses
        course = f"from {losses[0]:.3g} to {losses[-1]:.3g} in {len(losses)} steps on one batch"
        if isinstance(model, Generator):
            return f"an adversarial loss need only stay finite: {course}"
        if losses[-1] < losses[0] - (1 - FALL) * abs(losses[0]):
            return course
    raise Breach(f"it went {course}")


class _RepeatFirstBatch(Callback):
    """Gives every step the same batch and dropout, so that only learning moves the loss."""

    def __init__(self) -> None:
        self.first: dict[str, Any] = {}
        self.losses: list[float] = []

    def on_batch(self, batch: dict[str, Any]) -> dict[str, Any]:
        import torch

        torch.manual_seed(0)
        self.first = self.first or batch
        return self.first

    def after_backward(self, network: Any, loss: Any) -> None:
        self.losses.append(loss.item())


def _check_solved(model: Any, subject: Subject) -> str:
    """With no steps there is no curve, so it must do better than always giving one answer."""
    evaluation = model.eval(subject.samples)
    targets, score = [sample.target for sample in subject.samples], model.task.score(evaluation.metrics)
    constant = max(model.task.score(model.task.metrics(targets, [one] * len(targets))) for one in evaluation.results)
    if not math.isfinite(score) or score <= constant:
        raise Breach(f"it scores {score:.3g} on its own training samples, and one fixed answer scores {constant:.3g}")
    return f"it is solved in one step, and scores {score:.3g} on its training samples"
