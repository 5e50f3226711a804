"""`zoo train ocr`: tunes copies of the parts, then keeps whichever read the validation pages best."""

import logging
import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import zoo
from zoo import PageLabel
from zoo.data.options import ReadOptions
from zoo.images import read_image
from zoo.parallel import tracked
from zoo.results import Reading
from zoo.tasks.recognition import Recognition, cut_lines, word_f1, words
from zoo.training import VALIDATION, Candidate, PartTrainer, Report, choose, open_data
from zoo_ocr.label_alignment import label_lines
from zoo_ocr.tightening import tightened

GENERAL_PAGES = "synth-pages"
DEFAULTS = {"val_split": 0.15}
MAX_HELD_OUT, MAX_GENERAL_PAGES = 100, 60
#: An image no higher than this, with one line of text and no boxes, is a line and not a page.
LINE_HEIGHT = 200
#: A few pages are a noisy judge, and a changed detector changes every line. So it must remove this share of errors.
DETECTOR_GAIN = 0.05
#: And this share if it cannot be int8 as the old one was, which makes every page slower.
SLOWER_DETECTOR_GAIN = 0.5
#: The settings that reach the detector as well as the recogniser.
SHARED_SETTINGS = ("seed", "epochs", "precision", "workers", "graph")

log = logging.getLogger("zoo")


class LinesOfPages(Recognition):
    """Judges lines by their words, as pages are. By CER, one miscounted row of dots outweighs ten corrected words."""

    def metrics(self, targets: Sequence[str], results: Sequence[Reading]) -> dict[str, float]:
        return {"word_f1": word_f1(targets, [line.text for line in results]), **super().metrics(targets, results)}

    def score(self, metrics: dict[str, float]) -> float:
        return metrics["word_f1"] - 0.1 * metrics["cer"]


def read_data(model: zoo.Model[Any], data: zoo.Data, reading: ReadOptions) -> Any:
    """Pages, lines or a generator of lines."""
    generators = model.task.generators
    source: Any = generators[data]() if isinstance(data, str) and data in generators else data
    if isinstance(source, zoo.Generator) and "recognition" in source.feeds:
        return source
    samples: Any = open_data(source, model.task, reading)
    if isinstance(samples, zoo.Generator):
        return samples.samples(MAX_GENERAL_PAGES)
    if not isinstance(samples[0].target, str | PageLabel):
        raise zoo.ZooError(f"{samples[0].origin} labels tables alone, which only `zoo eval` takes.")
    if _are_pages(samples) and all(map(_is_line, samples[:: 1 + len(samples) // 20])):
        return [replace(sample, target=sample.target.text.strip()) for sample in samples]
    return samples


def fit_parts(model: zoo.Pipeline[Any], trainer: PartTrainer, data: Any, held_out: Any) -> Report:
    lines, boxed = data, []
    if _are_pages(data):
        if held_out is None:
            data, held_out = trainer.split(data, MAX_HELD_OUT, "pages")
        elif not _are_pages(held_out):
            raise zoo.ZooError("Training on pages needs pages for validation, and these are single lines.")
        lines, boxed = _labelled_lines(model, data), [page for page in data if page.target.regions]
    elif not _are_pages(held_out):
        model.parts["recognizer"], report = trainer.train("recognizer", lines, held_out, trainer.options)
        return report

    start, held_lines = dict(model.parts), _labelled_lines(model, held_out)
    recognizer, report = trainer.train("recognizer", lines, held_lines, trainer.options, LinesOfPages())
    detectors = [(start["detector"], 0.0), *_tuned_detectors(model, trainer, boxed, held_out)]
    # Of equals, the first wins: the old detector, and the recogniser that won on the lines.
    candidates = [
        _judged(model, start | {"detector": detector, "recognizer": reader}, gain, held_out, trainer.settings.graph)
        for (detector, gain), reader in product(detectors, (recognizer, start["recognizer"]))
    ]
    best = choose(candidates, lambda metrics: metrics["word_f1"])
    model.parts, report.metrics, report.before = best.value, best.metrics, candidates[1].metrics
    if model.parts["recognizer"] is not recognizer:
        report.best_epoch = 0
    detector_changed = model.parts["detector"] is not start["detector"]
    recognizer_changed = report.best_epoch or model.parts["recognizer"].config != start["recognizer"].config
    log.info(
        "On the validation pages, the %s detector and the %s recogniser read best.",
        *("tuned" if changed else "original" for changed in (detector_changed, recognizer_changed)),
    )
    return report


def _tuned_detectors(
    model: zoo.Pipeline[Any], trainer: PartTrainer, boxed: list[zoo.Sample], held_out: Sequence[zoo.Sample]
) -> list[tuple[zoo.Model[Any], float]]:
    """Each with the share of the errors that it must remove."""
    start, judged = model.parts["detector"], [tightened(page) for page in held_out if page.target.regions]
    if not (boxed and judged and model.config.tune_detector and "train" in start.verbs):
        return []
    general: Any = zoo.load(GENERAL_PAGES, device="cpu")
    mixed = [*map(tightened, boxed), *general.samples(min(len(boxed), MAX_GENERAL_PAGES), trainer.settings.seed)]
    judged += general.samples(min(len(judged), MAX_GENERAL_PAGES), stream=VALIDATION)
    shared = {key: trainer.options[key] for key in SHARED_SETTINGS if key in trainer.options}
    tuned = trainer.train("detector", mixed, judged, shared)[0]
    # Int8 moves the edges of boxes, which can cost the detector's own score and no word. So the pages judge.
    if trainer.settings.graph and _is_int8(start) and not _is_int8(tuned):
        return [(tuned.quantised(judged), DETECTOR_GAIN), (tuned, SLOWER_DETECTOR_GAIN)]
    return [(tuned, DETECTOR_GAIN)]


def _judged(
    model: zoo.Pipeline[Any], parts: dict[str, zoo.Model[Any]], gain: float, pages: Sequence[zoo.Sample], graph: bool
) -> Candidate[dict[str, zoo.Model[Any]]]:
    start = model.parts
    try:  # The graphs that will be kept are judged, and only a CPU runs them.
        model.parts = {name: part.on_cpu() if graph else part for name, part in parts.items()}
        metrics = model.eval(pages).metrics
    finally:
        model.parts = start
    # Missing and extra words, as a share of the labelled and the read ones. A lead of a few is chance.
    errors, count = 1 - metrics["word_f1"], 2 * sum(words(page.target.text).total() for page in pages)
    margin = max(errors * gain / (1 - gain), 2 * math.sqrt(errors / max(count, 1)))
    return Candidate(parts, metrics, margin if gain else 0)


def _labelled_lines(model: zoo.Model[Any], pages: Sequence[zoo.Sample]) -> list[zoo.Sample]:
    documents = tracked(model.stream(page.input for page in pages), len(pages), "Reading pages")
    lines = cut_lines(
        [
            replace(page, target=PageLabel("", label_lines(document.pages[0].lines, page.target)))
            for page, document in zip(pages, documents, strict=True)
        ]
    )
    if not lines:
        raise zoo.ZooError(f"No line could be matched with its label, as in {pages[0].origin}. Label their boxes.")
    return lines


def _is_int8(part: zoo.Model[Any]) -> bool:
    graph = part.to_weights().graph
    return graph is not None and graph.precision == "int8"


def _are_pages(data: Any) -> bool:
    return isinstance(data, Sequence) and isinstance(data[0].target, PageLabel)


def _is_line(sample: zoo.Sample) -> bool:
    label = sample.target
    one_line = label.regions is None and len(label.text.strip().splitlines()) <= 1
    return one_line and read_image(sample.input, colour=False).shape[0] <= LINE_HEIGHT
