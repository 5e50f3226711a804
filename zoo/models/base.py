"""The verbs that every model answers to."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from zoo.data.opening import TEST, Data, SampleGenerator, open_data
from zoo.data.options import ReadOptions
from zoo.data.spools import Spool
from zoo.errors import PageError, ZooError, require_extra, suggestion
from zoo.images import source_name
from zoo.models.task import Task
from zoo.parallel import batched, ordered_map
from zoo.results import Evaluation
from zoo.schema import Config, Entry
from zoo.weights import Weights

if TYPE_CHECKING:
    from torch import nn

    from zoo.training.run import Report

ConfigT = TypeVar("ConfigT", bound=Config)
#: A path, as text or an object.
PathLike = str | os.PathLike[str]


class Registry(Protocol):
    """What a model may ask of the registry that built it."""

    def task(self, name: str) -> Task: ...
    def distribution(self, architecture: str) -> str: ...
    def load(self, model: PathLike, *, device: str = ..., pretrained: bool = ..., **config: Any) -> "Model[Any]": ...
    def from_weights(
        self, weights: Weights, name: str, device: str, overrides: dict[str, Any], *, pretrained: bool = ...
    ) -> "Model[Any]": ...


@dataclass(frozen=True)
class Origin:
    """What `zoo.load` found for a model. A model that has its own `__init__` passes it on."""

    name: str
    architecture: str
    entry: Entry | None
    weights: Weights | None
    device: str
    pretrained: bool
    registry: Registry
    #: Whether `weights` is, byte for byte, a file of this release, whose graph is known to be made from its tensors.
    shipped: bool = False


@dataclass(slots=True)
class Unit:
    """One page or item on its way through `stream`: `value` is what `load` gave, then its result or its error."""

    input_number: int
    source: str
    value: Any
    load: Any = None


class Model(Generic[ConfigT]):
    """An architecture sets `task_name` and `config_class`, and implements `predict_batch`.

    A loaded model has `name`, `device`, `config`, `task`, and `registry`, whose `task(name)` gives any other task.
    """

    task_name: ClassVar[str]
    config_class: type[ConfigT]
    verbs: tuple[str, ...] = ("predict", "eval")
    #: Whether `predict_batch` gets RGB images or grey ones.
    colour: bool = False
    #: The most inputs that `predict_batch` gets at once.
    batch_size: int = 1
    #: How many batches are under way at once; by default, one for each CPU.
    threads: int | None = None
    #: Whether a long document's pages wait in a temporary file, from which each access gives a copy.
    spools: bool = False
    #: Its classes or characters, and the models that it is made of, if it has any.
    labels: Sequence[str] = ()
    parts: Mapping[str, "Model[Any]"] = {}

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        self.name = origin.name
        self.architecture = origin.architecture
        self.entry = origin.entry
        self.device = origin.device
        self.registry = origin.registry
        self.task = self.registry.task(self.task_name)
        self.config: ConfigT = self.config_class.parse(config, self.name)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.task_name} on {self.device}; {', '.join(self.verbs)}>"

    def predict_batch(self, inputs: list[Any]) -> list[Any]:
        """A result for each decoded input. It is called from several threads at once."""
        raise self._lacks("predict")

    def open(self, source: Any) -> Sequence[Callable[[], Any]]:
        """For each page or item of an input, a function that loads what `predict_batch` gets."""
        return self.task.open(source, self.colour)

    def check_ready(self) -> None:
        """Raise if the model cannot predict as it is."""

    def example_inputs(self, count: int) -> list[Any]:
        """Inputs to check it on where no data is given."""
        return self.task.example_inputs(count, self.labels)

    def predict(self, inputs: Any) -> Any:
        """One input's result, or a list of results for a list of inputs."""
        if isinstance(inputs, list | tuple):
            return list(self.stream(inputs))
        return next(self.stream([inputs]))

    def stream(self, inputs: Iterable[Any], on_error: Callable[[ZooError], None] | None = None) -> Iterator[Any]:
        """Results in order, lazily, in bounded memory. A bad input raises, or goes to `on_error` and is skipped.

        Of a file with some bad pages, `on_error` gets a `PageError`, and the other pages' result follows.
        """
        self.require("predict")
        if isinstance(inputs, str | bytes | os.PathLike):
            raise ZooError("stream takes an iterable of inputs; use predict for one.")
        self.check_ready()
        return self._stream(inputs, on_error)

    def _stream(self, inputs: Iterable[Any], on_error: Callable[[ZooError], None] | None) -> Iterator[Any]:
        batches = batched(units_of(self, inputs), self.batch_size)
        done = chain.from_iterable(ordered_map(partial(predict_units, self), batches, self.threads))
        for (_, source), units in groupby(done, lambda unit: (unit.input_number, unit.source)):
            outcome = join_units(self, source, units)
            if isinstance(outcome, ZooError):
                if not on_error:
                    raise outcome
                on_error(outcome)
            yield from results_in(outcome)

    def eval(self, data: Data, *, count: int | None = None, seed: int = 0, **reading: str | None) -> Evaluation:
        """Score the model on labelled data. `count` and `seed` choose a generator's samples."""
        self.require("eval")
        for unknown in reading.keys() - (known := ReadOptions.__annotations__.keys() - {"split"}):
            raise ZooError(f"eval has no option '{unknown}'.{suggestion(unknown, known)}")
        samples = open_data(data, self.task, ReadOptions("test", **reading))
        if isinstance(samples, SampleGenerator):
            samples = samples.samples(count or self.task.evaluation_size, seed, TEST)
        results = list(self.stream(sample.input for sample in samples))
        return Evaluation(self.task.metrics([sample.target for sample in samples], results), list(samples), results)

    def train(self, data: "Data | None" = None, **settings: Any) -> "Report":
        """Train on labelled data, from the loaded weights."""
        raise self._lacks("train")

    def save(self, path: PathLike) -> None:
        """Write one file that `zoo.load` opens."""
        self.require("save")
        self.to_weights().write(Path(path).expanduser())

    def export(self, path: PathLike, **options: Any) -> Any:
        """Write ONNX that `zoo.load` and ONNX Runtime open, and report how well it agrees with this model."""
        self.require("export")
        from zoo.export.exporting import export

        return export(self, Path(path).expanduser(), **options)

    def generate(self, count: int, out: PathLike | None = None, *, seed: int = 0) -> Any:
        """Make labelled samples."""
        raise self._lacks("generate")

    @property
    def network(self) -> "nn.Module":
        raise ZooError(f"{self.name} has no network of its own.")

    def to_weights(self) -> Weights:
        """What `save` writes."""
        distribution = self.registry.distribution(self.architecture)
        return Weights(self.architecture, distribution, self.config.model_dump(mode="json"))

    def without_graphs(self) -> Weights:
        self.require("export")
        raise ZooError(f"{self.name} has no network to export.")

    def copy(self, weights: Weights | None = None, device: str | None = None, **config: Any) -> Self:
        """An independent model like this one, but for any other weights, device or settings that are given."""
        copy = self.registry.from_weights(weights or self.to_weights(), self.name, device or self.device, config)
        copy.task = self.task
        return cast(Self, copy)

    def with_settings(self, /, **settings: Any) -> Self:
        """The model with other values for settings that its config lists in `per_request`. The weights are shared."""
        for key in settings.keys() - (known := self.config.per_request):
            raise ZooError(
                f"{self.name} has no parameter '{key[:100]}'.{suggestion(key[:100], known)} "
                f"The settings that a request may change are: {', '.join(sorted(known)) or 'none'}."
            )
        twin, kind = object.__new__(type(self)), type(self)
        vars(twin).update(vars(self), config=self.config_class.parse(dict(self.config) | settings, self.name))
        for key in [key for key in vars(twin) if isinstance(getattr(kind, key, None), cached_property)]:
            delattr(twin, key)  # It may follow from the old settings.
        return twin

    def on_cpu(self) -> Self:
        """The model as a CPU runs it: from its graph, which a GPU never uses."""
        return self if self.device == "cpu" or "save" not in self.verbs else self.copy(device="cpu")

    def require(self, verb: str) -> None:
        if verb not in self.verbs:
            raise self._lacks(verb)
        if verb in ("train", "export"):
            require_extra("train", f"To {verb}, {self.name}", "torch", "accelerate", "onnx")

    def _lacks(self, verb: str) -> ZooError:
        return ZooError(f"{self.name} cannot {verb}. It can: {', '.join(self.verbs)}.")


def join_units(model: Model[Any], source: str, units: Iterable[Unit]) -> Any:
    """One input's result or error, from those of its units."""
    results: Any = Spool() if model.spools and model.task.paged else []
    failed, number = {}, 0
    for unit in units:
        number = getattr(unit.load, "number", number + 1)
        if isinstance(unit.value, ZooError):
            failed[number] = unit.value.with_traceback(None)
        else:
            results.append(unit.value)
        unit.value = None
    if not failed:
        return model.task.join(source, results)
    first = next(iter(failed.values()))
    if not (results and model.task.paged):
        return first
    of_all = f" of {number}" * (number == len(failed) + len(results))
    error = PageError(f"{first} Not read: page {', '.join(map(str, failed))}{of_all}.")
    error.pages, error.result = list(failed), model.task.join(source, results)
    return error


def units_of(model: Model[Any], inputs: Iterable[Any]) -> Iterator[Unit]:
    for number, source in enumerate(inputs):
        name = source_name(source)
        try:
            yield from [Unit(number, name, None, load) for load in model.open(source)]
        except ZooError as error:
            yield Unit(number, name, error)


def predict_units(model: Model[Any], units: list[Unit]) -> list[Unit]:
    loaded = []
    for unit in units:
        if not isinstance(unit.value, ZooError):
            try:
                unit.value = unit.load()
                loaded.append(unit)
            except ZooError as error:
                unit.value = error
    _predict_loaded(model, loaded)
    return units


def _predict_loaded(model: Model[Any], units: list[Unit]) -> None:
    try:
        results = model.predict_batch([unit.value for unit in units]) if units else []
    except ZooError as error:
        if len(units) == 1:
            units[0].value = ZooError(f"{units[0].source[:200]}: {error}")
        else:  # One input was refused, or the batch is too large for a GPU's memory.
            _predict_loaded(model, units[: len(units) // 2])
            _predict_loaded(model, units[len(units) // 2 :])
    else:
        for unit, result in zip(units, results, strict=True):
            unit.value = model.task.finish(unit.load, result)


def results_in(outcome: Any) -> list[Any]:
    """The result that an outcome is or holds, if any."""
    if isinstance(outcome, PageError):
        return [outcome.result]
    return [] if isinstance(outcome, ZooError) else [outcome]


def outcomes_of(model: Model[Any], inputs: Iterable[Any]) -> Iterator[Any]:
    """For each input in turn, its result or its `ZooError`."""
    errors: list[ZooError] = []
    for result in model.stream(inputs, on_error=errors.append):
        yield from errors
        if not (errors and isinstance(errors[-1], PageError)):
            yield result
        errors.clear()
    yield from errors
