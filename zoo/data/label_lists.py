"""Lists of images with their labels: PaddleOCR's and PPOCRLabel's, trdg's and MJSynth's."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from zoo import images
from zoo.data.image_paths import find_image
from zoo.data.named_files import MJSYNTH
from zoo.data.options import ReadOptions
from zoo.data.regions import UNREADABLE, make_region, page_label
from zoo.data.text_files import numbered_lines
from zoo.errors import ZooError
from zoo.results import polygon_of
from zoo.samples import PageLabel, Sample

LABEL_FILE = "labels.txt"
IMAGE_ENDING = "(?:" + "|".join(map(re.escape, sorted(images.SUFFIXES))) + ")"
SPACED_ROW = re.compile(rf"(.+?{IMAGE_ENDING})(?: (.*))?", re.IGNORECASE)
#: A spreadsheet wraps a cell that holds a quote, and doubles the quote.
WRAPPED_CELL = re.compile(r'"(?:[^"]*"")+[^"]*"')


def read_line_labels(path: Path, options: ReadOptions) -> list[Sample]:
    samples = []
    for image, label, place in _rows(path, options):
        # MJSynth's lists give a word's number in the lexicon, and its files' names give the word.
        named = MJSYNTH.fullmatch(image.stem)
        samples.append(Sample(image, named["text"] if named and named["number"] == label else label, place))
    return samples


def read_box_labels(path: Path, options: ReadOptions) -> list[Sample]:
    samples = []
    for image, label, place in _rows(path, options):
        try:
            boxes = json.loads(label)
            regions = [make_region(box["points"], box["transcription"], bool(box.get("difficult"))) for box in boxes]
        except (ValueError, KeyError, TypeError):
            raise ZooError(f'{place}: expected a JSON list of {{"transcription": ..., "points": ...}}.') from None
        samples.append(Sample(image, page_label(regions), place))
    return samples


def label_row(image: str, target: str | PageLabel) -> str:
    if isinstance(target, str):
        return f"{image}\t{target}\n"
    boxes = [
        {"transcription": UNREADABLE if region.ignore else region.text, "points": polygon_of(region.polygon)}
        for region in target.regions or []
    ]
    return f"{image}\t{json.dumps(boxes, ensure_ascii=False)}\n"


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell[:1] == cell[-1:] == '"' else cell


def _rows(path: Path, options: ReadOptions) -> Iterator[tuple[Path, str, str]]:
    lines = list(numbered_lines(path, options.encoding))
    tabbed = any("\t" in line.strip() for _, line in lines)  # trdg and MJSynth part the two with a space.
    for place, line in lines:
        if tabbed or "\t" in line:
            image, tab, label = line.partition("\t")
            if not tab:
                raise ZooError(f"{place}: expected an image's path, a tab, then its label.")
            label = label.strip()
            if "\t" in label:
                raise ZooError(f"{place}: expected an image's path and its label, and there is a third column.")
            if image.startswith('"') or WRAPPED_CELL.fullmatch(label):
                image, label = _unquoted(image), _unquoted(label)
        elif row := SPACED_ROW.fullmatch(line.strip()):
            image, label = row[1], (row[2] or "").strip()
            if row[2] is None and not line.endswith(" "):
                raise ZooError(f"{place}: expected a tab or a space, then a label, after the image's path.")
        else:
            raise ZooError(f"{place}: expected an image's path, a tab, then its label.")
        yield find_image(image, path, place), label, place
