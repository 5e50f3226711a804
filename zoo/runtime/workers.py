"""Processes for the Python around a model's networks, which one interpreter cannot run fast enough to feed a GPU.

A worker imports no torch. It hands each batch back to this process, where the networks stay.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache, partial
from itertools import count
from typing import IO, Any, TypeVar

from zoo.arrays import Array, Batch
from zoo.errors import ZooError
from zoo.models.neural import NeuralModel
from zoo.parallel import cpu_count

T = TypeVar("T")
R = TypeVar("R")

#: Workers start after this many calls, so that a short job does not pay for them.
PATIENCE = 16
MOST_WORKERS = 24
#: What a worker says: that it wants a batch run, or that it has the result.
RUN, DONE = range(2)


def worker_count() -> int:
    """More than there are CPUs, since each spends much of its time waiting for the card."""
    return min(cpu_count() * 3 // 2, MOST_WORKERS)


class Workers:
    def __init__(self) -> None:
        self.idle: deque[subprocess.Popen[bytes]] = deque()
        self._calls = count(1)
        atexit.register(self.close)

    def call(self, function: Callable[[T], R], item: T, models: Sequence[NeuralModel[Any]]) -> R:
        """`function(item)`, which reaches networks only by the `run` of `models`: in a worker if one is free."""
        if next(self._calls) == PATIENCE and cpu_count() > 2:
            self._start(worker_count())
        try:
            worker = self.idle.pop()
        except IndexError:
            return function(item)
        try:
            # The models go with every item, less their weights, so that no worker's copy is ever stale.
            result: R = _converse(worker, (pickle.dumps((function, models)), item), models)
        except Exception:  # Doing the work here shows whether the fault was the worker's or the item's.
            _stop(worker)
            self._start(1)
        else:
            self.idle.append(worker)
            return result
        return function(item)

    def _start(self, number: int) -> None:
        for _ in range(number):
            threading.Thread(target=self.start_one, daemon=True).start()

    def start_one(self) -> None:
        single = dict.fromkeys(("ZOO_THREADS", "OMP_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")
        # Not multiprocessing, which would run the user's script again in each.
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | single | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is this process's to answer.
        )
        assert worker.stdout
        if worker.stdout.read(1):
            self.idle.append(worker)

    def close(self) -> None:
        while self.idle:
            _stop(self.idle.pop())


@cache
def workers() -> Workers:
    return Workers()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=workers.cache_clear)  # The pipes are the parent's.


def _converse(worker: "subprocess.Popen[bytes]", message: Any, models: Sequence[NeuralModel[Any]]) -> Any:
    assert worker.stdin and worker.stdout
    while True:
        _send(worker.stdin, message)
        kind, content = pickle.load(worker.stdout)
        if kind == DONE:
            return content
        number, batch = content
        try:
            message = models[number].run(batch)
        except ZooError as error:
            message = error


def _stop(worker: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), worker:
        worker.kill()


def _send(pipe: IO[bytes], message: Any) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _work(inbox: IO[bytes], outbox: IO[bytes]) -> None:
    turn = threading.Lock()

    def run(number: int, batch: Batch) -> list[Array]:
        with turn:
            _send(outbox, (RUN, (number, batch)))
            outputs: list[Array] | ZooError = pickle.load(inbox)
        if isinstance(outputs, ZooError):
            raise outputs
        return outputs

    @lru_cache(4)
    def unpack(packed: bytes) -> Any:
        function, models = pickle.loads(packed)
        for number, model in enumerate(models):
            model.run = partial(run, number)
        return function

    outbox.write(b"!")
    outbox.flush()
    while True:
        packed, item = pickle.load(inbox)
        _send(outbox, (DONE, unpack(packed)(item)))


if __name__ == "__main__":
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a plugin prints must not get into the answers.
    with suppress(Exception):  # Any error ends the worker, and the parent then meets it for itself.
        _work(sys.stdin.buffer, answers)
    os._exit(0)
