"""A few steps of real training, from scratch, on a few samples."""

import logging
import math
from typing import TYPE_CHECKING, Any

from zoo.check.subject import Breach, Inapplicable, Subject
from zoo.models.generator import Generator
from zoo.samples import Sample

if TYPE_CHECKING:
    from zoo.training.run import Report

#: The loss must fall to this share of the first epoch's, which chance and dropout do not manage.
FALL = 0.8
#: Most models get there in the first run; the others get a longer one. An epoch is three steps.
EPOCHS = (4, 25)
BATCH_SIZE = 4


def falling_loss(subject: Subject) -> str:
    if "train" not in subject.model.verbs:
        raise Inapplicable("it does not train")
    lends_weights = subject.trained is None
    for epochs in EPOCHS:
        model: Any = subject.load(pretrained=False)
        samples = subject.labelled()
        try:
            report = _train(model, samples, epochs)
        finally:
            if lends_weights:  # Even after a crash: random weights let the other rules find its cause.
                model.has_weights, subject.trained = True, model
        if model.solves:
            return _check_solved(model, subject)
        first, *later = (epoch["loss"] for epoch in report.history)
        if isinstance(model, Generator):
            return f"its loss stays finite ({later[-1]:.3g}); an adversarial loss has no direction"
        if min(later) < first - (1 - FALL) * abs(first):
            return f"from {first:.3g} to {min(later):.3g} in {epochs} epochs of {len(samples)} samples"
    raise Breach(f"in {epochs} epochs of {len(subject.samples)} samples it went from {first:.3g} to {later[-1]:.3g}")


def _train(model: Any, samples: list[Sample], epochs: int) -> "Report":
    log = logging.getLogger("zoo")
    level = log.level
    log.setLevel(logging.WARNING)
    try:
        validation = samples if model.solves else samples[:2]
        report: Report = model.train(
            samples, val=validation, epochs=epochs, batch_size=BATCH_SIZE, workers=0, graph=False
        )
    finally:
        log.setLevel(level)
    return report


def _check_solved(model: Any, subject: Subject) -> str:
    """With no steps there is no curve, so it must do better than always giving one answer."""
    evaluation = model.eval(subject.samples)
    targets, score = [sample.target for sample in subject.samples], model.task.score(evaluation.metrics)
    constant = max(model.task.score(model.task.metrics(targets, [one] * len(targets))) for one in evaluation.results)
    if not math.isfinite(score) or score <= constant:
        raise Breach(f"it scores {score:.3g} on its own training samples, and one fixed answer scores {constant:.3g}")
    return f"it is solved in one step, and scores {score:.3g} on its training samples"
