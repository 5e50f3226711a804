"""Downloads. Each is written when it is asked for, so it has every correction."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO, TypeAlias
from zipfile import ZipFile

import numpy as np

from zoo import Task, ZooError
from zoo.arrays import Array
from zoo.formats import Format, Pictures, formats_for
from zoo.images import encode_image
from zoo.results import UNREAD, Document, Page, polygon_of
from zoo_demo.downloads import LONGEST_STEM
from zoo_demo.workbench.reading import Reading, Sheet
from zoo_demo.workbench.uploads import Upload, unused

#: A file's name, and its content in pieces.
Export: TypeAlias = tuple[str, Iterable[bytes]]


def label_format(task: Task) -> type[Format] | None:
    """The format that lists images by their paths, which is what training reads."""
    return next((kind for kind in formats_for(task).values() if kind.index_file), None)


def joined(reading: Reading, kind: type[Format], uploads: list[Upload], whole_batch: bool = False) -> Export:
    """One file for all these inputs. Its name says if reading was cancelled before their end."""
    predictions = ((upload.path, document) for upload in uploads if (document := reading.document(upload)))
    unfinished = any(sheet.is_pending for sheet in reading.sheets or () if whole_batch or sheet.upload in uploads)
    chunks = kind(reading.section.task, several=len(uploads) > 1).chunks(predictions)
    return stem_of(uploads) + "-partial" * unfinished + kind.suffix, chunks


def picture(task: Task, sheet: Sheet) -> Export:
    chunks = Pictures(task).chunks([(sheet.upload.path, Document([sheet.corrected()]))])
    return f"{stem_of([sheet.upload])}-p{sheet.number}{Pictures.suffix}", chunks


def labels(task: Task, sheets: list[Sheet], folder: str) -> Iterator[Export]:
    """A folder with an image of each page, and a list of their lines."""
    if not (sheets and (kind := label_format(task))):
        raise ZooError("There are no labels yet. Tick Checked on each page that is right, or correct a line of it.")
    predictions: list[tuple[str, Document]] = []
    for sheet in sheets:
        pixels = sheet.upload.picture(sheet.number)
        name = unused(f"{folder}/{stem_of([sheet.upload])}-p{sheet.number}.png", {name for name, _ in predictions})
        predictions.append((name, Document([_label(sheet.corrected(), pixels)], source=name)))
        yield name, [encode_image(pixels)]
    index_file = f"{folder}/{kind.index_file}"
    yield index_file, kind(task, Path(index_file)).chunks(predictions)


def _label(page: Page, pixels: Array) -> Page:
    """The page as the only one of an image, whose size may differ, as a fax's does."""
    for index, line in enumerate(page.all_lines):
        if UNREAD in line.text:  # Training passes over an unread line, and half a label would mislead it.
            page.correct(index, UNREAD)
    zoom = np.divide(pixels.shape[1::-1], (page.width, page.height))
    return replace(page.moved(lambda polygon: polygon_of(np.array(polygon) * zoom)), page=1)


def zipped(exports: Iterable[Export]) -> Iterator[bytes]:
    with ZipFile(file := TemporaryFile(), "w") as archive:
        for name, chunks in exports:
            archive.writestr(unused(name, set(archive.namelist())), b"".join(chunks))
    return pieces(file)


def pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 1 << 20), b"")


def stem_of(uploads: list[Upload]) -> str:
    """A name that any file system takes: the file's, the common folder's, or else a count."""
    if not uploads:
        raise ZooError("No page has been read, so there is nothing to download.")
    paths = [PurePosixPath(upload.name) for upload in uploads]
    if len(paths) == 1:
        stem = str(paths[0]).removesuffix(paths[0].suffix)
    else:
        stem = folders.pop() if len(folders := {path.parts[0] for path in paths}) == 1 else f"{len(paths)} files"
    return re.sub(r'[\x00-\x1f\\/:*?"<>|]', "-", stem)[-LONGEST_STEM:].strip(". ") or "result"
