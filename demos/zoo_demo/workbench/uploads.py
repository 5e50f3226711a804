"""One file from a visitor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from zoo import Task, ZooError
from zoo.arrays import Array


@dataclass
class Upload:
    #: As the visitor knows it, with any folders. It is never used as a path.
    name: str
    path: Path
    task: Task

    @cached_property
    def _pictures(self) -> Sequence[Callable[[], Any]]:
        return self.task.open(self.path, True)

    def picture(self, page: int) -> Array:
        pixels: Array = self._pictures[page - 1]()
        return pixels

    def named_in(self, error: ZooError) -> str:
        message = str(error).replace(str(self.path), self.name)
        return message if self.name in message else f"{self.name}: {message}"


def unused(name: str, taken: set[str]) -> str:
    """The name or, if it is taken, the same with a number. Case does not count, as on Windows."""
    folded, suffix, number, own = {one.casefold() for one in taken}, PurePosixPath(name).suffix, 1, name
    while own.casefold() in folded:
        number += 1
        own = f"{name.removesuffix(suffix)} ({number}){suffix}"
    return own
