"""One worker: a model, and the tasks that Ray Data brings it."""

import logging
import os
import pickle
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass
from logging.handlers import BufferingHandler
from typing import Any

import ray

from zoo.errors import ZooError
from zoo.models.base import Model, outcomes_of
from zoo.parallel.cpus import cpu_count, limit_libraries

#: An input is given up when this many workers died with it alone in hand. One death can be chance.
DEATHS = 2
#: The job is given up after this many tries for each worker, if none of them got as far as a loaded model.
STARTS = 3


@dataclass
class Answer:
    #: A result or an error for each input, or one error for the whole job.
    outcomes: list[Any] | ZooError
    #: What the model warned of, by the pattern of the message.
    warnings: dict[str, str]


class Worker:
    def __init__(self, tracker: Any, folder: str, device: str, cpus: int, workers: int) -> None:
        _configure(folder, cpus)
        self.tracker, self.log = tracker, BufferingHandler(sys.maxsize)
        self.model: Model[Any] | ZooError
        try:
            if ray.get(tracker.begin.remote("loading")) >= STARTS * workers:  # Ray would start new ones for ever.
                raise ZooError("Those before it died as they loaded it, by a crash or for lack of memory.")
            self.model = pickle.loads(ray.get(tracker.bundle.remote())).open(device)
            tracker.finish.remote("loading")
        except ZooError as error:  # Raised here, it would come back wrapped in a traceback.
            self.model = ZooError(f"The Ray worker on {socket.gethostname()} cannot load the model. {error}")
        self.log.setLevel(logging.WARNING)
        logging.getLogger("zoo").addHandler(self.log)

    def __call__(self, task: dict[str, Any]) -> dict[str, bytes]:
        """Both ways pickled, since results fit no table and a file's name need not be UTF-8."""
        outcomes = self._work(task["number"], pickle.loads(task["inputs"]))
        warnings = {record.msg: record.getMessage() for record in self.log.buffer}
        self.log.flush()
        return {"answer": pickle.dumps(Answer(outcomes, warnings))}

    def _work(self, number: int, inputs: list[str]) -> list[Any] | ZooError:
        if isinstance(self.model, ZooError):
            return self.model
        if not ray.get(self.tracker.begin.remote(number)):
            return list(outcomes_of(self.model, inputs))
        # Ray repeats a dead worker's task for ever. Going one by one finds the input that is to blame, if any is.
        outcomes: list[Any] = []
        for place, source in enumerate(inputs):
            if ray.get(self.tracker.begin.remote((number, place))) >= DEATHS:
                outcomes.append(
                    ZooError(f"{source[:200]}: each worker that opened it died, by a crash or for lack of memory.")
                )
            else:
                outcomes += outcomes_of(self.model, [source])
                ray.get(self.tracker.finish.remote((number, place)))
        return outcomes


def _configure(folder: str, cpus: int) -> None:
    os.environ["ZOO_THREADS"] = str(cpus)
    cpu_count.cache_clear()
    limit_libraries()
    with suppress(OSError):  # Absolute paths need no folder, and relative ones are then reported as missing.
        os.chdir(folder)
