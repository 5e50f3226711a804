"""What every output format offers."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

from zoo.models.task import Task

#: An input as `predict` took it, and its result.
Prediction: TypeAlias = tuple[Any, Any]


class Format:
    name: ClassVar[str]
    suffix: ClassVar[str]
    #: The tasks whose results it holds; None for all.
    tasks: ClassVar[tuple[str, ...] | None] = None
    binary: ClassVar[bool] = False

    def __init__(self, task: Task, path: Path | None = None, several: bool = False) -> None:
        """`path` is where the file will lie, and `several` whether it is for more than one input."""
        self.task, self.path, self.several = task, path, several

    @classmethod
    def suits(cls, task: Task) -> bool:
        return cls.tasks is None or task.name in cls.tasks

    def check(self, source: Any) -> None:
        """Raise if the file could not hold this input, before it is read."""

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        """The file's content, in pieces."""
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

    def rows(self, source: Any, result: Any) -> str:
        raise NotImplementedError

    def chunks(self, predictions: Iterable[Prediction]) -> Iterator[bytes]:
        for number, (source, result) in enumerate(predictions):
            yield encode(("" if number else self.header(result)) + self.rows(source, result))


def is_json(content: bytes) -> bool:
    try:
        json.loads(content.decode(errors="replace"))
    except ValueError:
        return False
    return True


def encode(text: str) -> bytes:
    """UTF-8, in which a file name that is not keeps its own bytes."""
    return text.encode(errors="surrogateescape")
