"""The HTTP API. It knows tasks alone, so every installed model has an endpoint."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import contextmanager
from importlib import metadata
from typing import Annotated

from fastapi import Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from zoo.errors import ZooError
from zoo.serving.answers import JsonStream, as_file, as_json, failure
from zoo.serving.bodies import read_inputs
from zoo.serving.inputs import Input, upload_formats
from zoo.serving.model_cache import ModelCache
from zoo.serving.monitoring import CLIENT_LEFT, Metrics, Monitor
from zoo.serving.openapi import RESPONSES, Health, Models, list_each_model
from zoo.serving.scheduling import Scheduler

MAX_SETTING = 4096
STREAM_HELP = "Send a line of JSON for each page as soon as it is read."


def create_app(
    cache: ModelCache, *, max_upload: float, queue: int, max_pages: int = 1000, api_key: str | None = None
) -> FastAPI:
    """`max_upload` is in megabytes. `queue` counts requests from their first byte to their answer."""
    # FastAPI's own documentation page would fetch its scripts from a CDN.
    app = FastAPIOffline(
        title="plugzoo",
        version=metadata.version("plugzoo"),
        summary="Every installed model, by its registry name.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True, "defaultModelsExpandDepth": -1},
    )
    schedulers: dict[str, Scheduler] = {}
    under_way = 0  # Changed by the event loop alone.
    app.add_middleware(Monitor, metrics := Metrics(lambda: under_way))

    async def check_key(
        sent: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    ) -> None:
        if not (api_key and sent and secrets.compare_digest(sent.credentials.encode(), api_key.encode())):
            advice = "Send this server's key in a header: Authorization: Bearer KEY"
            raise HTTPException(401, advice, {"WWW-Authenticate": "Bearer"})

    guards = [Depends(check_key)] * (api_key is not None)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    @app.get("/health")
    async def health() -> Health:
        """Answers without a key, and even when the queue is full."""
        return Health(status="ok", under_way=under_way, loaded=sorted(cache.loaded))

    @app.get("/models", dependencies=guards)
    async def models() -> Models:
        """The objects of `zoo list --format json`."""
        return Models.model_validate({"results": list(cache.entries.values())}, from_attributes=True)

    @app.get("/metrics", dependencies=guards, response_class=Response, summary="Metrics")
    async def metrics_page() -> Response:
        """For Prometheus."""
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def queued(request: Request, model: str) -> AsyncIterator[Scheduler]:
        """The model's scheduler, and a place in the queue until the answer has been sent."""
        nonlocal under_way
        with _answering(404):
            name = request.state.visit.model = cache.entry(model).name
        if under_way >= queue:
            raise HTTPException(503, f"The queue of {queue} requests is full. Try again.", {"Retry-After": "1"})
        under_way += 1
        try:
            if name not in schedulers:
                with _answering(409):
                    opened = await run_in_threadpool(cache.open, name)
                    opened.require("predict")
                schedulers.setdefault(name, Scheduler(opened))
            yield schedulers[name]
        finally:
            under_way -= 1

    @app.post("/predict/{model}", dependencies=guards, responses=RESPONSES)
    async def predict(
        request: Request,
        scheduler: Annotated[Scheduler, Depends(queued)],
        output: Annotated[str, Query(alias="format", description="All but JSON are for one input.")] = "json",
        stream: Annotated[bool, Query(description=STREAM_HELP)] = False,
    ) -> Response:
        """The model is loaded by its first request."""
        task = scheduler.model.task

        async def answer(inputs: list[Input]) -> Response:
            parts = await scheduler.split(inputs, max_pages, by_page=stream and task.paged)
            request.state.visit.pages = sum(len(part.units) for part in parts)
            if stream:
                return JsonStream(scheduler, parts)
            return await (as_json(scheduler, parts) if output == "json" else as_file(scheduler, parts, offered[output]))

        with _answering(422):
            if output not in (offered := upload_formats(task)):
                raise ZooError(f"The formats of {scheduler.model.name} are: {', '.join(offered)}.")
            if stream and output != "json":
                raise ZooError("Only JSON is streamed. Leave out stream or format.")
            if settings := _settings(request):
                scheduler = Scheduler(scheduler.model.with_settings(**settings))
                await asyncio.to_thread(scheduler.model.check_ready)
            return await _while_connected(request, answer(await read_inputs(request, task.input_kind, max_upload)))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return JSONResponse({"detail": f"{first['loc'][-1]}: {first['msg']}"}, 422)

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        return JSONResponse({"detail": failure(error)}, 500)

    list_each_model(app, "/predict/{model}", cache)
    return app


@contextmanager
def _answering(status: int) -> Iterator[None]:
    try:
        yield
    except ZooError as error:
        raise HTTPException(status, str(error)) from None


def _settings(request: Request) -> dict[str, str]:
    """The parameters that are not the endpoint's own."""
    given = request.query_params
    for key, value in given.items():
        if len(given.getlist(key)) > 1 or len(value) > MAX_SETTING:
            raise ZooError(f"Give the parameter '{key[:100]}' once, in at most {MAX_SETTING:,} characters.")
    return {key: value for key, value in given.items() if key not in ("format", "stream")}


async def _while_connected(request: Request, work: Awaitable[Response]) -> Response:
    """Once the body has been read, the only message to come is that the client has left."""
    answer, left = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    left.add_done_callback(lambda _: answer.cancel())
    try:
        return await answer
    except asyncio.CancelledError:
        if not left.done():  # The server is stopping.
            raise
        return Response(status_code=CLIENT_LEFT)
    finally:
        left.cancel()
