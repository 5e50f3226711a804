"""Thread pools for prediction. OpenCV, Pillow and the runtimes release the GIL while they work."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TypeVar

from zoo.parallel.cpus import cpu_count, limit_libraries
from zoo.parallel.progress import tracked

__all__ = ["batched", "cpu_count", "ordered_map", "tracked"]

T = TypeVar("T")
R = TypeVar("R")

#: Such a thread gets a tenth of a CPU that another wants too.
BACKGROUND_NICENESS = 10

_thread = threading.local()

limit_libraries()  # Every model imports this file before it does any work.


@cache
def pool(name: str, threads: int, background: bool = False) -> ThreadPoolExecutor:
    """Threads in the `background` give way to the others, and so does the work that they hand to `ordered_map`."""
    return ThreadPoolExecutor(threads, f"zoo-{name}", _give_way if background else None)


def _give_way() -> None:
    _thread.background = True
    if sys.platform == "linux":  # Elsewhere a priority is the whole process's.
        with suppress(OSError):
            process = os.getpriority(os.PRIO_PROCESS, os.getpid())
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), process + BACKGROUND_NICENESS)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)  # Threads do not survive a fork.


def ordered_map(function: Callable[[T], R], items: Iterable[T], threads: int | None = None) -> Iterator[R]:
    """Like `map`, on every CPU, reading only a little ahead. It may be called from within itself."""
    depth, threads = getattr(_thread, "depth", 0), threads or cpu_count()

    def call(item: T) -> R:
        _thread.depth = depth + 1
        return function(item)

    # Each level of nesting has its own pool, so no task waits for one queued behind it.
    workers = pool(f"level{depth}", threads, getattr(_thread, "background", False))
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(workers.submit(call, item))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Lists of `size` items, the last perhaps shorter."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
