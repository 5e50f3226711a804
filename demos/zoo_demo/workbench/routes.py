"""The workbench's requests. Gradio's events would send a long document whole, and its files are not private."""

import asyncio
import io
import re
import time
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from tempfile import TemporaryFile
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, Body, Depends, FastAPI, Header, HTTPException, Path, Query, Request, Response
from fastapi.responses import StreamingResponse

from zoo import ZooError
from zoo.formats import Pictures
from zoo.serving.bodies import MEGABYTE
from zoo.serving.inputs import upload_formats
from zoo_demo import expiry
from zoo_demo.pictures import for_screen
from zoo_demo.section import Section, blaming
from zoo_demo.workbench import exports, views
from zoo_demo.workbench.batches import Batch, Batches
from zoo_demo.workbench.reading import Reading, Sheet
from zoo_demo.workbench.turns import Turns

#: Enough to zoom in on the small print of a scan at 400 dpi.
LARGEST_PICTURE = (5000, 16384)
LONGEST_LINE = 10_000
PRIVATE = {"Cache-Control": "no-store"}
#: In a header, so that no address in a log or a browser's history opens a visitor's files.
Token = Annotated[str, Header(alias="X-Batch")]


class Workbench:
    """What the routes share."""

    def __init__(self, max_upload: float) -> None:
        self.max_upload = max_upload
        self.sections: dict[str, Section] = {}
        self.batches, self.turns = Batches(), Turns()

    def attach(self, app: FastAPI) -> None:
        app.state.workbench = self
        app.include_router(router)


@asynccontextmanager
async def _expiring(app: FastAPI) -> AsyncIterator[None]:
    async def sweep() -> None:
        while True:
            await asyncio.sleep(expiry.SWEEP_SECONDS)
            app.state.workbench.batches.expire()

    sweeping = asyncio.create_task(sweep())
    yield
    sweeping.cancel()
    app.state.workbench.batches.expire(everything=True)


async def _workbench(request: Request, response: Response) -> Any:
    response.headers.update(PRIVATE)
    return request.app.state.workbench


Shared = Annotated[Workbench, Depends(_workbench)]


async def _held_batch(shared: Shared, token: Token) -> Batch:
    if token not in shared.batches.by_token:
        raise HTTPException(410, "These files have expired. Upload them again.")
    return shared.batches.by_token[token]


async def _used_batch(batch: Annotated[Batch, Depends(_held_batch)]) -> Batch:
    batch.last_used = time.time()
    return batch


OwnBatch = Annotated[Batch, Depends(_used_batch)]


async def _reading(shared: Shared, batch: OwnBatch, model: str) -> Reading:
    section = shared.sections[batch.task.name]
    if model not in {entry.name for entry in section.entries}:
        raise HTTPException(404, "This tab has no such model.")
    return batch.readings.setdefault(model, Reading(section, model, batch.uploads))


OwnReading = Annotated[Reading, Depends(_reading)]


async def _sheet(reading: OwnReading, sheet: Annotated[int, Path(ge=0)]) -> Sheet:
    if not reading.sheets or sheet >= len(reading.sheets):
        raise HTTPException(404, "There is no such page.")
    return reading.sheets[sheet]


OwnSheet = Annotated[Sheet, Depends(_sheet)]
router = APIRouter(prefix="/workbench", lifespan=_expiring)


@contextmanager
def _refusing(batch: Batch | None = None) -> Iterator[None]:
    try:
        with blaming("The demo"):
            yield
    except ZooError as error:
        named = (one.named_in(error) for one in (batch.uploads if batch else ()) if str(one.path) in str(error))
        raise HTTPException(422, next(named, str(error))) from None


@router.post("/batch")
async def new_batch(shared: Shared, task: Annotated[str, Body(embed=True)]) -> str:
    if task not in shared.sections:
        raise HTTPException(404, "There is no such task.")
    with _refusing():
        return shared.batches.new(shared.sections[task].task)


@router.delete("/batch")
async def delete_batch(shared: Shared, token: Token) -> None:
    shared.batches.delete(token)


@router.post("/heartbeat")
async def heartbeat(batch: Annotated[Batch, Depends(_held_batch)]) -> None:
    """Corrections are work, and do not expire while their page is open."""
    sheets = (sheet for reading in batch.readings.values() for sheet in reading.sheets or ())
    if any(sheet.corrections or sheet.checked for sheet in sheets):
        batch.last_used = time.time()


@router.post("/file")
async def add_file(
    shared: Shared, batch: OwnBatch, request: Request, name: Annotated[str, Query(pattern=r"[^./]", max_length=1000)]
) -> None:
    content, limit = await request.body(), shared.max_upload * MEGABYTE
    if len(content) > limit:
        raise HTTPException(413, f"{name} is larger than the limit of {shared.max_upload:g} MB.")
    with _refusing():
        batch.add(name, content, limit)


@router.post("/turn")
async def take_turn(shared: Shared, reading: OwnReading, first: int = 0, stop: bool = False) -> dict[str, Any]:
    await (shared.turns.stop(reading) if stop else shared.turns.ask(reading, first))
    return views.progress(reading, shared.turns.place(reading))


@router.get("/sheets/{sheet}")
async def get_lines(page: OwnSheet) -> dict[str, Any]:
    return views.lines_of(page)


@router.get("/sheets/{sheet}/texts")
def get_texts(reading: OwnReading, page: OwnSheet) -> dict[str, str]:
    return views.texts_of(reading, page)


@router.get("/sheets/{sheet}/picture")
def get_picture(batch: OwnBatch, page: OwnSheet) -> Response:
    with _refusing(batch):
        pixels = page.upload.picture(page.number)
    for_screen(pixels, LARGEST_PICTURE).save(file := io.BytesIO(), "JPEG", quality=90, subsampling=0)
    return Response(file.getvalue(), headers=PRIVATE, media_type="image/jpeg")


@router.put("/sheets/{sheet}/lines/{line}")
async def correct(
    page: OwnSheet, line: int, text: Annotated[str | None, Body(embed=True, max_length=LONGEST_LINE)] = None
) -> None:
    """No text restores what the model read."""
    if not (page.page and 0 <= line < len(page.page.all_lines)):
        raise HTTPException(404, "There is no such line.")
    others = {index: own for index, own in page.corrections.items() if index != line}
    # A new dictionary, since a download may be going through the old one.
    page.corrections = others if text is None else others | {line: re.sub(r"[\x00-\x1f\x85\u2028\u2029]+", " ", text)}


@router.put("/sheets/{sheet}/checked")
async def check(page: OwnSheet, checked: Annotated[bool, Body(embed=True)]) -> None:
    page.checked = checked


@router.get("/sheets/{sheet}/download")
def download(
    batch: OwnBatch, reading: OwnReading, page: OwnSheet, kind: str, scope: Literal["all", "each", "file"] = "all"
) -> Response:
    """`scope` is all files in one, all as a zip of one for each, or the file that the page belongs to."""
    if not (form := upload_formats(batch.task).get(kind)):
        raise HTTPException(404, "There is no such format.")
    read = {sheet.upload.name: sheet.upload for sheet in reading.sheets or () if sheet.page}
    uploads = [upload for upload in read.values() if scope != "file" or upload is page.upload]
    with _refusing(batch):
        if form is Pictures:
            if not page.page:
                raise ZooError("This page has not been read.")
            return _attachment(*exports.picture(batch.task, page))
        if scope == "each":
            files = (exports.joined(reading, form, [upload]) for upload in uploads)
            return _attachment(f"{exports.stem_of(uploads)}-{form.name}.zip", exports.zipped(files))
        return _attachment(*exports.joined(reading, form, uploads, whole_batch=scope == "all"))


@router.get("/labels")
def download_labels(batch: OwnBatch, reading: OwnReading, everything: bool = False) -> Response:
    sheets = [sheet for sheet in reading.sheets or () if sheet.page and (everything or sheet.checked)]
    with _refusing(batch):
        folder = f"{exports.stem_of(batch.uploads)}-labels"
        return _attachment(f"{folder}.zip", exports.zipped(exports.labels(batch.task, sheets, folder)))


def _attachment(name: str, chunks: Iterable[bytes]) -> Response:
    """Written whole first, so that a failure is a message and not a file that is cut short."""
    disposition = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    file = TemporaryFile()  # noqa: SIM115
    file.writelines(chunks)
    return StreamingResponse(exports.pieces(file), headers=PRIVATE | disposition, media_type="application/octet-stream")
