"""The backends that run a network, and the making of the CPU graph."""

from collections.abc import Callable
from typing import TypeAlias

from zoo.arrays import Array, Batch

Runner: TypeAlias = Callable[[Batch], list[Array]]
