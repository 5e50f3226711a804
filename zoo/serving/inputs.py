"""Predicting on what clients send."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from zoo.errors import PageError, ZooError
from zoo.formats import Format, formats_for
from zoo.images import source_name
from zoo.models.base import Model, outcomes_of
from zoo.models.task import Task
from zoo.results import Result

MAX_CHARACTERS = 100_000


@dataclass(slots=True)
class Input:
    #: The `source` of its results: an upload's file name, or the text itself.
    name: str
    content: bytes | str = field(repr=False)

    @classmethod
    def of_text(cls, text: str) -> "Input":
        if len(text) > MAX_CHARACTERS:
            raise ZooError(f"The text has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}.")
        return cls(text, text)

    def named(self, outcome: Result | ZooError) -> Result | ZooError:
        return self.named_in(outcome) if isinstance(outcome, ZooError) else _renamed(outcome, self.name)

    def named_in(self, error: ZooError) -> ZooError:
        """The error with the upload's name, since the reader knows only its bytes."""
        message = str(error).replace(source_name(self.content), self.name)
        if not isinstance(error, PageError):
            return ZooError(message)
        named = PageError(message)
        named.pages, named.result = error.pages, _renamed(error.result, self.name)
        return named


def upload_formats(task: Task) -> dict[str, type[Format]]:
    """The task's formats, less those that name inputs by their paths."""
    return {name: kind for name, kind in formats_for(task).items() if not kind.index_file}


def predict_each(model: Model[Any], inputs: Sequence[Input]) -> Iterator[Result | ZooError]:
    """For each input, its result or what is wrong with it."""
    for given, outcome in zip(inputs, outcomes_of(model, [given.content for given in inputs]), strict=True):
        yield given.named(outcome)


def _renamed(result: Result, name: str) -> Result:
    for part in (result, *result.by_page()):
        part.source = name
    return result
