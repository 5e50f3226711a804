"""What every output format offers."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Protocol, TypeAlias

from zoo.arrays import Array
from zoo.results import Result

#: An input as `predict` took it, and its result.
Prediction: TypeAlias = tuple[Any, Any]
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class ResultSource(Protocol):
    """What the formats need of a task."""

    name: ClassVar[str]
    result_class: ClassVar[type[Result]]
    formats: ClassVar[tuple[type["Format"], ...]]
    plugin_formats: Mapping[str, Callable[[], Any]]

    @property
    def input_kind(self) -> str: ...
    @property
    def has_pictures(self) -> bool: ...
    def pictures(self, source: Any, result: Any) -> Iterator[Array]: ...


class Format:
    """A kind of output file. A subclass sets `name` and `suffix`, and implements `chunks`."""

    name: ClassVar[str] = ""
    #: With its dot. An `--out` that ends in it, or in one of `other_suffixes`, implies the format.
    suffix: ClassVar[str] = ""
    other_suffixes: ClassVar[tuple[str, ...]] = ()
    media_type: ClassVar[str] = "application/octet-stream"
    #: For its button in the demo; by default, the name.
    caption: ClassVar[str] = ""
    #: A plugin's format is offered for every task whose results are of this class.
    result_class: ClassVar[type[Result]] = Result
    #: Whether it needs `--out`.
    binary: ClassVar[bool] = False
    #: The name of the one file that a folder gets, if it lists inputs by path. Uploads have no such format.
    index_file: ClassVar[str] = ""

    def __init__(self, task: ResultSource, path: Path | None = None, several: bool = False) -> None:
        """`path` is where the file will lie, and `several` whether it is for more than one input."""
        self.task, self.path, self.several = task, path, several

    @classmethod
    def without_signatures(cls) -> type["Format"]:
        """The variant that may copy a signed input, which loses its signature."""
        return cls

    def check(self, source: Any) -> None:
        """Raise if the file could not hold this input, before it is read."""

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        """The file's content, in pieces, from pairs of an input and its result."""
        raise NotImplementedError


class RowFormat(Format):
    """A format that grows by an input at a time and names each, so that a run can be resumed."""

    #: Finds, at the start of a line, what `mark` gave for some input.
    marks: ClassVar[re.Pattern[bytes]]
    #: Whether each page is one line, so that a missing line is no correction.
    line_per_page: ClassVar[bool] = False
    #: How the header, if there is one, begins.
    header_start: ClassVar[str] = ""

    def mark(self, source: str) -> str:
        """How the lines that name `source` begin."""
        raise NotImplementedError

    @property
    def names_inputs(self) -> bool:
        return True

    def is_whole(self, line: bytes) -> bool:
        """False for a line that no reader of this format could use."""
        return True

    def copies(self) -> list[Path]:
        """Other files that get every row too."""
        return []

    def header(self, result: Any) -> str:
        return ""

    def rows(self, source: Any, result: Any) -> Iterable[str]:
        """An input's rows, in pieces, so that a long document's are never in memory whole. It refuses at once."""
        raise NotImplementedError

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        for number, (source, result) in enumerate(predictions):
            yield encode("" if number else self.header(result))
            yield from map(encode, self.rows(source, result))


def is_json(content: bytes) -> bool:
    try:
        json.loads(content.decode(errors="replace"))
    except ValueError:
        return False
    return True


def encode(text: str) -> bytes:
    """UTF-8, in which a file name that is not keeps its own bytes."""
    return text.encode(errors="surrogateescape")
