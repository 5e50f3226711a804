"""A task is a kind of problem: its input, result, data, metrics, examples, formats and picture."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Literal

from zoo import images
from zoo.arrays import Array
from zoo.data.options import ReadOptions
from zoo.errors import ZooError
from zoo.formats import Format
from zoo.models.examples import drawn_lines, opinions
from zoo.results import Result
from zoo.samples import Sample


class Task:
    """The first line of a task's docstring opens its tab in the demo."""

    name: ClassVar[str]
    #: For people; by default, made from the name.
    title: ClassVar[str]
    #: What `predict` returns.
    result_class: ClassVar[type[Result]] = Result
    #: Its own output formats, beside text, JSON, CSV and the pictures of `draw`.
    formats: ClassVar[tuple[type[Format], ...]] = ()
    #: PNG files, or a texts.txt, for the demo to offer in place of `examples`.
    example_folder: ClassVar[Path | None] = None
    #: Whether the demo shows the picture above the result's text.
    picture_first: ClassVar[bool] = False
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
    #: Set by the registry: the same for the output formats that plugins add.
    plugin_formats: Mapping[str, Callable[[], Any]] = {}

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "name" in vars(cls) and "title" not in vars(cls):
            cls.title = cls.name.replace("-", " ").capitalize()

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

    def better_task(self, source: Any, result: Any) -> str | None:
        """The name of another task, if the input is plainly that task's. The demo points to its tab."""
        return None

    def read(self, path: Path, options: ReadOptions) -> Sequence[Sample]:
        """The labelled samples in a file or folder."""
        raise ZooError(f"The task '{self.name}' reads no labelled data.")

    def examples(self, count: int) -> Sequence[Sample]:
        """Small labelled samples, always the same, for `zoo check`, `zoo export` and the demo."""
        return []

    def example_inputs(self, count: int, labels: Sequence[str]) -> list[Any]:
        """Inputs to try a model with these labels on."""
        samples = list(self.examples(count)) or (drawn_lines if self.input_kind == "image" else opinions)(count)
        return [sample.input for sample in samples]

    def metrics(self, targets: Sequence[Any], results: Sequence[Any]) -> dict[str, float]:
        """Named scores, each a fraction."""
        raise ZooError(f"The task '{self.name}' has no metrics.")

    def score(self, metrics: dict[str, float]) -> float:
        """One number that picks the best checkpoint; higher is better."""
        return next(iter(metrics.values()))

    @property
    def has_pictures(self) -> bool:
        return type(self).draw is not Task.draw

    def draw(self, source: Any, result: Any) -> list[Array]:
        """RGB pictures of a result, one for each page."""
        raise ZooError(f"Results of the task '{self.name}' have no picture.")

    def pictures(self, source: Any, result: Any) -> Iterator[Array]:
        """The same as `draw`, one at a time."""
        return iter(self.draw(source, result))
