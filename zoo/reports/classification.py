"""What a report says of a classifier, of images or of text."""

import logging
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from zoo.errors import ZooError
from zoo.images import first_page
from zoo.models.base import Model
from zoo.models.classifier import Classifier
from zoo.reports import charts
from zoo.reports.page import Page, below_shared_folder
from zoo.results import Classification, Evaluation
from zoo.samples import Sample
from zoo.tasks.classification import ClassScore, class_scores

#: The most classes, mistakes and kernels that one picture can show legibly.
SHOWN_CLASSES, SHOWN_MISTAKES, SHOWN_KERNELS = 30, 24, 64
BLANK = "(blank)"


def describe_classes(page: Page, model: Model[Any], evaluation: Evaluation) -> None:
    targets, results = [sample.target for sample in evaluation.samples], evaluation.results
    _add_confusion(page, Counter(zip(targets, (result.label or BLANK for result in results), strict=True)))
    page.table("Classes", "classes.csv", ClassScore._fields, class_scores(targets, results))
    origins = below_shared_folder([sample.origin for sample in evaluation.samples])
    rows = zip(evaluation.samples, origins, results, strict=True)
    mistakes = [(replace(sample, origin=at), result) for sample, at, result in rows if sample.target != result.label]
    mistakes.sort(key=lambda mistake: -mistake[1].confidence)
    _add_mistakes(page, mistakes, is_text=model.task.input_kind == "text")
    if isinstance(model, Classifier):
        try:
            kernels = model.kernels()[:SHOWN_KERNELS]
        except ZooError as error:  # An exported graph has no layers to look at, and a plain install cannot.
            logging.getLogger("zoo").warning("The report shows no kernels. %s", error)
            return
        if kernels:
            page.picture("First-layer kernels", "kernels.png", charts.kernels(kernels))


def _add_confusion(page: Page, counts: Counter[tuple[str, str]]) -> None:
    errors: Counter[str] = Counter()
    for pair, count in counts.items():
        for label in pair:
            errors[label] += count * (pair[0] != pair[1])
    labels = sorted(label for label, _ in errors.most_common(SHOWN_CLASSES))
    matrix = np.array([[counts[truth, answer] for answer in labels] for truth in labels])
    heading = "Confusion matrix" + (f" of the {SHOWN_CLASSES} most confused classes" * (len(errors) > SHOWN_CLASSES))
    page.picture(heading, "confusion.png", charts.confusion(labels, matrix))


def _add_mistakes(page: Page, mistakes: list[tuple[Sample, Classification]], is_text: bool) -> None:
    worst = mistakes[:SHOWN_MISTAKES]
    captions = [
        f"{charts.short(sample.target)} → {charts.short(result.label or BLANK)}  {result.confidence:.0%}"
        for sample, result in worst
    ]
    if is_text:
        picture = charts.texts([sample.input for sample, _ in worst], captions)
    else:
        picture = charts.images((first_page(sample.input, colour=True) for sample, _ in worst), captions)
    page.picture("The most confident mistakes (truth → answer)", "mistakes.png", picture)
    rows = [
        (sample.origin, sample.target, result.label, result.confidence, *[sample.input] * is_text)
        for sample, result in mistakes
    ]
    page.table("All mistakes", "mistakes.csv", ("source", "truth", "answer", "confidence", *["text"] * is_text), rows)
