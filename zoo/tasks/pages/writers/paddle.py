"""PaddleOCR's labels, as PPOCRLabel opens them and as `zoo train` reads them."""

import json
import os
import re
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.formats.base import RowFormat, is_json
from zoo.images import is_pdf
from zoo.results import UNREAD, Detections, Document, Polygon, Reading

#: The file that PPOCRLabel looks for in a folder of images.
LABEL_FILE = "Label.txt"
#: On closing, it drops from that file every page that was not checked. It shows those from this one.
DRAFT_FILE = "Cache.cach"
#: The text of a box that training passes over.
IGNORED = "###"


class PaddleLabels(RowFormat):
    name = "paddle"
    suffix = ".txt"
    tasks = ("ocr", "detection", "recognition")
    marks = re.compile(rb"[^\t]+\t")

    def mark(self, source: str) -> str:
        if self.path is None:
            return f"{source}\t"
        image, folder = Path(os.path.abspath(source)), Path(os.path.abspath(self.path)).parent  # noqa: PTH100
        if image.parent == folder and self.task.name != "recognition":
            folder = folder.parent  # PPOCRLabel knows an image by its folder's name and its own.
        return f"{(image.relative_to(folder) if image.is_relative_to(folder) else image).as_posix()}\t"

    def is_whole(self, line: bytes) -> bool:
        return self.task.name == "recognition" or is_json(line.partition(b"\t")[2])

    def copies(self) -> list[Path]:
        if self.path and self.path.name == LABEL_FILE and self.task.name != "recognition":
            return [self.path.with_name(DRAFT_FILE)]
        return []

    def rows(self, source: Any, result: Document | Detections | Reading) -> str:
        if isinstance(result, Reading):
            return f"{self.mark(result.source)}{result.text}\n"
        if any(page.page > 1 for page in getattr(result, "pages", ())) or is_pdf(source):
            raise ZooError(
                f"{result.source}: PaddleOCR's labels name one image a page. "
                "Save its pages as images first, as `pdftoppm -png` or `tiffsplit` does."
            )
        if isinstance(result, Detections):
            boxes = [_box("", box.polygon) for box in result.boxes]
        else:
            lines = result.pages[0].all_lines
            boxes = [_box(IGNORED if line.text == UNREAD else line.text, line.polygon) for line in lines]
        return f"{self.mark(result.source)}{json.dumps(boxes, ensure_ascii=False)}\n"


def _box(text: str, polygon: Polygon) -> dict[str, Any]:
    return {"transcription": text, "points": [[round(x), round(y)] for x, y in polygon], "difficult": False}
