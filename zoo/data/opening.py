"""Turns whatever is given as DATA (a path, a generator or its name, samples) into samples."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import ClassVar, Protocol, TypeAlias, runtime_checkable

import numpy as np

from zoo.data.archives import unpacked
from zoo.data.options import ReadOptions
from zoo.errors import ZooError, suggestion
from zoo.samples import Sample

TRAIN = 0
#: A generator's samples come in separate streams, so that none is both trained on and scored.
VALIDATION = 1
TEST = 2


@runtime_checkable
class SampleGenerator(Protocol):
    """A `zoo.Generator`, as a source of data."""

    name: str
    feeds: ClassVar[tuple[str, ...]]

    def check_ready(self) -> None: ...
    def identity(self) -> dict[str, str]: ...
    def known_labels(self) -> Sequence[str]: ...
    def sample(self, index: int, seed: int = 0, stream: int = TRAIN) -> Sample: ...
    def samples(self, count: int, seed: int = 0, stream: int = TRAIN) -> list[Sample]: ...


class DataReader(Protocol):
    """A `zoo.Task`, as a reader of data."""

    name: ClassVar[str]
    data_layout: ClassVar[str]
    datasets: ClassVar[Mapping[str, Callable[[], Path]]]
    generators: Mapping[str, Callable[[], object]]

    def read(self, path: Path, options: ReadOptions) -> Sequence[Sample]: ...


#: A path, a generator or its name, or a list of samples.
Data: TypeAlias = str | os.PathLike[str] | SampleGenerator | Sequence[Sample]


def open_data(data: Data, task: DataReader, options: ReadOptions) -> Sequence[Sample] | SampleGenerator:
    """The samples or the generator that `data` stands for."""
    source = task.generators[data]() if isinstance(data, str) and data in task.generators else data
    if isinstance(source, SampleGenerator):
        if task.name not in source.feeds:
            raise ZooError(f"{source.name} makes data for {' and '.join(source.feeds)}, not for {task.name}.")
        source.check_ready()
        return source
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if isinstance(source, str) and source in task.datasets and not path.exists():
            path = task.datasets[source]()
        if not path.exists():
            raise ZooError(f"No data at '{source}'.{suggestion(str(source), [*task.generators, *task.datasets])}")
        samples: Sequence[Sample] = task.read(unpacked(path), options)
    elif isinstance(source, Sequence) and (not source or isinstance(source[0], Sample)):
        samples = source
    else:
        raise ZooError("Data is a path, a generator or its name, or a list of zoo.Sample.")
    if not samples:
        raise ZooError(f"No labelled samples in {data}. Expected {task.data_layout}.")
    return samples


def spread_of(data: Data, task: DataReader, count: int, options: ReadOptions) -> list[Sample]:
    """At most `count` samples, taken evenly from all through the data."""
    samples = open_data(data, task, options)
    if isinstance(samples, SampleGenerator):
        return samples.samples(count, stream=TEST)
    return [samples[index] for index in np.linspace(0, len(samples) - 1, min(count, len(samples)), dtype=int)]
