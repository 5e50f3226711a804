"""The shapes of requests and answers, for /docs and /openapi.json."""

from typing import Any, Literal

from pydantic import BaseModel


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


def _holding(media_type: str, key: str, **schema: Any) -> dict[str, Any]:
    return {media_type: {"schema": {"type": "object", "required": [key], "properties": {key: schema}}}}


TEXT = {"type": "string"}


def describe_predict(media_types: dict[str, str]) -> dict[str, Any]:
    return {
        "parameters": [
            {
                "name": "model",
                "in": "path",
                "required": True,
                "description": "A name from /models.",
                "schema": {"type": "string"},
            },
            {
                "name": "format",
                "in": "query",
                "description": "Each task has some of these. png is the result's picture.",
                "schema": {"type": "string", "enum": list(media_types), "default": "json"},
            },
        ],
        "requestBody": {
            "required": True,
            "description": "For a model of images, a field `file` for each file. For one of texts, a text or a list.",
            "content": _holding("multipart/form-data", "file", type="string", format="binary")
            | _holding("application/json", "text", anyOf=[TEXT, {"type": "array", "items": TEXT}]),
        },
        "responses": {
            "200": {
                "description": "The objects of `zoo predict --format json`: one for each input or page, in order.",
                "content": {media_type: {} for media_type in media_types.values()}
                | _holding("application/json", "results", type="array", items={"type": "object"}),
            },
            **{
                str(status): {"description": cause, "content": _holding("application/json", "detail", type="string")}
                for status, cause in REFUSALS.items()
            },
        },
    }
