"""PDFium's functions, called for each of a page's thousands of characters or objects. The caller holds its lock."""

import ctypes
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array


@cache
def function(name: str) -> Callable[..., Any]:
    """It takes and gives pointers as integers, and keeps the GIL: several times quicker than pypdfium2's own."""
    bound = getattr(raw, name)

    def plain(kind: Any) -> Any:
        return ctypes.c_void_p if hasattr(kind, "contents") else kind

    result = ctypes.c_ssize_t if hasattr(bound.restype, "contents") else bound.restype  # So that NULL is 0.
    return ctypes.PYFUNCTYPE(result, *map(plain, bound.argtypes))(address(bound))


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, ctypes.c_void_p).value or 0


def returned(name: str, *arguments: Iterable[Any]) -> Array:
    """What a function returns for each set of arguments."""
    return np.fromiter(map(function(name), *arguments), np.int64)


def filled(name: str, shape: tuple[int, int], kind: Any, *arguments: Iterable[Any], struct: bool = False) -> Array:
    """A row for each set of arguments, which the function fills through a pointer to each number or to one struct."""
    rows = np.zeros(shape, kind)
    start, (step, size) = rows.ctypes.data, (shape[1] * rows.itemsize, rows.itemsize)
    pointers = [range(start + size * place, start + rows.nbytes, step) for place in range(1 if struct else shape[1])]
    deque(map(function(name), *arguments, *pointers), 0)
    return rows


def children(parent: int, count: str, get: str) -> list[int]:
    return list(map(function(get), repeat(parent), range(function(count)(parent))))
