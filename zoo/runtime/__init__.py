"""The backends that run a network, and the making of the CPU graph."""

from collections.abc import Callable
from typing import TypeAlias

from zoo.arrays import Array, Batch

Runner: TypeAlias = Callable[[Batch], list[Array]]


class Recorder:
    """A runner that keeps the batches that it passes on to another."""

    def __init__(self, runner: Runner) -> None:
        self.runner = runner
        self.batches: list[Batch] = []

    def __call__(self, batch: Batch) -> list[Array]:
        self.batches.append(batch)
        return self.runner(batch)
