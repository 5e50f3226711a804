"""Training a pipeline: copies of its parts go through the one loop, each in a run folder inside the pipeline's."""

import logging
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from zoo.data.opening import Data
from zoo.data.options import ReadOptions
from zoo.data.splitting import hold_out
from zoo.errors import ZooError
from zoo.samples import Sample
from zoo.training.launch import require_one_process
from zoo.training.run import Report, Run, open_run
from zoo.training.settings import Settings
from zoo.weights import Weights


class Composite(Protocol):
    name: str
    parts: dict[str, Any]

    def to_weights(self) -> Weights: ...


@dataclass
class PartTrainer:
    """What a pipeline trains its parts with."""

    pipeline: Composite
    #: The settings that the caller gave, and the same with their defaults.
    options: dict[str, Any]
    settings: Settings
    run: Run | None
    resume: bool
    claimed: bool = False

    def split(self, samples: Sequence[Sample], most: int, unit: str) -> tuple[list[Sample], list[Sample]]:
        """What to train on, and at `most` so many samples to validate on."""
        if len(samples) < 2:
            raise ZooError(f"Training needs at least two {unit}, since one is held out for validation.")
        count = min(most, len(samples) - 1, max(1, round(len(samples) * self.settings.val_split)))
        return hold_out(samples, count, self.settings.seed)

    def train(
        self, name: str, data: Data, val: Data | None, options: dict[str, Any], task: Any = None
    ) -> tuple[Any, Report]:
        """A trained copy of a part, and its report. `task` judges its epochs in place of its own."""
        if self.run and not self.claimed:
            stopped = (self.run.folder / name).is_dir()
            if not (self.resume and stopped):
                self.run.claim(stopped)
                (self.run.folder / name).mkdir()
                self.pipeline.to_weights().write(self.run.best)  # A stopped run opens as the model that it began with.
            self.claimed = True
        logging.getLogger("zoo").info("Tuning the %s.", name)
        part = self.pipeline.parts[name]
        copy = part.copy()
        copy.task = task or part.task
        report = copy.train(data, val=val, out=self.run and self.run.folder / name, resume=self.resume, **options)
        copy.task = part.task
        return copy, report


def train_parts(
    pipeline: Composite,
    read: Callable[[Data, ReadOptions], Any],
    fit: Callable[[PartTrainer, Any, Any], Report],
    defaults: dict[str, Any],
    data: Data,
    *,
    val: Data | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    **options: Any,
) -> Report:
    """`read` opens the training and the validation data, and `fit` gives the pipeline its new parts."""
    require_one_process(pipeline.name)
    reading, options = ReadOptions.apart_from(options)
    settings, started = Settings.parse(defaults | options, "Training"), time.monotonic()
    with open_run(out, resume) as run:
        source, held_out = read(data, reading), None if val is None else read(val, replace(reading, split="test"))
        report = fit(PartTrainer(pipeline, options, settings, run, resume), source, held_out)
        report.data = os.fspath(data) if isinstance(data, str | os.PathLike) else report.data
        report.seconds, report.out = time.monotonic() - started, str(run.folder) if run else None
        if run:
            run.finish(pipeline.to_weights(), report)
    return report
