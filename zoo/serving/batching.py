"""Requests that wait for the same model are predicted together."""

import asyncio
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from zoo.models.base import Model
from zoo.parallel import cpu_count
from zoo.results import Result
from zoo.serving.inputs import Input, predict_each


class Batcher:
    """One model's line of requests. None is held back to fill a batch: batches form while the threads are busy."""

    def __init__(self, model: Model[Any]) -> None:
        self.model = model
        self._waiting: deque[tuple[Input, asyncio.Future[Result]]] = deque()
        # One more than the CPUs, so that none idles while a result is handed over.
        self._threads = ThreadPoolExecutor(cpu_count() + 1, f"zoo-serve-{model.name}")

    async def predict(self, given: Input) -> Result:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[Result] = loop.create_future()
        self._waiting.append((given, answer))
        self._threads.submit(self._run_batch, loop)
        return await answer

    def _run_batch(self, loop: asyncio.AbstractEventLoop) -> None:
        batch: list[tuple[Input, asyncio.Future[Result]]] = []
        try:
            while len(batch) < self.model.batch_size:
                batch.append(self._waiting.popleft())
        except IndexError:
            if not batch:  # An earlier batch took this request along.
                return
        inputs, answers = zip(*batch, strict=True)
        loop.call_soon_threadsafe(_deliver, answers, self._outcomes(list(inputs)))

    def _outcomes(self, inputs: list[Input]) -> list[Result | Exception]:
        try:
            return list(predict_each(self.model, inputs))
        except Exception as error:  # A model's bug on one input must not fail the other clients in its batch.
            return [error] if len(inputs) == 1 else [self._outcomes([given])[0] for given in inputs]


def _deliver(answers: tuple[asyncio.Future[Result], ...], outcomes: list[Result | Exception]) -> None:
    for answer, outcome in zip(answers, outcomes, strict=True):
        if answer.cancelled():
            continue
        if isinstance(outcome, Exception):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)
