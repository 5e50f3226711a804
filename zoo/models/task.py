"""A task is a kind of problem: its input, its data, its metrics and how a result is drawn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

from zoo import images
from zoo.arrays import Array
from zoo.data.options import ReadOptions
from zoo.errors import ZooError
from zoo.results import Result
from zoo.samples import Sample


class Task:
    name: ClassVar[str]
    input_kind: ClassVar[Literal["image", "text"]] = "image"
    #: The files taken from a folder of inputs.
    suffixes: ClassVar[frozenset[str]] = images.SUFFIXES
    #: Whether an input's units are its pages, so that those that were read count even if others were not.
    paged: ClassVar[bool] = False
    #: How labelled data is laid out, for messages.
    data_layout: ClassVar[str] = "labelled data"
    #: How many samples of a generator make a validation or test set.
    evaluation_size: ClassVar[int] = 1000
    #: Data sets that can be given by name, each with a function that fetches it and returns its folder.
    datasets: ClassVar[Mapping[str, Callable[[], Path]]] = {}
    #: Set by the registry: the name of each generator, with a function that loads it.
    generators: Mapping[str, Callable[[], object]] = {}

    def open(self, source: Any, colour: bool) -> Sequence[Callable[[], Any]]:
        """The units that a model predicts for one input, each as a function that loads it."""
        if self.input_kind == "image":
            return [partial(images.read_image, source, colour=colour, page=None)]
        if not isinstance(source, str):
            raise ZooError(f"Expected text, not {type(source).__name__}.")
        return [lambda: source]

    def finish(self, load: Any, result: Any) -> Any:
        """One unit's result, with whatever only the function that loaded it knows."""
        return result

    def join(self, source: str, results: list[Any]) -> Result:
        """One input's result, from those of its units."""
        result: Result = results[0]
        result.source = source
        return result

    def read(self, path: Path, options: ReadOptions) -> Sequence[Sample]:
        """The labelled samples in a file or folder."""
        raise ZooError(f"The task '{self.name}' reads no labelled data.")

    def metrics(self, targets: Sequence[Any], results: Sequence[Any]) -> dict[str, float]:
        raise ZooError(f"The task '{self.name}' has no metrics.")

    def score(self, metrics: dict[str, float]) -> float:
        """One number that picks the best checkpoint; higher is better."""
        return next(iter(metrics.values()))

    def draw(self, source: Any, result: Any) -> list[Array]:
        """RGB pictures of a result, one for each page."""
        raise ZooError(f"Results of the task '{self.name}' have no picture.")

    def pictures(self, source: Any, result: Any) -> Iterator[Array]:
        """The same as `draw`, one at a time."""
        return iter(self.draw(source, result))
