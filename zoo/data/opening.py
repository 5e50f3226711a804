"""Turns whatever is given as DATA (a path, a generator or its name, samples) into samples."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from zoo.data.archives import unpacked
from zoo.data.options import ReadOptions
from zoo.errors import ZooError, suggestion
from zoo.registry.catalog import catalog
from zoo.samples import Sample
from zoo.tasks.images.idx import mnist_folder

if TYPE_CHECKING:
    from zoo.models.generator import Generator
    from zoo.models.task import Task

Data: TypeAlias = "str | os.PathLike[str] | Generator[Any] | Sequence[Sample]"

# A generator's samples come in separate streams, so that none is both trained on and scored.
TRAIN, VALIDATION, TEST = range(3)


def open_data(data: Data, task: "Task", options: ReadOptions) -> "Sequence[Sample] | Generator[Any]":
    from zoo.models.generator import Generator
    from zoo.registry.loading import load

    generators = [entry.name for entry in catalog().entries.values() if entry.task == "generation"]
    source: object = load(data, device="cpu") if isinstance(data, str) and data in generators else data
    if isinstance(source, Generator):
        if task.name not in source.feeds:
            raise ZooError(f"{source.name} makes data for {' and '.join(source.feeds)}, not for {task.name}.")
        source.check_ready()
        return source
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if source == "mnist" and task.name == "image-classification" and not path.exists():
            path = mnist_folder()
        if not path.exists():
            raise ZooError(f"No data at '{source}'.{suggestion(str(source), [*generators, 'mnist'])}")
        samples: Sequence[Sample] = task.read(unpacked(path), options)
    elif isinstance(source, Sequence) and (not source or isinstance(source[0], Sample)):
        samples = source
    else:
        raise ZooError("Data is a path, a generator or its name, or a list of zoo.Sample.")
    if not samples:
        raise ZooError(f"No labelled samples in {data}. Expected {task.data_layout}.")
    return samples
