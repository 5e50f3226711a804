"""Lists of images with their labels: PaddleOCR's and PPOCRLabel's, trdg's, MJSynth's, MLT's and spreadsheets."""

import json
import logging
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from zoo.data.delimited import SAMPLED_ROWS, Row, read_rows
from zoo.data.label_file import UNREADABLE
from zoo.data.options import ReadOptions
from zoo.data.text_files import places_and_lines, read_text
from zoo.data.workbooks import is_workbook, read_workbook
from zoo.errors import ZooError
from zoo.samples import Region, Sample
from zoo.tasks.pages.readers.icdar import SCRIPT
from zoo.tasks.pages.readers.image_paths import find_image
from zoo.tasks.pages.readers.image_tables import IMAGE_ENDING, image_samples
from zoo.tasks.pages.readers.named_files import MJSYNTH
from zoo.tasks.pages.readers.regions import UNTYPED, make_region, page_label

#: PaddleOCR's marks for a box to ignore, and what PPOCRLabel writes in one that it could not read.
PADDLE_UNREADABLE = (UNREADABLE, "*", "NULL", "无法识别")
#: What follows an image's name is the separator, unless the image comes last.
AFTER_IMAGE = re.compile(rf'{IMAGE_ENDING}"?(?: *([\t,;|])|( )|$)', re.IGNORECASE)
SPACED_ROW = re.compile(rf"(.+?{IMAGE_ENDING}) (.*)", re.IGNORECASE)
#: MLT's cropped words, whose commas and quotation marks are not escaped.
MLT_ROW = re.compile(rf"([^,]+{IMAGE_ENDING}),{SCRIPT.pattern}(.*)")
#: A spreadsheet wraps a cell that holds a quote, and doubles the quote.
WRAPPED_CELL = re.compile(r'"(?:[^"]*"")+[^"]*"')

log = logging.getLogger("zoo")


def read_line_labels(path: Path, options: ReadOptions) -> list[Sample]:
    samples = without_placeholders(_listed(path, options), (*PADDLE_UNREADABLE, *UNTYPED))
    for sample in samples:
        # MJSynth's lists give a word's number in the lexicon, and its files' names give the word.
        if (named := MJSYNTH.fullmatch(sample.input.stem)) and named["number"] == sample.target:
            sample.target = named["text"]
    return samples


def without_placeholders(samples: list[Sample], placeholders: Collection[str]) -> list[Sample]:
    if marked := [sample for sample in samples if sample.target in placeholders]:
        message = "%s: '%s' stands for text that was not read, so the image is left out (%d in all)."
        log.warning(message, marked[0].origin, marked[0].target, len(marked))
    return [sample for sample in samples if sample.target not in placeholders]


def read_box_labels(path: Path, options: ReadOptions) -> list[Sample]:
    samples = _listed(path, options)
    for sample in samples:
        try:
            sample.target = page_label(map(_region, json.loads(sample.target)))
        except (ValueError, KeyError, TypeError):
            expected = 'a JSON list of {"transcription": ..., "points": ...}'
            raise ZooError(f"{sample.origin}: expected {expected}.") from None
    return samples


def _region(box: dict[str, Any]) -> Region:
    if box["transcription"] in PADDLE_UNREADABLE:
        return make_region(box["points"], UNREADABLE)
    return make_region(box["points"], box["transcription"], bool(box.get("difficult")))


def _listed(path: Path, options: ReadOptions) -> list[Sample]:
    rows = read_workbook(path, options.split) if is_workbook(path) else _rows(read_text(path, options.encoding), path)
    samples = image_samples(rows, path, options)
    for sample in samples:
        sample.input = find_image(sample.input, path, sample.origin)
    return samples


def _rows(text: str, path: Path) -> list[Row]:
    lines = list(places_and_lines(text, path))
    found = Counter(after[1] or after[2] for _, line in lines[:SAMPLED_ROWS] if (after := AFTER_IMAGE.search(line)))
    separator = max(found, key=found.__getitem__, default=None)
    if separator in (" ", None) and any("\t" in line.strip() for _, line in lines):
        separator = "\t"
    if separator == "\t":
        return [Row(place, _tabbed_cells(line)) for place, line in lines]
    if separator == " ":  # trdg and MJSynth
        return [Row(place, _cells(SPACED_ROW, line.replace("\t", " "))) for place, line in lines]
    if all(MLT_ROW.fullmatch(line) for _, line in lines):
        return [Row(place, _cells(MLT_ROW, line)) for place, line in lines]
    return read_rows(text, path, separator)


def _cells(pattern: re.Pattern[str], line: str) -> list[str]:
    row = pattern.fullmatch(line)
    return [cell.strip() for cell in (row.groups() if row else [line])]


def _tabbed_cells(line: str) -> list[str]:
    """Scripts quote nothing, so there a label may itself be in quotation marks."""
    cells = [cell.strip() for cell in line.split("\t")]
    return [_unquoted(cell) if line.startswith('"') or WRAPPED_CELL.fullmatch(cell) else cell for cell in cells]


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell
