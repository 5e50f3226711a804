"""The HTTP API. It knows tasks alone, so every installed model has an endpoint."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse, RedirectResponse
from fastapi_offline import FastAPIOffline

from zoo.errors import ZooError
from zoo.images import encode_image
from zoo.results import Result
from zoo.serving.batching import Batcher
from zoo.serving.bodies import read_input
from zoo.serving.inputs import Input
from zoo.serving.openapi import PREDICT, Health, Models
from zoo.serving.shelf import Shelf
from zoo.tasks.base import Task


def create_app(shelf: Shelf, *, max_upload: float, queue: int) -> FastAPI:
    """`max_upload` is in megabytes. `queue` counts requests from their first byte to their answer."""
    # FastAPI's own documentation page would fetch its scripts from a CDN.
    app = FastAPIOffline(
        title="plugzoo",
        version=metadata.version("plugzoo"),
        summary="Every installed model, by its registry name.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True, "defaultModelsExpandDepth": -1},
    )
    batchers: dict[str, Batcher] = {}
    under_way = 0  # Touched by the event loop alone.

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return RedirectResponse("docs")

    @app.get("/health")
    async def health() -> Health:
        """Answers even when the queue is full."""
        return Health(status="ok", under_way=under_way, loaded=sorted(shelf.loaded))

    @app.get("/models")
    async def models() -> Models:
        """The objects of `zoo list --format json`."""
        return Models.model_validate({"results": list(shelf.entries.values())}, from_attributes=True)

    async def batcher_for(name: str) -> Batcher:
        if name not in batchers:
            with _answering(409):
                model = await run_in_threadpool(shelf.open, name)
                model.require("predict")
            batchers.setdefault(name, Batcher(model))
        return batchers[name]

    # The parameters are read here and described in `PREDICT`: the model decides which kind of body is right.
    @app.post("/predict/{model}", openapi_extra=PREDICT)
    async def predict(request: Request) -> Response:
        """Run a model on one file or text. A model is loaded by its first request."""
        nonlocal under_way
        with _answering(404):
            name = shelf.entry(request.path_params["model"]).name
        if (output := request.query_params.get("format", "json")) not in ("json", "png"):
            raise HTTPException(422, "The format is json or png.")
        if under_way >= queue:
            raise HTTPException(503, f"The queue of {queue} requests is full. Try again.", {"Retry-After": "1"})
        under_way += 1
        try:
            batcher = await batcher_for(name)
            given = await read_input(request, batcher.model.task.input_kind, max_upload)
            with _answering(422):
                result = await batcher.predict(given)
                if output == "png":
                    return await run_in_threadpool(_picture, batcher.model.task, given, result)
            return JSONResponse({"results": result.rows()})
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


def _picture(task: Task, given: Input, result: Result) -> Response:
    if (pages := len(task.open(given.content, True))) > 1:
        raise ZooError(f"{given.name} has {pages} pages, and a PNG holds one. Ask for JSON.")
    return Response(encode_image(next(iter(task.draw(given.content, result)))), media_type="image/png")
