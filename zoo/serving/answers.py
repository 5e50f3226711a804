"""A request's outcomes as a response: one JSON object, a line for each page, or a file."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import quote

from fastapi import Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic_core import to_json
from starlette.types import Message, Send

from zoo.errors import ZooError
from zoo.formats import Format, Pictures, render
from zoo.models.base import results_in
from zoo.results import Result
from zoo.serving import bodies
from zoo.serving.scheduling import Part, Scheduler


async def as_json(scheduler: Scheduler, parts: list[Part]) -> Response:
    """A bad input makes the request a 422, which still holds the results of any others."""
    answers = [rows async for rows in scheduler.outcomes(parts, _rows)]
    body: dict[str, Any] = {"results": [row for rows in answers for row in rows]}
    if errors := [rows[0]["error"] for rows in answers if isinstance(rows, _Refusal)]:
        body = {"detail": errors[0]} | (body if len(body["results"]) > 1 else {})
    # Several times as fast as the standard library's, which counts beside the smallest models.
    return Response(to_json(body), 422 if errors else 200, media_type="application/json")


async def as_file(scheduler: Scheduler, parts: list[Part], kind: type[Format]) -> Response:
    if len(parts) != 1:
        raise ZooError(f"The format '{kind.name}' is for one input, and there are {len(parts)}. JSON takes several.")
    [(given, units)], task = parts, scheduler.model.task
    if kind is Pictures and task.paged and len(units) > 1:
        raise ZooError(f"{given.name} has {len(units)} pages, and a PNG holds one.")
    [result] = [outcome async for outcome in scheduler.outcomes(parts, lambda _, outcome: outcome)]
    if isinstance(result, ZooError):
        raise result
    try:
        content = await run_in_threadpool(render, kind.name, task, [(given.content, result)])
    except ZooError as error:
        raise given.named_in(error) from None
    headers = {"Zoo-Warning": quote(warning, " ,.:")} if (warning := result.warning()) else {}
    if kind.binary and kind is not Pictures:  # Or /docs would show it as text.
        stem = PureWindowsPath(given.name).stem[:100] if task.input_kind == "image" else "result"
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(stem + kind.suffix, '')}"
    return Response(content, headers=headers, media_type=kind.media_type)


class JsonStream(StreamingResponse):
    """A line for each part as soon as it is done. The status has been sent by then, so an error is a line too."""

    media_type = "application/x-ndjson"

    def __init__(self, scheduler: Scheduler, parts: list[Part]) -> None:
        self._lines = _lines(scheduler, parts)
        super().__init__(self._lines, headers={"X-Accel-Buffering": "no"})  # Or nginx would hold the lines back.

    async def stream_response(self, send: Send) -> None:
        """A client that stops reading loses its place in the queue."""

        async def send_in_time(message: Message) -> None:
            async with asyncio.timeout(bodies.STALL_SECONDS):
                await send(message)

        async with aclosing(self._lines):
            with suppress(TimeoutError):
                await super().stream_response(send_in_time)


def failure(error: Exception) -> str:
    """A bug's own message may hold another client's input."""
    return f"The model failed with {type(error).__name__}; see the server's log."


async def _lines(scheduler: Scheduler, parts: list[Part]) -> AsyncGenerator[bytes]:
    def encoded(part: Part, outcome: Result | ZooError) -> bytes:
        number = getattr(part.units[0].load, "number", None)
        return b"".join(to_json(row | ({"page": number} if number else {})) + b"\n" for row in _rows(part, outcome))

    try:
        async with aclosing(scheduler.outcomes(parts, encoded)) as lines:
            async for line in lines:
                yield line
    except Exception as error:
        logging.getLogger("zoo").exception("A stream ended early.")
        yield to_json({"error": failure(error)}) + b"\n"


class _Refusal(list[dict[str, Any]]):
    """The row that stands for a bad input, then those of any of its pages that were read."""


def _rows(part: Part, outcome: Result | ZooError) -> list[dict[str, Any]]:
    if isinstance(outcome, ZooError):
        read = [row for result in results_in(outcome) for row in result.rows()]
        return _Refusal([{"source": part.given.name, "error": str(outcome)}, *read])
    return outcome.rows()
