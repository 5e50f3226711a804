"""The HTTP API. It knows tasks alone, so every installed model has an endpoint."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi_offline import FastAPIOffline
from pydantic_core import to_json

from zoo.errors import ZooError
from zoo.formats import render
from zoo.formats.pictures import Pictures
from zoo.models.base import results_in
from zoo.results import Result
from zoo.serving.batching import Batcher
from zoo.serving.bodies import read_inputs
from zoo.serving.inputs import Input, upload_formats
from zoo.serving.model_cache import ModelCache
from zoo.serving.openapi import REQUEST, Health, Models, responses


def create_app(cache: ModelCache, *, max_upload: float, queue: int) -> FastAPI:
    """`max_upload` is in megabytes. `queue` counts requests from their first byte to their answer."""
    # FastAPI's own documentation page would fetch its scripts from a CDN.
    app = FastAPIOffline(
        title="plugzoo",
        version=metadata.version("plugzoo"),
        summary="Every installed model, by its registry name.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True, "defaultModelsExpandDepth": -1},
    )
    tasks = [task for task in cache.tasks.values() if not isinstance(task, ZooError)]
    media_types = {name: kind.media_type for task in tasks for name, kind in upload_formats(task).items()}
    batchers: dict[str, Batcher] = {}
    under_way = 0  # Touched by the event loop alone.

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    @app.get("/health")
    async def health() -> Health:
        """Answers even when the queue is full."""
        return Health(status="ok", under_way=under_way, loaded=sorted(cache.loaded))

    @app.get("/models")
    async def models() -> Models:
        """The objects of `zoo list --format json`."""
        return Models.model_validate({"results": list(cache.entries.values())}, from_attributes=True)

    async def batcher_for(name: str) -> Batcher:
        if name not in batchers:
            with _answering(409):
                model = await run_in_threadpool(cache.open, name)
                model.require("predict")
            batchers.setdefault(name, Batcher(model))
        return batchers[name]

    formats = Query(alias="format", description="Each task has some.", json_schema_extra={"enum": [*media_types]})

    @app.post("/predict/{model}", responses=responses(media_types.values()), openapi_extra=REQUEST)
    async def predict(
        request: Request,
        model: Annotated[str, Path(description="A name from /models.")],
        output: Annotated[str, formats] = "json",
    ) -> Response:
        """Run a model on files or texts. A model is loaded by its first request."""
        nonlocal under_way
        with _answering(404):
            name = cache.entry(model).name
        if under_way >= queue:
            raise HTTPException(503, f"The queue of {queue} requests is full. Try again.", {"Retry-After": "1"})
        under_way += 1
        try:
            batcher = await batcher_for(name)
            with _answering(422):
                return await _answer(request, batcher, output, max_upload)
        finally:
            under_way -= 1

    @app.exception_handler(Exception)
    async def failed(request: Request, error: Exception) -> Response:
        return JSONResponse({"detail": f"The model failed with {type(error).__name__}; see the server's log."}, 500)

    return app


@contextmanager
def _answering(status: int) -> Iterator[None]:
    try:
        yield
    except ZooError as error:
        raise HTTPException(status, str(error)) from None


async def _answer(request: Request, batcher: Batcher, output: str, max_upload: float) -> Response:
    task = batcher.model.task
    if output not in (offered := upload_formats(task)):
        raise ZooError(f"The formats of {batcher.model.name} are: {', '.join(offered)}.")
    inputs = await read_inputs(request, task.input_kind, max_upload)
    if output == "json":
        return _json(await batcher.predict(inputs, _rows))
    if len(inputs) != 1:
        raise ZooError(f"The format '{output}' is for one input, and there are {len(inputs)}. JSON takes several.")
    [given], [result] = inputs, await batcher.predict(inputs, lambda _, outcome: outcome)
    if isinstance(result, ZooError):
        raise result
    if offered[output] is Pictures and (pages := len(result.by_page())) > 1:
        raise ZooError(f"{given.name} has {pages} pages, and a PNG holds one.")
    content = await run_in_threadpool(render, output, task, [(given.content, result)])
    headers = {"Zoo-Warning": quote(warning, " ,.:")} if (warning := result.warning()) else {}
    return Response(content, headers=headers, media_type=offered[output].media_type)


class _Refusal(list[dict[str, Any]]):
    """The row that stands for a bad input, then those of any of its pages that were read."""


def _rows(given: Input, outcome: Result | ZooError) -> list[dict[str, Any]]:
    if isinstance(outcome, ZooError):
        read = [row for result in results_in(outcome) for row in result.rows()]
        return _Refusal([{"source": given.name, "error": str(outcome)}, *read])
    return outcome.rows()


def _json(answers: list[list[dict[str, Any]]]) -> Response:
    """A bad input makes the request a 422, which still holds the results of any others."""
    body: dict[str, Any] = {"results": [row for rows in answers for row in rows]}
    if errors := [rows[0]["error"] for rows in answers if isinstance(rows, _Refusal)]:
        body = {"detail": errors[0]} | (body if len(body["results"]) > 1 else {})
    # Several times as fast as the standard library's, which counts beside the smallest models.
    return Response(to_json(body), 422 if errors else 200, media_type="application/json")
