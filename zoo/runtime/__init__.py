"""The backends that run a network, and the devices that they run on."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:  # Importing `zoo` runs this file, and must not wait for NumPy.
    from zoo.arrays import Array, Batch

#: Runs a network, from its named inputs to its outputs.
Runner: TypeAlias = Callable[["Batch"], list["Array"]]


class Recorder:
    """A runner that keeps the batches that it passes on to another."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.batches: list[Batch] = []

    def __call__(self, batch: "Batch") -> list["Array"]:
        self.batches.append(batch)
        return self.runner(batch)
