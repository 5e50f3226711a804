"""The queue. A reading gets one turn each time that its browser asks, so work stops when a visitor leaves."""

import asyncio

from zoo_demo.workbench.reading import Reading

#: The longest that a browser waits to hear how far its reading is.
REPORT_SECONDS = 0.5


class Turns:
    def __init__(self) -> None:
        self._lock = asyncio.Lock()  # First come, first served.
        self._queue: dict[Reading, asyncio.Task[None]] = {}
        self._current: Reading | None = None

    async def ask(self, reading: Reading, first: int) -> None:
        """Queue a turn unless it has one, and wait a little for it."""
        if reading not in self._queue and not reading.is_done:
            self._queue[reading] = asyncio.create_task(self._take(reading, first))
        await self._wait(reading)

    async def stop(self, reading: Reading) -> None:
        """A turn that has begun runs to its end."""
        if reading in self._queue and reading is not self._current:
            self._queue.pop(reading).cancel()
        await self._wait(reading)

    def place(self, reading: Reading) -> int | None:
        """How many are ahead of it, if it is in the queue."""
        return list(self._queue).index(reading) if reading in self._queue else None

    async def _wait(self, reading: Reading) -> None:
        if turn := self._queue.get(reading):
            await asyncio.wait([turn], timeout=REPORT_SECONDS)

    async def _take(self, reading: Reading, first: int) -> None:
        async with self._lock:
            self._current = reading
            try:
                await asyncio.to_thread(reading.take_turn, first)
            finally:
                self._current = None
                del self._queue[reading]
