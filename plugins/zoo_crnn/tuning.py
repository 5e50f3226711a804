"""Fine-tuning's callbacks: learning the user's lines without forgetting general text, and never ending worse."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

import zoo
from zoo.arrays import Rng
from zoo.images import read_image
from zoo.training import Callback, Candidate, FreezeBatchNorm, Report, StartingWeights, Training, choose
from zoo_crnn.casing import in_one_case, restore_case
from zoo_crnn.growing import NewCharacterRate
from zoo_crnn.jitter import jitter
from zoo_crnn.rehearsal import Rehearsal, general_lines
from zoo_crnn.vocabulary import Vocabulary
from zoo_crnn.weight_averaging import average_with_start

#: General lines that join the user's in setting the int8 ranges, which must suit general text too.
CALIBRATION_LINES = 300

log = logging.getLogger("zoo")


def tuning_callbacks(model: Any) -> list[Callback]:
    start = StartingWeights(model.to_weights())
    rehearsal = Rehearsal(model, start, general_lines(model, model.labels, np.random.default_rng(0)))
    during = [UsersLines(model, start), rehearsal, FreezeBatchNorm(), NewCharacterRate(model, start)]
    return [start, *during, KeepBest(model, start, rehearsal)]


@dataclass
class UsersLines(Callback):
    """Lines that no generator draws take their labels' case from the print, and are augmented."""

    model: Any
    start: StartingWeights

    def on_start(self, training: Training) -> None:
        if isinstance(training.data, Sequence):
            training.data, training.validation = map(self._with_printed_case, (training.data, training.validation))
            training.transforms.append(_jittered)

    def _with_printed_case(self, samples: Sequence[zoo.Sample]) -> Sequence[zoo.Sample]:
        labels = [sample.target for sample in samples]
        if not in_one_case(labels):
            return samples
        reader = self.model.copy(self.start.weights, allowlist=None)
        restored = restore_case(labels, [line.text for line in reader.stream(sample.input for sample in samples)])
        if changed := sum(map(str.__ne__, labels, restored)):
            log.info("The labels are in one case and the print is not: %d take their case from the print.", changed)
        return [replace(sample, target=label) for sample, label in zip(samples, restored, strict=True)]


def _jittered(samples: list[zoo.Sample], rng: Rng) -> list[zoo.Sample]:
    return [replace(line, input=jitter(read_image(line.input, colour=False), rng)) for line in samples]


@dataclass
class KeepBest(Callback):
    """Settles the weights, the CPU graph and the vocabulary, and holds what will really predict to the start."""

    model: Any
    start: StartingWeights
    rehearsal: Rehearsal

    def on_end(self, training: Training, report: Report) -> None:
        assert report.before is not None
        model, start, validation, graph = self.model, self.start.weights, training.validation, training.settings.graph
        score, same_alphabet = model.task.score, model.labels == start.labels
        vocabularies = [earlier := model.config.vocabulary]
        if isinstance(training.data, Sequence):
            vocabularies.insert(0, Vocabulary.of((sample.target for sample in training.data), earlier))

        def judged(vocabulary: Vocabulary | None) -> Candidate[Vocabulary | None]:
            self._use(vocabulary)
            return Candidate(vocabulary, (model.on_cpu() if graph else model).validate(validation))

        if report.best_epoch and self.rehearsal.is_on and not training.concluded:
            self._use(vocabularies[0])
            average_with_start(model, start.tensors, validation, score(report.before))
        if graph and model.device != "cpu":  # A GPU runs neither graph, so the CPU judges both.
            report.before = model.copy(start, "cpu").validate(validation)
        candidates = []
        if report.best_epoch or not same_alphabet:
            if graph:
                general = self.rehearsal.lines
                self._use(None)
                calibration = general.for_validation(CALIBRATION_LINES) if general else []
                # Lines that were misread to begin with change at random, which would pass for int8's loss.
                readings = model.copy(start, "cpu").stream(line.input for line in calibration)
                legible = [line for line, read in zip(calibration, readings, strict=True) if read.text == line.target]
                model.build_graph([*validation, *legible])
            candidates = list(map(judged, vocabularies))
        if all(score(candidate.metrics) < score(report.before) for candidate in candidates):
            if same_alphabet:
                log.info("Training did not help on the validation lines, so the network stays as it was.")
                model.load_tensors(start.tensors)
                model.use_graph(start.graph)
                report.best_epoch, candidates = 0, [Candidate(earlier, report.before), judged(vocabularies[0])]
            elif graph:
                model.build_graph(None)
                candidates = list(map(judged, vocabularies))
        best = choose(candidates, score)
        report.metrics = best.metrics
        self._use(best.value)

    def _use(self, vocabulary: Vocabulary | None) -> None:
        self.model.config = self.model.config.model_copy(update={"vocabulary": vocabulary})
