"""`zoo train ocr`: tunes copies of the parts, then keeps whichever read the validation pages best."""

import logging
import math
import os
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import zoo
from zoo.data.opening import VALIDATION, Data, open_data
from zoo.data.options import ReadOptions
from zoo.data.splitting import hold_out
from zoo.export.compiling import int8_graph
from zoo.files import claim_folder, locked_folder
from zoo.images import read_image
from zoo.models.base import PathLike
from zoo.parallel.progress import tracked
from zoo.registry.catalog import catalog
from zoo.results import Reading
from zoo.samples import PageLabel
from zoo.tasks.pages.metrics import word_f1, words
from zoo.tasks.pages.readers.line_crops import cut_lines
from zoo.tasks.recognition import Recognition
from zoo.training.run import Report, Run
from zoo.training.settings import Settings
from zoo.weights import Graph
from zoo_ocr.label_alignment import label_lines
from zoo_ocr.tightening import tightened

if TYPE_CHECKING:
    from zoo_ocr.model import OCR

GENERAL_PAGES = "synth-pages"
VAL_SPLIT = 0.15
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
    """Judges lines by their words, as pages are. By CER, one miscounted row of dots outweighs ten mended words."""

    def metrics(self, targets: Sequence[str], results: Sequence[Reading]) -> dict[str, float]:
        return {"word_f1": word_f1(targets, [line.text for line in results]), **super().metrics(targets, results)}

    def score(self, metrics: dict[str, float]) -> float:
        return metrics["word_f1"] - 0.1 * metrics["cer"]


class Tuning:
    def __init__(self, model: "OCR", out: PathLike | None, resume: bool, options: dict[str, Any]) -> None:
        self.reading, options = ReadOptions.apart_from(options)
        self.settings = Settings.parse({"val_split": VAL_SPLIT} | options, "Training")
        self.model, self.resume, self.options = model, resume, options
        self.run = Run(Path(out).expanduser()) if out is not None else None
        if resume and not self.run:
            raise zoo.ZooError("Resuming needs the run's folder: give `out`.")

    def fit(self, data: Data, val: "Data | None") -> Report:
        with locked_folder(self.run.folder) if self.run else nullcontext():
            return self._fit(data, val)

    def _fit(self, data: Data, val: "Data | None") -> Report:
        started = time.monotonic()
        source = self._open(data, self.reading)
        held_out = None if val is None else self._open(val, replace(self.reading, split="test"))
        if isinstance(source, zoo.Generator) or isinstance(source[0].target, str):
            report = self._fit_lines(source, held_out)
        else:
            report = self._fit_pages(source, held_out)
        report.data = os.fspath(data) if isinstance(data, str | os.PathLike) else report.data
        report.seconds, report.out = time.monotonic() - started, str(self.run.folder) if self.run else None
        if self.run:
            self.model.save(self.run.best)
            self.run.write_report(report)
        return report

    def _open(self, data: Data, reading: ReadOptions) -> Any:
        """Pages, lines or a generator of lines."""
        entry = catalog().entries.get(data) if isinstance(data, str) else None
        source: Any = zoo.load(entry.name, device="cpu") if entry and entry.task == "generation" else data
        if isinstance(source, zoo.Generator):
            lines = "recognition" in source.feeds
            return source if lines else open_data(source, self.model.task, reading).samples(MAX_GENERAL_PAGES)  # type: ignore[union-attr]
        samples: Any = open_data(source, self.model.task, reading)
        if isinstance(samples[0].target, PageLabel) and all(map(_is_line, samples[:: 1 + len(samples) // 20])):
            return [replace(sample, target=sample.target.text.strip()) for sample in samples]
        return samples

    def _fit_lines(self, lines: Any, held_out: Any) -> Report:
        if held_out and not isinstance(held_out, zoo.Generator) and isinstance(held_out[0].target, PageLabel):
            return self._fit_parts(lines, [], held_out)
        self._claim()
        self.model.parts["recognizer"], report = self._tuned("recognizer", lines, held_out, self.options)
        return report

    def _fit_pages(self, pages: Sequence[zoo.Sample], held_out: Any) -> Report:
        if held_out is None:
            if len(pages) < 2:
                raise zoo.ZooError("Training needs at least two pages, since one is held out for validation.")
            count = min(MAX_HELD_OUT, len(pages) - 1, max(1, round(len(pages) * self.settings.val_split)))
            pages, held_out = hold_out(pages, count, self.settings.seed)
        elif isinstance(held_out, zoo.Generator) or isinstance(held_out[0].target, str):
            raise zoo.ZooError("Training on pages needs pages for validation, and these are single lines.")
        return self._fit_parts(self._harvest(pages), [page for page in pages if page.target.regions], held_out)

    def _fit_parts(self, lines: Any, boxed: list[zoo.Sample], held_out: Sequence[zoo.Sample]) -> Report:
        model, start = self.model, dict(self.model.parts)
        held_lines = self._harvest(held_out)
        self._claim()
        recognizer, report = self._tuned("recognizer", lines, held_lines, self.options, LinesOfPages())
        # Each with the share of the errors that it must remove.
        detectors = [(start["detector"], 0.0)]
        judged = [tightened(page) for page in held_out if page.target.regions]
        if boxed and judged and model.config.tune_detector and "train" in start["detector"].verbs:
            general: Any = zoo.load(GENERAL_PAGES, device="cpu")
            mixed = [*map(tightened, boxed), *general.samples(min(len(boxed), MAX_GENERAL_PAGES), self.settings.seed)]
            judged += general.samples(min(len(judged), MAX_GENERAL_PAGES), stream=VALIDATION)
            shared = {key: self.options[key] for key in SHARED_SETTINGS if key in self.options}
            tuned = self._tuned("detector", mixed, judged, shared)[0]
            # Int8 moves the edges of boxes, which can cost the detector's own score and no word. So the pages judge.
            if self.settings.graph and _is_int8(start["detector"]) and not _is_int8(tuned):
                detectors += [(_in_int8(tuned, judged), DETECTOR_GAIN), (tuned, SLOWER_DETECTOR_GAIN)]
            else:
                detectors.append((tuned, DETECTOR_GAIN))

        trials, word_count = [], sum(words(page.target.text).total() for page in held_out)
        try:
            for (detector, gain), reader in product(detectors, (start["recognizer"], recognizer)):
                parts = {"detector": detector, "recognizer": reader}
                # The graphs that will be kept are judged, and only a CPU runs them.
                model.parts = {name: part.on_cpu() if self.settings.graph else part for name, part in parts.items()}
                metrics = model.eval(held_out).metrics
                errors = (1 - metrics["word_f1"]) * 2 * word_count  # Missing and extra words.
                if gain:  # A lead of a few words is chance.
                    errors = max(errors / (1 - gain), errors + 2 * math.sqrt(errors))
                # At equal errors: the old detector, and the recogniser that won on the lines.
                trials.append(((errors, detector is not start["detector"], reader is not recognizer), metrics, parts))
        finally:
            model.parts = start
        _, report.metrics, model.parts = min(trials, key=lambda trial: trial[0])
        report.before = trials[0][1]
        if model.parts["recognizer"] is not recognizer:
            report.best_epoch = 0
        detector_changed = model.parts["detector"] is not start["detector"]
        recognizer_changed = report.best_epoch or model.parts["recognizer"].config != start["recognizer"].config
        log.info(
            "On the validation pages, the %s detector and the %s recogniser read best.",
            *("tuned" if changed else "original" for changed in (detector_changed, recognizer_changed)),
        )
        return report

    def _harvest(self, pages: Sequence[zoo.Sample]) -> list[zoo.Sample]:
        documents = tracked(self.model.stream(page.input for page in pages), len(pages), "Reading pages")
        lines = cut_lines(
            [
                replace(page, target=PageLabel("", label_lines(document.pages[0].lines, page.target)))
                for page, document in zip(pages, documents, strict=True)
            ]
        )
        if not lines:
            raise zoo.ZooError(f"No line could be matched with its label, as in {pages[0].origin}. Label their boxes.")
        return lines

    def _claim(self) -> None:
        if self.run and not (self.resume and (self.run.folder / "recognizer").is_dir()):
            stopped = (self.run.folder / "recognizer").is_dir()
            claim_folder(self.run.folder, ", or go on with its run: --resume" if stopped else "")
            (self.run.folder / "recognizer").mkdir()
            self.model.save(self.run.best)  # So that a stopped run opens, as the model that it started from.

    def _tuned(
        self, name: str, data: Any, val: Any, options: dict[str, Any], task: zoo.Task | None = None
    ) -> tuple[zoo.Model[Any], Report]:
        """A tuned copy of a part. Its run folder lies inside the pipeline's."""
        log.info("Tuning the %s.", "recogniser" if name == "recognizer" else name)
        part = self.model.parts[name]
        copy = part.registry.from_weights(part.to_weights(), part.name, part.device, {})
        copy.task = task or part.task
        report = copy.train(data, val=val, out=self.run and self.run.folder / name, resume=self.resume, **options)
        copy.task = part.task
        return copy, report


def _is_int8(part: zoo.Model[Any]) -> bool:
    graph = part.to_weights().graph
    return graph is not None and graph.precision == "int8"


def _in_int8(part: zoo.Model[Any], calibration: Sequence[zoo.Sample]) -> zoo.Model[Any]:
    weights = part.to_weights()
    assert weights.graph
    copy: Any = part.registry.from_weights(weights, part.name, part.device, {})
    copy.use_graph(Graph(int8_graph(copy, weights.graph.onnx, calibration), "int8", ""))
    return cast("zoo.Model[Any]", copy)


def _is_line(sample: zoo.Sample) -> bool:
    label = sample.target
    one_line = label.regions is None and len(label.text.strip().splitlines()) <= 1
    return one_line and read_image(sample.input, colour=False).shape[0] <= LINE_HEIGHT
