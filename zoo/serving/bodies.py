"""Reading a request's body as a model's input."""

import asyncio

from fastapi import HTTPException, Request
from pydantic import BaseModel, ValidationError
from starlette.datastructures import UploadFile
from starlette.requests import ClientDisconnect
from starlette.types import Message

from zoo.errors import ZooError
from zoo.serving.inputs import Input

MEGABYTE = 2**20
#: A sender that falls silent for this long loses its place in the queue.
STALL_SECONDS = 30.0
#: What multipart's boundaries and headers may add to a file of exactly the limit.
ENVELOPE = 4096
HOW_TO_SEND = {"image": "one multipart field named 'file'", "text": 'JSON such as {"text": "..."}'}


class TextBody(BaseModel):
    text: str


async def read_input(request: Request, input_kind: str, megabytes: float) -> Input:
    advice = f"This model takes {HOW_TO_SEND[input_kind]}."
    is_multipart = request.headers.get("content-type", "").lower().startswith("multipart/form-data")
    if is_multipart != (input_kind == "image"):
        raise HTTPException(415, advice)
    request = _limited(request, megabytes)
    try:
        return await (_read_file(request, advice) if is_multipart else _read_text(request, advice))
    except TimeoutError:
        raise HTTPException(408, f"No more of the request came for {STALL_SECONDS:g} seconds.") from None
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short.") from None


async def _read_file(request: Request, advice: str) -> Input:
    async with request.form(max_files=1) as form:
        upload = form.get("file")
        if not isinstance(upload, UploadFile):
            raise HTTPException(422, f"No file was sent. {advice} With curl: -F file=@page.png")
        return Input(upload.filename or "file", await upload.read())


async def _read_text(request: Request, advice: str) -> Input:
    try:
        return Input.of_text(TextBody.model_validate_json((await request.body()).decode("utf-8-sig")).text)
    except UnicodeDecodeError:
        raise HTTPException(422, f"The body is not UTF-8. {advice}") from None
    except ValidationError as error:
        raise HTTPException(422, f"{error.errors()[0]['msg']}. {advice}") from None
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
