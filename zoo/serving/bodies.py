"""Reading a request's body as a model's inputs."""

import asyncio

from fastapi import HTTPException, Request
from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect
from starlette.types import Message

from zoo.errors import ZooError
from zoo.serving.inputs import Input

MEGABYTE = 2**20
#: A sender that falls silent for this long loses its place in the queue.
STALL_SECONDS = 30.0
MAX_INPUTS = 1000
#: What multipart's boundaries and headers may add to a file of exactly the limit.
ENVELOPE = 4096
SETTINGS = "Settings go in the address, as in ?words=true."
HOW_TO_SEND = {
    "image": "a multipart field named 'file' for each file",
    "text": 'JSON such as {"text": "..."} or {"text": ["...", "..."]}',
}


class TextBody(BaseModel):
    """For a model of texts: a text or a list."""

    model_config = ConfigDict(extra="forbid")

    text: str | list[str]


async def read_inputs(request: Request, input_kind: str, megabytes: float) -> list[Input]:
    advice = f"This model takes {HOW_TO_SEND[input_kind]}."
    is_multipart = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
    if is_multipart != (input_kind == "image"):
        raise HTTPException(415, advice)
    request = _limited(request, megabytes)
    try:
        return await (_read_files(request, advice) if is_multipart else _read_texts(request, advice))
    except TimeoutError:
        raise HTTPException(408, f"No more of the request came for {STALL_SECONDS:g} seconds.") from None
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short.") from None


async def _read_files(request: Request, advice: str) -> list[Input]:
    async with request.form(max_files=MAX_INPUTS) as form:
        uploads = [field for field in form.getlist("file") if isinstance(field, UploadFile)]
        if not uploads:
            raise HTTPException(422, f"No file was sent. {advice} With curl: -F file=@page.png")
        # Passed over, a setting would do nothing, and a file would have no result.
        for key, field in form.multi_items():
            if key != "file" or not isinstance(field, UploadFile):
                raise HTTPException(422, f"The field '{key[:100]}' would not be read. {advice} {SETTINGS}")
        return [Input(upload.filename or "file", await upload.read()) for upload in uploads]


async def _read_texts(request: Request, advice: str) -> list[Input]:
    try:
        sent = TextBody.model_validate_json((await request.body()).decode("utf-8-sig")).text
        texts = [sent] if isinstance(sent, str) else sent
        if len(texts) > MAX_INPUTS:
            raise ZooError(f"The request has {len(texts):,} texts; the limit is {MAX_INPUTS:,}.")
        return list(map(Input.of_text, texts))
    except UnicodeDecodeError:
        raise HTTPException(422, f"The body is not UTF-8. {advice}") from None
    except ValidationError as error:
        first = min(error.errors(), key=lambda found: found["type"] == "extra_forbidden")
        more = f" {SETTINGS}" * (first["type"] == "extra_forbidden")
        raise HTTPException(422, f"{first['msg']}. {advice}{more}") from None
    except ZooError as error:
        raise HTTPException(413, str(error)) from None


def _limited(request: Request, megabytes: float) -> Request:
    """The request, refused as soon as its declared or its actual size passes the limit."""
    received = 0

    def check(size: int) -> None:
        if size > megabytes * MEGABYTE + ENVELOPE:
            raise HTTPException(413, f"The request is over the upload limit of {megabytes:g} MB.")

    async def receive() -> Message:
        nonlocal received
        async with asyncio.timeout(STALL_SECONDS):
            message = await request.receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(request.headers.get("content-length", 0)))
    return Request(request.scope, receive)
