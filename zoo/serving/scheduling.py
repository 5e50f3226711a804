"""Sharing a model's threads: short requests are predicted together and first, and long ones take turns by page."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from fastapi import HTTPException

from zoo.errors import ZooError
from zoo.models.base import Model, Unit, join_units, predict_units, units_of
from zoo.parallel import batched, cpu_count, pool
from zoo.results import Result
from zoo.serving.inputs import Input

T = TypeVar("T")


class Part(NamedTuple):
    """What has one outcome: an input, or one page of it."""

    given: Input
    units: list[Unit]


class _Batch(NamedTuple):
    units: list[Unit]
    done: asyncio.Future[None]


class Scheduler:
    """No request is held back to fill a batch: batches form while the threads are busy."""

    def __init__(self, model: Model[Any]) -> None:
        self.model = model
        self._waiting: deque[_Batch] = deque()
        self._threads = model.threads or cpu_count()
        # By name, so that all of a model's settings share them. One that states its threads gets no more than those.
        self._short = pool(f"serve-{model.name}", self._threads)
        self._long = self._short if model.threads else pool(f"serve-{model.name}", self._threads, True)

    async def split(self, inputs: list[Input], most_pages: int, by_page: bool) -> list[Part]:
        """Nothing is decoded yet, so a request of too many pages is refused at little cost."""

        def parts() -> Iterator[Part]:
            pages = 0
            for given in inputs:
                units = list(units_of(self.model, [given.content]))
                if (pages := pages + len(units)) > most_pages and self.model.task.paged:
                    advice = "; choose some with ?pages=" * ("pages" in self.model.config.per_request)
                    raise HTTPException(
                        413, f"With {given.name} the request has {pages:,} pages. The limit is {most_pages:,}{advice}."
                    )
                yield from (Part(given, some) for some in batched(units, 1 if by_page else len(units)))

        return await self._aside(lambda: list(parts()))

    async def outcomes(self, parts: list[Part], keep: Callable[[Part, Result | ZooError], T]) -> AsyncGenerator[T]:
        """What `keep` makes of each part's outcome, in order. Work goes on only while these are asked for."""
        batches = deque(batched((unit for part in parts for unit in part.units), self.model.batch_size))
        is_short = len(batches) == 1
        left, started, finished = deque(parts), deque[_Batch](), 0

        def settle(part: Part) -> T:
            return keep(part, part.given.named(join_units(self.model, part.units[0].source, part.units)))

        try:
            while left:
                # So few are queued at a time that another request's batches come in between.
                while batches and len(started) <= self._threads:
                    started.append(self._start(batches.popleft(), is_short))
                await started[0].done
                finished += len(started.popleft().units)
                while left and len(left[0].units) <= finished:
                    finished -= len(left[0].units)
                    yield await self._aside(settle, left.popleft())
        finally:
            for batch in started:
                if not batch.done.cancel() and not batch.done.cancelled():
                    batch.done.exception()  # Or asyncio would log it as overlooked.

    async def _aside(self, work: Callable[..., T], *arguments: Any) -> T:
        """Opening and joining documents would hold up the event loop. For other inputs a thread would cost more."""
        return await asyncio.to_thread(work, *arguments) if self.model.task.paged else work(*arguments)

    def _start(self, units: list[Unit], is_short: bool) -> _Batch:
        batch = _Batch(units, asyncio.get_running_loop().create_future())
        if is_short:
            self._waiting.append(batch)
            self._short.submit(self._run_waiting)
        else:
            self._long.submit(self._run, [batch])
        return batch

    def _run_waiting(self) -> None:
        batches: list[_Batch] = []
        room = self.model.batch_size
        with suppress(IndexError):  # An earlier call may have taken this request along.
            while room > 0:
                batches.append(self._waiting.popleft())
                room -= len(batches[-1].units)
        if room < 0:
            self._run(batches[:-1])
            del batches[:-1]
        self._run(batches)

    def _run(self, batches: list[_Batch]) -> None:
        if not (batches := [batch for batch in batches if not batch.done.cancelled()]):
            return
        failure = None
        try:
            predict_units(self.model, [unit for batch in batches for unit in batch.units])
        except Exception as error:
            failure = error
        if failure and len(batches) > 1:  # A model's bug on one input must not fail the other clients in its batch.
            for batch in batches:
                self._run([batch])
        else:
            batches[0].done.get_loop().call_soon_threadsafe(_deliver, batches, failure)


def _deliver(batches: list[_Batch], failure: Exception | None) -> None:
    for done in (batch.done for batch in batches if not batch.done.cancelled()):
        if failure:
            done.set_exception(failure)
        else:
            done.set_result(None)
