"""Thread pools for prediction. OpenCV, Pillow and the runtimes release the GIL while they work."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_thread = threading.local()


@cache
def cpu_count() -> int:
    """The CPUs that this process may really use, or ZOO_THREADS."""
    if (asked := os.environ.get("ZOO_THREADS", "")).isdigit():
        return max(1, int(asked))
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # No container quota: the file is missing or says "max".
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        count = min(count, math.ceil(int(quota) / int(period)))
    return count


@cache
def pool(name: str, threads: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(threads, f"zoo-{name}")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=pool.cache_clear)  # Threads do not survive a fork.


def ordered_map(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Like `map`, on every CPU, reading only a little ahead. It may be called from within itself."""
    depth = getattr(_thread, "depth", 0)

    def call(item: T) -> R:
        _thread.depth = depth + 1
        return function(item)

    # Each level of nesting has its own pool, so no task waits for one queued behind it.
    workers = pool(f"level{depth}", cpu_count())
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(workers.submit(call, item))
            if len(pending) > 2 * cpu_count():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
