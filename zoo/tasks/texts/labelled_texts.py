"""Texts with their classes: tables, JSON Lines, fastText's lines, and folders of these or of text files."""

import gc
import json
import logging
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from zoo.data import workbooks
from zoo.data.columns import named_samples, table_samples
from zoo.data.delimited import Row, read_rows
from zoo.data.folders import files_in
from zoo.data.options import ReadOptions
from zoo.data.split_names import SPLIT_NAMES, split_folder
from zoo.data.text_files import places_and_lines, read_text
from zoo.errors import ZooError
from zoo.samples import Sample

SUFFIXES = {".csv", ".tsv", ".jsonl", ".ndjson", ".json", ".txt", ".gz"}
_FASTTEXT_LABEL = re.compile(r"(?<!\S)__label__(\S*)")
_JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"')

log = logging.getLogger("zoo")


def read_labelled_texts(path: Path, options: ReadOptions) -> list[Sample]:
    with _uncollected():
        samples = _read_folder(path, options) if path.is_dir() else _read_file(path, options)
    firsts: dict[str, Sample] = {}
    for sample in samples:
        # One string for each class, however its accents are encoded.
        sample.target = sys.intern(str(unicodedata.normalize("NFC", sample.target)))
        firsts.setdefault(sample.target, sample)
    spellings: dict[str, Sample] = {}
    for sample in firsts.values():
        if not sample.target:
            raise ZooError(f"{sample.origin}: the label is missing.")
        first = spellings.setdefault(unicodedata.normalize("NFKC", sample.target).casefold().rstrip("."), sample)
        if first.target != sample.target:
            raise ZooError(
                f"{sample.origin}: the label '{sample.target}' looks like another spelling of '{first.target}' "
                f"({first.origin}). Spell one class one way."
            )
    if empty := [sample.origin for sample in samples if not sample.input]:
        if len(empty) == len(samples):
            raise ZooError(f"{path}: every text is empty. Name the column of texts with --text-column.")
        log.warning("%s: the text is empty (%d in all).", empty[0], len(empty))
    return samples


@contextmanager
def _uncollected() -> Iterator[None]:
    """Rows hold no cycles, and searching a million of them for some takes longer than reading them."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _read_folder(folder: Path, options: ReadOptions) -> list[Sample]:
    """A folder of text files for each class; or its only data file; or the one named after the split."""
    files = files_in(folder, SUFFIXES) or list(filter(workbooks.is_workbook, files_in(folder, workbooks.SUFFIXES)))
    if documents := [file for file in files if file.parent != folder and file.suffix.lower() == ".txt"]:
        if part := split_folder(filter(_may_be_a_split, folder.iterdir()), options.split):
            return _read_folder(part, options)
        return [
            Sample(read_text(file, options.encoding).strip(), file.relative_to(folder).parts[0], str(file))
            for file in documents
        ]
    chosen = [file for file in files if options.split in re.split(r"[^a-z]", file.name.lower())] or files
    if len(chosen) > 1:
        raise ZooError(f"{folder} holds several data files, such as {chosen[0].name} and {chosen[1].name}. Name one.")
    return _read_file(chosen[0], options) if chosen else []


def _may_be_a_split(folder: Path) -> bool:
    """A split holds folders or one data file. Many texts and no folder make a class, even one called "testing"."""
    files = files_in(folder, SUFFIXES) if folder.name.lower() in SPLIT_NAMES else []
    return len(files) == 1 or any(file.parent != folder for file in files)


def _read_file(path: Path, options: ReadOptions) -> list[Sample]:
    """The content decides, since a file's suffix often says only .txt."""
    if workbooks.is_workbook(path):
        rows = workbooks.read_workbook(path, options.split)
        return table_samples(rows, path, options) if rows else []
    text = read_text(path, options.encoding)
    if not text.strip():
        return []
    if _JSON_START.match(text) or {".json", ".jsonl", ".ndjson"}.intersection(path.suffixes):
        records = _json_list(text, path) if text.lstrip().startswith("[") else _json_lines(text, path)
        samples = named_samples(*_as_table(records), path, options)
        if several := next((sample for sample in samples if sample.target.startswith(("[", "{"))), None):
            raise ZooError(f"{several.origin}: expected one label, and found {several.target[:80]}.")
        return samples
    if _FASTTEXT_LABEL.search(next(places_and_lines(text, path), ("", ""))[1]):
        return [_fasttext_sample(place, line) for place, line in places_and_lines(text, path)]
    return table_samples(read_rows(text, path), path, options)


def _fasttext_sample(place: str, line: str) -> Sample:
    labels = _FASTTEXT_LABEL.findall(line)
    if len(labels) != 1:
        raise ZooError(f"{place}: expected one __label__NAME, and found {len(labels)}.")
    # fastText's own examples write "__label__1 , text".
    return Sample(_FASTTEXT_LABEL.sub("", line).strip().removeprefix(", "), labels[0].removesuffix(","), place)


def _json_lines(text: str, path: Path) -> list[tuple[str, object]]:
    return [(place, _parsed(line, place)) for place, line in places_and_lines(text, path)]


def _json_list(text: str, path: Path) -> list[tuple[str, object]]:
    return [(f"{path}, item {number}", record) for number, record in enumerate(_parsed(text, str(path)), 1)]


def _parsed(text: str, place: str) -> Any:
    try:
        return json.loads(text, parse_constant=lambda _: None)  # pandas writes a missing value as NaN.
    except (ValueError, RecursionError) as error:
        raise ZooError(f"{place}: not valid JSON ({error}). Expected an object on each line.") from None


def _as_table(records: list[tuple[str, Any]]) -> tuple[list[str], list[Row]]:
    for place, record in records:
        if not isinstance(record, dict):
            raise ZooError(f'{place}: expected an object such as {{"text": ..., "label": ...}}.')
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    return keys, [Row(place, [_as_cell(record.get(key)) for key in keys]) for place, record in records]


def _as_cell(value: object) -> str:
    if isinstance(value, list) and len(value) < 2:  # Labelling tools write even a single class as a list.
        return _as_cell(value[0] if value else None)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
