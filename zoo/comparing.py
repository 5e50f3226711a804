"""Several models on the same data, side by side."""

import logging
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from zoo.data.opening import TEST, TRAIN, Data, SampleGenerator, open_data
from zoo.data.options import ReadOptions
from zoo.data.splitting import hold_out
from zoo.errors import ZooError, require_extra
from zoo.files import claim_folder
from zoo.models.base import Model, PathLike
from zoo.models.generator import Generator
from zoo.models.task import Task
from zoo.registry.loading import load
from zoo.samples import Sample
from zoo.training.settings import settings_apart

__all__ = ["Standing", "compare"]

log = logging.getLogger("zoo")


@dataclass
class Standing:
    """One model's scores and costs."""

    model: str
    metrics: dict[str, float]
    #: The whole of `train`, with the making of the CPU graph. None for a model that was not trained.
    train_seconds: float | None
    #: For each test sample, from its file to its result.
    predict_ms: float
    #: Of the saved file. None for a model that cannot be saved.
    megabytes: float | None

    def row(self) -> dict[str, Any]:
        costs = {"train_seconds": self.train_seconds, "predict_ms": self.predict_ms, "megabytes": self.megabytes}
        return {"model": self.model, **self.metrics, **costs}


def compare(
    names: Sequence[str],
    data: "Data | None" = None,
    *,
    test: "Data | None" = None,
    split: float | None = None,
    count: int | None = None,
    seed: int = 0,
    report: PathLike | None = None,
    device: str = "auto",
    reading: ReadOptions | None = None,
    **settings: Any,
) -> list[Standing]:
    """Train each model from scratch on `data` and score it; with `test` alone, score them as they are.

    A setting of training applies to every model, and any other to the models that have it.
    """
    if data is None and test is None:
        raise ZooError("Give data to train on (--data), data to score on (--test), or both.")
    if split is not None and (test is not None or not 0 < split < 1):
        raise ZooError("--split is the share of --data to score on: between 0 and 1, and not together with --test.")
    training, settings = settings_apart(settings)
    if training and data is None:
        raise ZooError(f"Without --data nothing is trained, so {', '.join(training)} would have no effect.")
    models = _open_models(names, data is not None, device, settings)
    if data is not None:
        require_extra("train", "Training", "torch", "accelerate")
    learnt, scored = _samples(models[0].task, data, test, split or 0.3, count, seed, reading or ReadOptions())
    if report:
        require_extra("reports", "A report", "matplotlib")
        claim_folder(Path(report))
    if learnt:
        import zoo.training.session  # noqa: F401  Importing torch is no part of the first model's time.

    standings = []
    for number, model in enumerate(models, 1):
        seconds = None
        if learnt:
            log.info("Training %s on %d samples", model.name, len(learnt))
            out = Path(report, "runs", f"{number}-{Path(model.name).name}") if report else None
            started = time.perf_counter()
            model.train(learnt, out=out, seed=seed, **training)
            seconds = round(time.perf_counter() - started, 1)
        standings.append(_score(model, scored, seconds))
    if report:
        from zoo.reports.comparison import write_comparison

        rows = [each.row() for each in standings]
        log.info("Report: %s", write_comparison(rows, list(standings[0].metrics), len(scored), Path(report)))
    return standings


def _open_models(names: Sequence[str], train: bool, device: str, config: dict[str, Any]) -> list[Model[Any]]:
    models, unused = [], set(config)
    for name in names:
        model = load(name, device=device, pretrained=not train)
        if own := {key: value for key, value in config.items() if key in model.config_class.model_fields}:
            model = load(name, device=device, pretrained=not train, **own)
            unused -= own.keys()
        if isinstance(model, Generator):
            raise ZooError(f"{name} makes data: give it as --data or --test.")
        model.require("train" if train else "eval")
        if not train:
            model.check_ready()
        models.append(model)
    if unused:
        raise ZooError(f"None of these models has the setting '{min(unused)}'.")
    if len({model.task_name for model in models}) != 1:
        tasks = "; ".join(f"{model.name} does {model.task_name}" for model in models)
        raise ZooError(f"Compare models of one task: {tasks}.")
    return models


def _samples(
    task: Task, data: "Data | None", test: "Data | None", split: float, count: int | None, seed: int, how: ReadOptions
) -> tuple[Sequence[Sample], Sequence[Sample]]:
    """What to train on and what to score on. `count` limits `data` or, without that, `test`."""

    def take(source: Data, stream: int, limit: int | None) -> Sequence[Sample]:
        opened = open_data(source, task, replace(how, split="test" if stream == TEST else "train"))
        if isinstance(opened, SampleGenerator):
            return opened.samples(limit or task.evaluation_size, seed, stream)
        return hold_out(opened, limit, seed)[1] if limit else opened

    learnt = () if data is None else take(data, TRAIN, count)
    if test is None:
        held = round(split * len(learnt))
        if not 0 < held < len(learnt):
            raise ZooError(f"{len(learnt)} samples are too few to split by {split}.")
        return hold_out(learnt, held, seed)
    scored = take(test, TEST, None if learnt else count)
    if (
        isinstance(data, str | Path)
        and isinstance(test, str | Path)
        and Path(data) == Path(test)
        and _names(learnt) & _names(scored)
    ):
        raise ZooError("--test holds the samples of --data. Leave it out, and --split holds some back.")
    return learnt, scored


def _names(samples: Sequence[Sample]) -> set[str]:
    # Without the first folders, since an archive is unpacked into a new one each time.
    return {"/".join(Path(sample.origin).parts[-3:]) for sample in samples if sample.origin}


def _score(model: Model[Any], samples: Sequence[Sample], train_seconds: float | None) -> Standing:
    model.predict(samples[0].input)  # Starting the runtime is not predicting.
    started = time.perf_counter()
    metrics = model.eval(samples).metrics
    milliseconds = 1000 * (time.perf_counter() - started) / len(samples)
    megabytes = None
    if "save" in model.verbs:
        with tempfile.TemporaryDirectory() as folder:
            model.save(file := Path(folder, "model.safetensors"))
            megabytes = round(file.stat().st_size / 1e6, 2)
    return Standing(model.name, metrics, train_seconds, round(milliseconds, 3), megabytes)
