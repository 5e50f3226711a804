"""The shapes of requests and answers, from which FastAPI generates /docs and /openapi.json."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from zoo.serving.bodies import TextBody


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
    404: "No model has this name.",
    408: "The sender fell silent.",
    409: "The model cannot predict: it has no weights, or does not load.",
    413: "The request, or a text in it, is over the limit.",
    415: "The model takes the other kind of body.",
    422: "An input cannot be read. Of several, `results` holds the others' objects, and an `error` in its place.",
    503: "The queue is full.",
}
#: FastAPI would read a declared body before the queue and the limits are checked, and takes only one kind for a route.
BODIES = {"multipart/form-data": FileBody.model_json_schema(), "application/json": TextBody.model_json_schema()}
REQUEST = {"requestBody": {"required": True, "content": {kind: {"schema": body} for kind, body in BODIES.items()}}}


def responses(media_types: Iterable[str]) -> dict[int | str, dict[str, Any]]:
    return {
        200: {"model": Results, "content": {kind: {} for kind in media_types}},
        **{status: {"model": Refusal, "description": cause} for status, cause in REFUSALS.items()},
    }
