"""Processes for the Python around a model's networks, which one interpreter cannot run fast enough to feed a GPU.

A worker imports no torch. It hands each batch back to this process, where the networks stay. No executor lets
a task call back, so loky only starts the processes.
"""

import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import count
from multiprocessing import Pipe, current_process
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Protocol, TypeVar

from zoo.arrays import Array, Batch
from zoo.errors import ZooError
from zoo.parallel import cpu_count

T = TypeVar("T")
R = TypeVar("R")

#: Workers start after this many calls, so that a short job does not pay for them.
START_AFTER = 16
MOST_WORKERS = 24
#: What a worker says: that it wants a batch run, or that it has the result.
RUN, DONE = range(2)


def worker_count() -> int:
    """How many inputs keep a GPU busy: more than there are CPUs, since each often waits for the card."""
    return min(cpu_count() * 3 // 2, MOST_WORKERS)


class Runnable(Protocol):
    def run(self, batch: Batch) -> list[Array]: ...


class Worker(NamedTuple):
    process: Any
    connection: Connection

    def stop(self) -> None:
        self.process.terminate()
        self.process.join()
        self.connection.close()


class Workers:
    def __init__(self) -> None:
        self.idle: deque[Worker] = deque()
        self._calls = count(1)

    def call(self, function: Callable[[T], R], item: T, models: Sequence[Runnable]) -> R:
        """`function(item)`, which reaches networks only by the `run` of `models`: in a worker if one is free."""
        if next(self._calls) == START_AFTER and cpu_count() > 2 and not current_process().daemon:
            self._start(worker_count())
        try:
            worker = self.idle.pop()
        except IndexError:
            return function(item)
        try:
            # The models go with every item, less their weights, so that no worker's copy is ever stale.
            result: R = _serve_requests(worker.connection, (pickle.dumps((function, models)), item), models)
        except Exception:  # Doing the work here shows whether the fault was the worker's or the item's.
            worker.stop()
            self._start(1)
        else:
            self.idle.append(worker)
            return result
        return function(item)

    def _start(self, number: int) -> None:
        for _ in range(number):
            threading.Thread(target=self.start_one, daemon=True).start()

    def start_one(self) -> None:
        from loky.backend import get_context

        single = dict.fromkeys(("ZOO_THREADS", "OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
        ours, theirs = Pipe()
        # Unlike multiprocessing's, loky's processes do not run the user's script again.
        process = get_context("loky").Process(target=_work, args=(theirs,), env=single, daemon=True)
        with theirs:
            process.start()
        with suppress(EOFError):
            ours.recv()  # It is ready.
            self.idle.append(Worker(process, ours))


@cache
def workers() -> Workers:
    return Workers()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.cache_clear)  # The pipes are the parent's.


def _serve_requests(connection: Connection, message: Any, models: Sequence[Runnable]) -> Any:
    while True:
        connection.send(message)
        kind, content = connection.recv()
        if kind == DONE:
            return content
        number, batch = content
        try:
            message = models[number].run(batch)
        except ZooError as error:
            message = error


def _work(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer.
    os.dup2(2, 1)  # What a plugin prints must not get among the results.
    turn = threading.Lock()

    def run(number: int, batch: Batch) -> list[Array]:
        with turn:
            connection.send((RUN, (number, batch)))
            outputs: list[Array] | ZooError = connection.recv()
        if isinstance(outputs, ZooError):
            raise outputs
        return outputs

    @lru_cache(4)
    def unpack(packed: bytes) -> Any:
        function, models = pickle.loads(packed)
        for number, model in enumerate(models):
            model.use_runner(partial(run, number))
        return function

    with suppress(Exception):  # Any error ends the worker, and the parent then meets it for itself.
        connection.send(None)
        while True:
            packed, item = connection.recv()
            connection.send((DONE, unpack(packed)(item)))
