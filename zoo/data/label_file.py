"""The label file that generators write, which is PaddleOCR's: an image's path, a tab, and its text or boxes."""

import json

from zoo.results import polygon_of
from zoo.samples import PageLabel

LABEL_FILE = "labels.txt"
#: The text of a region that nobody could read.
UNREADABLE = "###"


def label_row(image: str, target: str | PageLabel) -> str:
    if isinstance(target, str):
        return f"{image}\t{target}\n"
    boxes = [
        {"transcription": UNREADABLE if region.ignore else region.text, "points": polygon_of(region.polygon)}
        for region in target.regions or []
    ]
    return f"{image}\t{json.dumps(boxes, ensure_ascii=False)}\n"
