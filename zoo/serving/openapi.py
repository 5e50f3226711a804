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


MEDIA_TYPES = {
    "json": "application/json",
    "text": "text/plain",
    "csv": "text/csv",
    "hocr": "text/vnd.hocr+html",
    "pdf": "application/pdf",
    "png": "image/png",
}
REFUSALS = {
    400: "The request is malformed.",
    404: "No model has this name.",
    408: "The sender fell silent.",
    409: "The model cannot predict: it has no weights, or does not load.",
    413: "The file or text is over the limit.",
    415: "The model takes the other kind of body.",
    422: "The input cannot be read.",
    503: "The queue is full.",
}


def _holding(media_type: str, key: str, **schema: Any) -> dict[str, Any]:
    return {media_type: {"schema": {"type": "object", "required": [key], "properties": {key: schema}}}}


PREDICT = {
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
            "description": "hocr and pdf are for pages. png is the result's picture, or what a generator drew.",
            "schema": {"type": "string", "enum": list(MEDIA_TYPES), "default": "json"},
        },
    ],
    "requestBody": {
        "required": True,
        "description": "A file for a model of images, or JSON for a model of texts.",
        "content": _holding("multipart/form-data", "file", type="string", format="binary")
        | _holding("application/json", "text", type="string"),
    },
    "responses": {
        "200": {
            "description": "The objects of `zoo predict --format json`: one, or one for each page.",
            "content": {media_type: {} for media_type in MEDIA_TYPES.values()}
            | _holding("application/json", "results", type="array", items={"type": "object"}),
        },
        **{
            str(status): {"description": cause, "content": _holding("application/json", "detail", type="string")}
            for status, cause in REFUSALS.items()
        },
    },
}
