"""Requests that wait for the same model are predicted together."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

from zoo.errors import ZooError
from zoo.models.base import Model
from zoo.parallel import cpu_count
from zoo.results import Result
from zoo.serving.inputs import Input, predict_each

Keep = Callable[[Input, Result | ZooError], Any]


class _Job(NamedTuple):
    inputs: list[Input]
    keep: Keep
    answer: asyncio.Future[list[Any]]


class Batcher:
    """One model's line of requests. None is held back to fill a batch: batches form while the threads are busy."""

    def __init__(self, model: Model[Any]) -> None:
        self.model = model
        self._waiting: deque[_Job] = deque()
        # One more than the CPUs, so that none idles while a result is handed over.
        self._threads = ThreadPoolExecutor(cpu_count() + 1, f"zoo-serve-{model.name}")

    async def predict(self, inputs: list[Input], keep: Keep) -> list[Any]:
        """What `keep` makes of each input's outcome. The rest, such as a generator's pixels, is let go at once."""
        loop = asyncio.get_running_loop()
        self._waiting.append(job := _Job(inputs, keep, loop.create_future()))
        self._threads.submit(self._run_batch, loop)
        return await job.answer

    def _run_batch(self, loop: asyncio.AbstractEventLoop) -> None:
        jobs: list[_Job] = []
        room = self.model.batch_size
        with suppress(IndexError):  # An earlier batch may have taken this request along.
            while room > 0:
                jobs.append(self._waiting.popleft())
                room -= len(jobs[-1].inputs)
        if len(jobs) > 1 and room < 0:  # Short requests do not wait for a long one that came after them.
            self._answer(jobs[:-1], loop)
            del jobs[:-1]
        if jobs:
            self._answer(jobs, loop)

    def _answer(self, jobs: list[_Job], loop: asyncio.AbstractEventLoop) -> None:
        loop.call_soon_threadsafe(_deliver, jobs, self._outcomes(jobs))

    def _outcomes(self, jobs: list[_Job]) -> list[list[Any] | Exception]:
        try:
            outcomes = predict_each(self.model, [given for job in jobs for given in job.inputs])
            return [[job.keep(given, next(outcomes)) for given in job.inputs] for job in jobs]
        except Exception as error:  # A model's bug on one input must not fail the other clients in its batch.
            return [error] if len(jobs) == 1 else [self._outcomes([job])[0] for job in jobs]


def _deliver(jobs: list[_Job], outcomes: list[list[Any] | Exception]) -> None:
    for job, outcome in zip(jobs, outcomes, strict=True):
        if job.answer.cancelled():
            continue
        if isinstance(outcome, Exception):
            job.answer.set_exception(outcome)
        else:
            job.answer.set_result(outcome)
