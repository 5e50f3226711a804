"""The shapes of requests and answers, from which FastAPI generates /docs and /openapi.json."""

from contextlib import suppress
from copy import deepcopy
from functools import cache
from typing import Any, Literal

from fastapi import FastAPI
from pydantic import BaseModel, Field, TypeAdapter

from zoo.errors import ZooError
from zoo.models.task import Task
from zoo.registry.catalog import catalog
from zoo.schema import Config, Entry
from zoo.serving.answers import JsonStream
from zoo.serving.bodies import TextBody
from zoo.serving.inputs import upload_formats
from zoo.serving.model_cache import ModelCache


class Health(BaseModel):
    status: Literal["ok"]
    under_way: int
    loaded: list[str]


class Listing(BaseModel):
    name: str
    task: str
    pretrained: bool
    plugin: str


class Models(BaseModel):
    results: list[Listing]


class Results(BaseModel):
    """The objects of `zoo predict --format json`: one for each input or page, in order."""

    results: list[dict[str, Any]]


class Refusal(BaseModel):
    detail: str


class FileBody(BaseModel):
    """For a model of images: a field `file` for each file."""

    file: bytes = Field(json_schema_extra={"format": "binary"})


REFUSALS = {
    400: "The request is malformed.",
    401: "The server has a key, and it was not sent.",
    404: "No model has this name.",
    408: "The sender fell silent.",
    409: "The model cannot predict: it has no weights, or does not load.",
    413: "The request is over the limit of bytes, pages or characters.",
    415: "The model takes the other kind of body.",
    422: "A parameter or an input is wrong. `results` holds any other inputs, and an `error` in its place.",
    503: "The queue is full.",
}
RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {"model": Results},
    **{status: {"model": Refusal, "description": cause} for status, cause in REFUSALS.items()},
}
#: By a task's kind of input. FastAPI would read a declared body before the queue and the limits are checked.
BODIES = {
    "image": {"multipart/form-data": {"schema": FileBody.model_json_schema()}},
    "text": {"application/json": {"schema": TextBody.model_json_schema(), "example": {"text": "A warm, funny film."}}},
}


def list_each_model(app: FastAPI, route: str, models: ModelCache) -> None:
    """Describe `route` once for each model, with that one's body, formats and settings.

    It is done when the schema is first asked for, since it imports every architecture.
    """
    generate = app.openapi

    @cache
    def schema() -> dict[str, Any]:
        whole = generate()
        shared = whole["paths"].pop(route)["post"]
        for entry in models.entries.values():
            with suppress(ZooError):  # Its endpoint says why it does not load.
                architecture, task = catalog().architecture(entry.architecture), catalog().task(entry.task)
                if "predict" in architecture.verbs:
                    operation = _operation(deepcopy(shared), entry, task, architecture.config_class)
                    whole["paths"][route.format(model=entry.name)] = {"post": operation}
        return whole

    app.openapi = schema  # type: ignore[method-assign]


def _operation(shared: dict[str, Any], entry: Entry, task: Task, config: type[Config]) -> dict[str, Any]:
    formats = upload_formats(task)
    parameters = {parameter["name"]: parameter for parameter in shared["parameters"] if parameter["in"] == "query"}
    parameters["format"]["schema"]["enum"] = [*formats]
    for key in sorted(config.per_request):  # With no defaults: the entry or its weights may have others.
        kind = TypeAdapter[Any](config.model_fields[key].annotation or Any).json_schema()
        parameters[key] = {"name": key, "in": "query", "schema": kind.get("anyOf", [kind])[0]}
    for media_type in (JsonStream.media_type, *(kind.media_type for kind in formats.values())):
        shared["responses"]["200"]["content"].setdefault(media_type, {})
    return shared | {
        "operationId": f"predict_{entry.name}",
        "tags": [task.title],
        "summary": entry.description,
        "parameters": [*parameters.values()],
        "requestBody": {"required": True, "content": BODIES[task.input_kind]},
    }
