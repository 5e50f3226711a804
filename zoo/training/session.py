"""`model.train`: settles the data, the settings and the run folder, then runs the loop."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch

from zoo.data.opening import VALIDATION, Data, open_data
from zoo.data.options import ReadOptions
from zoo.data.splitting import hold_out
from zoo.errors import ZooError
from zoo.files import claim_folder, locked_folder
from zoo.models.base import PathLike
from zoo.models.generator import Generator
from zoo.runtime.pytorch import restore
from zoo.samples import Sample
from zoo.training import checksums, distributed, memory
from zoo.training.batches import Chunks, epoch_size
from zoo.training.distillation import Teacher
from zoo.training.launch import own_device, process_count
from zoo.training.loop import Loop, make_accelerator
from zoo.training.run import Report, Run
from zoo.training.settings import Settings
from zoo.weights import Weights, read_weights

if TYPE_CHECKING:
    from zoo.models.neural import NeuralModel

MAX_HELD_OUT = 5000
#: Settings that may differ when a run is resumed, because they do not change what is learnt.
FREE_ON_RESUME = {"workers", "graph"}
#: These may differ too, as long as a step holds as many samples.
STEP_SETTINGS = ("batch_size", "accumulate")
#: What it means when one differs. The oldest checkpoints have only the first.
CHECKSUMS = {
    "label checksum": "other labels",
    "data checksum": "other data",
    "validation checksum": "other validation data",
}


@distributed.noticing_losses()
@memory.advising(memory.FREE_THE_CARD)
def train(
    model: "NeuralModel[Any]",
    data: "Data | None",
    *,
    val: "Data | None" = None,
    out: PathLike | None = None,
    resume: bool = False,
    **options: Any,
) -> Report:
    if model.solves and process_count() > 1:
        raise ZooError(f"{model.name} is solved in one piece, which processes cannot share. Train it with no launcher.")
    loaded_on, model.device = model.device, own_device(model.device)
    distributed.join(model.device)
    run = Run(Path(out).expanduser()) if out is not None else None
    with ExitStack() as stack:
        if run:
            distributed.on_first(lambda: stack.enter_context(locked_folder(run.folder)))
        return _train(model, data, val, run, resume, loaded_on, options)


def _train(
    model: "NeuralModel[Any]",
    data: "Data | None",
    val: "Data | None",
    run: Run | None,
    resume: bool,
    loaded_on: str,
    options: dict[str, Any],
) -> Report:
    reading, options = ReadOptions.apart_from(options)
    checkpoint = distributed.on_first(lambda: _checkpoint(run)) if resume else None

    chosen = model.training_defaults | (model.tuning_defaults if model.has_weights and data is not None else {})
    data_help, by_size = "", data is not None and not checkpoint
    if data is None:
        recipe = model.entry and model.entry.recipe
        if not recipe:
            raise ZooError(f"{model.name} has no recipe. Give it data: {model.data_task.data_layout}.")
        data, val, data_help = recipe.data, recipe.val if val is None else val, recipe.data_help
        chosen |= recipe.settings
    if checkpoint:
        chosen |= checkpoint.training["identity"]["settings"]
    if "epochs" in options:
        chosen.pop("minutes", None)
        chosen.pop("min_steps", None)
    settings = Settings.parse(chosen | options, "Training")
    try:
        source, held_out = _split(model, data, val, reading, settings)
    except ZooError as error:
        raise ZooError(f"{error} {data_help}".strip()) from None
    if isinstance(validation := held_out, Generator):
        validation = validation.samples(model.data_task.evaluation_size, stream=VALIDATION)
    if by_size and not isinstance(source, Generator):
        settings = Settings.parse(chosen | model.defaults_for(len(source)) | options, "Training")

    teacher = Teacher(model, settings) if settings.teacher else None
    if teacher:
        teacher.check_knows({*source.known_labels()} if isinstance(source, Generator) else {s.target for s in source})

    identity = {
        "architecture": model.architecture,
        "config": model.config.model_dump(mode="json"),
        "data": source.name if isinstance(source, Generator) else f"{len(source)} samples",
        "settings": settings.model_dump(exclude=FREE_ON_RESUME),
        "processes": process_count(),
        # Last, because another seed or split changes it too, and those make the clearer message.
        "label checksum": None if isinstance(source, Generator) else checksums.of_labels(source),
    }
    if run or process_count() > 1:
        identity["data checksum"] = checksums.of_data(source, model.data_task)
        identity["validation checksum"] = checksums.of_data(held_out, model.data_task)
    accelerator = make_accelerator(model.device, settings.precision)
    if checkpoint:
        size = epoch_size(source, settings)
        _check_same_run(_by_step(checkpoint.training["identity"], size), _by_step(identity, size))
    elif run:
        advice = ", or go on with its run: --resume" if run.last.exists() else ""
        distributed.on_first(lambda: claim_folder(run.folder, advice))

    torch.manual_seed(settings.seed)
    if model.device != loaded_on:
        model.network.to(model.device)
        model.use_graph(None)
    had_weights = model.has_weights
    if checkpoint:
        model.relabel(checkpoint.labels)
        restore(model.network, checkpoint.tensors, model.device, model.name)
    elif isinstance(source, Generator):
        model.adapt([], source.known_labels())
    else:
        model.adapt([*source, *validation], [])
    distributed.check_alike(identity | {"labels": model.labels})

    validation = model.preload(validation)
    if isinstance(source, Generator):
        chunks = Chunks(model, source, settings)
        chunks.teacher = teacher
    else:
        chunks = Chunks(model, model.preload(teacher.teach(source) if teacher else source), settings)
    loop = Loop(model, chunks, validation, settings, accelerator, run, identity)
    if checkpoint and run:
        loop.resume(checkpoint, run)
    elif had_weights:
        loop.start_from_weights()
    state = loop.fit()

    report = Report(
        metrics=state.best or {},
        before=state.before,
        history=state.history,
        best_epoch=state.best_epoch,
        seconds=state.seconds,
        samples_seen=state.step * loop.width * chunks.batch_size,
        data=os.fspath(data) if isinstance(data, str | os.PathLike) else str(identity["data"]),
        settings=settings.model_dump(),
        out=str(loop.run.folder) if loop.run else None,
    )

    def finish() -> None:
        model.conclude(report, validation, settings.graph)
        if run:
            model.to_weights(graph=settings.graph).write(run.best)
            run.write_report(report)

    distributed.on_first(finish)
    return report


def _split(
    model: "NeuralModel[Any]", data: Data, val: "Data | None", reading: ReadOptions, settings: Settings
) -> tuple[Sequence[Sample] | Generator[Any], Sequence[Sample] | Generator[Any]]:
    """What to train on and what to validate on."""
    source = open_data(data, model.data_task, reading)
    if val is not None or isinstance(source, Generator):
        # Of data that has two splits, the training one may be the very data that is trained on.
        held_out = source if val is None else open_data(val, model.data_task, replace(reading, split="test"))
        return source, held_out
    if len(source) < 2:
        raise ZooError("Training needs at least two samples, since one is held out for validation.")
    return hold_out(source, min(MAX_HELD_OUT, max(1, int(len(source) * settings.val_split))), settings.seed)


def _checkpoint(run: Run | None) -> Weights | None:
    """The checkpoint to resume from. A run that was stopped before its first one starts afresh."""
    if run is None:
        raise ZooError("Resuming needs the run's folder: give `out`.")
    return read_weights(run.last) if run.last.exists() else None


def _by_step(identity: dict[str, Any], size: int) -> dict[str, Any]:
    """With the samples in a step in place of how they are shared out, which may change when memory or machines do."""
    settings, others = dict(identity["settings"]), dict(identity)
    batch_size, accumulate = map(settings.pop, STEP_SETTINGS)
    samples = min(batch_size, size) * accumulate * others.pop("processes", 1)
    return others | {"settings": settings, "batch_size × accumulate × processes": samples}


def _check_same_run(saved: dict[str, Any], current: dict[str, Any]) -> None:
    for key in filter(saved.__contains__, current):
        if isinstance(saved[key], dict) and isinstance(current[key], dict):
            _check_same_run(saved[key], current[key])
        elif saved[key] != current[key]:
            difference = f"{key} {saved[key]!r} and this one has {current[key]!r}"
            raise ZooError(
                f"Cannot resume: that run had {CHECKSUMS.get(key, difference)}. "
                "Repeat its command, or train on from its weights into a new folder."
            )
