"""`model.train`: settles the data, the settings and the run folder, then runs the loop."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import torch

from zoo.data.opening import VALIDATION, Data, SampleGenerator, open_data
from zoo.data.options import ReadOptions
from zoo.data.splitting import hold_out
from zoo.errors import ZooError
from zoo.samples import Sample
from zoo.training import checksums, distributed, memory
from zoo.training.batches import epoch_size
from zoo.training.callbacks import Callback, Training, load_states
from zoo.training.launch import own_device, process_count
from zoo.training.loop import Loop
from zoo.training.run import Report, Run, open_run
from zoo.training.settings import Settings
from zoo.training.trainable import Trainable
from zoo.weights import read_weights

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


@distributed.reporting_lost_peers()
@memory.advising(memory.FREE_THE_CARD)
def train(
    model: Trainable,
    data: Data | None,
    *,
    val: Data | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    callbacks: Sequence[Callback] = (),
    **options: Any,
) -> Report:
    if model.solves and process_count() > 1:
        raise ZooError(f"{model.name} is solved in one piece, which processes cannot share. Train it with no launcher.")
    loaded_on, model.device = model.device, own_device(model.device)
    distributed.join(model.device)
    with ExitStack() as stack:
        run = distributed.on_first(lambda: stack.enter_context(open_run(out, resume)))
        return _train(model, data, val, run, resume, loaded_on, callbacks, options)


def _train(
    model: Trainable,
    data: Data | None,
    val: Data | None,
    run: Run | None,
    resume: bool,
    loaded_on: str,
    given: Sequence[Callback],
    options: dict[str, Any],
) -> Report:
    reading, options = ReadOptions.apart_from(options)
    checkpoint = None
    if resume and run:  # One that was stopped before its first checkpoint starts afresh.
        checkpoint = distributed.on_first(lambda: read_weights(run.last) if run.last.exists() else None)
    had_weights = model.has_weights and not (checkpoint and checkpoint.training["state"]["before"] is None)
    tuning = had_weights and data is not None

    chosen = model.training_defaults | (model.tuning_defaults if tuning else {})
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
    if isinstance(validation := held_out, SampleGenerator):
        validation = validation.samples(model.data_task.evaluation_size, stream=VALIDATION)
    if by_size and not isinstance(source, SampleGenerator):
        settings = Settings.parse(chosen | model.defaults_for(len(source)) | options, "Training")

    callbacks = [*model.callbacks(tuning), *given]
    if settings.teacher:
        labels = {s.target for s in source} if isinstance(source, Sequence) else set(source.known_labels())
        callbacks.append(model.distillation(settings, labels))

    identity = {
        "architecture": model.architecture,
        "config": model.config.model_dump(mode="json"),
        "data": source.name if isinstance(source, SampleGenerator) else f"{len(source)} samples",
        "settings": settings.model_dump(exclude=FREE_ON_RESUME),
        "processes": process_count(),
        # Last, because another seed or split changes it too, and those make the clearer message.
        "label checksum": None if isinstance(source, SampleGenerator) else checksums.of_labels(source),
    }
    if run or process_count() > 1:
        identity["data checksum"] = checksums.of_data(source, model.data_task.input_kind)
        identity["validation checksum"] = checksums.of_data(held_out, model.data_task.input_kind)
    if checkpoint:
        size = epoch_size(source, settings)
        _check_same_run(_by_step(checkpoint.training["identity"], size), _by_step(identity, size))
    elif run:
        distributed.on_first(lambda: run.claim(run.last.exists()))

    torch.manual_seed(settings.seed)
    if model.device.startswith("cuda:"):
        torch.cuda.set_device(model.device)
    if model.device != loaded_on:
        model.network.to(model.device)
        model.use_graph(None)
    if checkpoint:
        model.relabel(checkpoint.labels)
        model.load_tensors(checkpoint.tensors)
        load_states(callbacks, checkpoint)
    elif isinstance(source, SampleGenerator):
        model.adapt([], source.known_labels())
    else:
        model.adapt([*source, *validation], [])
    distributed.check_alike(identity | {"labels": model.labels})

    training = Training(settings, source, validation)
    for callback in callbacks:
        callback.on_start(training)
    training.validation = model.preload(training.validation)
    if isinstance(training.data, Sequence):
        training.data = model.preload(training.data)
    loop = Loop(model, training, callbacks, run, identity)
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
        samples_seen=state.step * loop.width * loop.chunks.batch_size,
        data=os.fspath(data) if isinstance(data, str | os.PathLike) else str(identity["data"]),
        settings=settings.model_dump(),
        out=str(loop.run.folder) if loop.run else None,
    )

    def finish() -> None:
        for callback in callbacks:
            callback.on_end(training, report)
        if settings.graph and not model.graph:
            model.build_graph(training.validation)
        if run:
            run.finish(model.to_weights(graph=settings.graph), report)

    distributed.on_first(finish)
    return report


def _split(
    model: Trainable, data: Data, val: Data | None, reading: ReadOptions, settings: Settings
) -> tuple[Sequence[Sample] | SampleGenerator, Sequence[Sample] | SampleGenerator]:
    """What to train on and what to validate on."""
    source = open_data(data, model.data_task, reading)
    if val is not None or isinstance(source, SampleGenerator):
        # Of data that has two splits, the training one may be the very data that is trained on.
        held_out = source if val is None else open_data(val, model.data_task, replace(reading, split="test"))
        return source, held_out
    if len(source) < 2:
        raise ZooError("Training needs at least two samples, since one is held out for validation.")
    return hold_out(source, min(MAX_HELD_OUT, max(1, int(len(source) * settings.val_split))), settings.seed)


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
