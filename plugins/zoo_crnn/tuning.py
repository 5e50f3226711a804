"""Fine-tuning: learning the user's lines without forgetting general text, and never ending worse."""

import logging
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch
from torch import nn

import zoo
from zoo.arrays import Rng
from zoo.data.opening import VALIDATION, Data
from zoo.export.compiling import compile_graph
from zoo.images import read_image
from zoo.runtime.pytorch import restore
from zoo.training.run import Report, Run
from zoo_crnn.casing import in_one_case, restore_case
from zoo_crnn.jitter import jitter
from zoo_crnn.vocabulary import Vocabulary
from zoo_crnn.weight_averaging import hold_back

if TYPE_CHECKING:
    from zoo_crnn.model import CRNN

GENERAL_TEXT = "synth-lines"
#: Generated lines that join the user's in setting the int8 ranges, which must suit general text too.
CALIBRATION_LINES = 300
#: Longer generated lines are passed over: they would take half of the time and add little.
MAX_ASPECT = 12
#: This share are random ideographs, since the built-in phrases hold only a few hundred.
RARE_SHARE = 0.25
#: How many times as fast a new character learns as the rest.
NEW_CHARACTER_PACE = 30

log = logging.getLogger("zoo")


class Tuning:
    """One run's state. The model calls it from the steps of training."""

    def __init__(self, model: "CRNN", data: Data) -> None:
        self.start = model.to_weights()
        self._reader = model.registry.from_weights(self.start, model.name, model.device, {"allowlist": None})
        self._known = frozenset(model.labels)
        self._generated = isinstance(data, zoo.Generator) or data == GENERAL_TEXT
        self._labels: Counter[str] = Counter()
        self._new_rows: dict[str, torch.Tensor] = {}
        self._hooks: list[Any] | None = None
        self._general: Any = None
        # A model that never read general text has none to forget.
        if model.config.rehearsal and not model.config.characters and self._known >= set(string.ascii_letters):
            self._general = zoo.load(GENERAL_TEXT, device="cpu")
            self._rare: Any = zoo.load(GENERAL_TEXT, device="cpu", language="zh", content="random")
        is_general = data == GENERAL_TEXT or getattr(data, "config", 0) == getattr(self._general, "config", None)
        self._rehearsal = model.config.rehearsal if self._general and not is_general else 0

    def with_printed_case(self, samples: Sequence[zoo.Sample]) -> Sequence[zoo.Sample]:
        labels = [sample.target for sample in samples]
        if self._generated or not in_one_case(labels):
            self._labels.update(labels)
            return samples
        restored = restore_case(labels, [line.text for line in self._reader.stream(s.input for s in samples)])
        self._labels.update(restored)
        if changed := sum(map(str.__ne__, labels, restored)):
            log.info("The labels are in one case and the print is not: %d take their case from the print.", changed)
        return [replace(sample, target=label) for sample, label in zip(samples, restored, strict=True)]

    def mixed(self, samples: list[zoo.Sample], rng: Rng) -> list[zoo.Sample]:
        """The user's lines, varied, and generated ones."""
        if not self._generated:
            samples = [replace(line, input=jitter(read_image(line.input, colour=False), rng)) for line in samples]
        drawn = ((self._rare if rng.random() < RARE_SHARE else self._general).draw_sample(rng) for _ in count())
        short = (line for line in drawn if line.input.shape[1] <= MAX_ASPECT * line.input.shape[0])
        return samples + self._readable(list(islice(short, round(self._rehearsal * len(samples)))))

    def restrain(self, network: Any, labels: list[str]) -> None:
        """Before each step: hold still what a few lines of one kind would skew for all other text."""
        for module in network.modules():
            if isinstance(module, nn.BatchNorm2d):
                module.eval()
        if self._hooks is None and self._rehearsal and network.ideograph_head:
            # A run meets few of the thousands of ideographs, and each step would make all the others less likely.
            head = network.ideograph_head
            typed = set().union(*self._labels)
            moving = [label in typed or label not in self._known for label in labels[-head.out_features :]]
            rows = torch.tensor(moving, device=head.bias.device)
            self._hooks = [
                head.weight.register_hook(lambda gradient: gradient * rows[:, None]),
                head.bias.register_hook(lambda gradient: gradient * rows),
                *(tensor.register_hook(torch.zeros_like) for tensor in network.squeeze.parameters()),
            ]

    @torch.no_grad()
    def hasten(self, network: Any, labels: list[str]) -> None:
        """Before each step: lengthen the last one for new characters, which start from nothing."""
        if len(labels) == len(self._known):
            return
        plain = network.gate - 1
        for name, characters, first in (("plain_head", labels[:plain], 1), ("ideograph_head", labels[plain:], 0)):
            if rows := [row for row, label in enumerate(characters, first) if label not in self._known]:
                weight = getattr(network, name).weight
                before = self._new_rows.get(name, weight[rows])
                weight[rows] = self._new_rows[name] = before + NEW_CHARACTER_PACE * (weight[rows] - before)

    def release(self) -> None:
        for hook in self._hooks or ():
            hook.remove()

    def __getstate__(self) -> dict[str, Any]:
        """Loader processes only mix lines."""
        return vars(self) | {"start": None, "_labels": None, "_reader": None, "_hooks": None, "_new_rows": {}}

    def _readable(self, samples: list[zoo.Sample]) -> list[zoo.Sample]:
        return [sample for sample in samples if self._known.issuperset(sample.target)]

    def conclude(self, model: "CRNN", report: Report, validation: Sequence[zoo.Sample], graph: bool) -> None:
        """Settle the weights, the CPU graph and the vocabulary, and hold what will really predict to the start."""
        assert report.before is not None
        score, same_alphabet = model.task.score, model.labels == self.start.labels
        earlier = model.config.vocabulary
        trained_on = self._labels - Counter(sample.target for sample in validation)
        vocabulary = Vocabulary.of(trained_on.elements(), earlier) if trained_on else earlier
        vocabularies = [vocabulary, earlier] if trained_on else [earlier]

        def scored(vocabulary: Vocabulary | None) -> tuple[Vocabulary | None, dict[str, float]]:
            _use(model, vocabulary)
            return vocabulary, (model.on_cpu() if graph else model).eval(validation).metrics

        concluded = report.out and Run(Path(report.out)).report.exists()  # Resumed, its weights are halfway already.
        if report.best_epoch and self._rehearsal and not concluded:
            _use(model, vocabulary)
            hold_back(model, self.start.tensors, validation, score(report.before))
        if graph and model.device != "cpu":  # A GPU runs neither graph, so the CPU judges both.
            start = model.registry.from_weights(self.start, model.name, "cpu", {})
            start.task = model.task
            report.before = start.eval(validation).metrics
        options: list[tuple[Vocabulary | None, dict[str, float]]] = []
        if report.best_epoch or not same_alphabet:
            if graph:
                general = self._general.samples(CALIBRATION_LINES, stream=VALIDATION) if self._general else []
                _use(model, None)
                compile_graph(model, [*validation, *self._readable(general)])
            options = list(map(scored, vocabularies))
        if all(score(metrics) < score(report.before) for _, metrics in options):
            if same_alphabet:
                log.info("Training did not help on the validation lines, so the network stays as it was.")
                restore(model.network, self.start.tensors, model.device, model.name)
                model.use_graph(self.start.graph)
                report.best_epoch, options = 0, [(earlier, report.before), scored(vocabulary)]
            elif graph:
                compile_graph(model, None)
                options = list(map(scored, vocabularies))
        kept, report.metrics = max(options, key=lambda option: score(option[1]))  # The first of equals.
        _use(model, kept)


def _use(model: "CRNN", vocabulary: Vocabulary | None) -> None:
    model.config = model.config.model_copy(update={"vocabulary": vocabulary})
