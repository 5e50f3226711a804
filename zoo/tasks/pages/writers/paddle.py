"""PaddleOCR's labels, as PPOCRLabel opens them and as `zoo train` reads them."""

import json
import os
import re
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.formats.base import RowFormat, is_json
from zoo.images import is_pdf
from zoo.results import UNREAD, Detections, Document, Polygon

#: The file that PPOCRLabel looks for in a folder of images.
LABEL_FILE = "Label.txt"
#: On closing, it drops from that file every page that was not checked. It shows those from this one.
DRAFT_FILE = "Cache.cach"
#: The text of a box that training passes over.
IGNORED = "###"


class PaddleLines(RowFormat):
    name = "paddle"
    suffix = ".txt"
    index_file = LABEL_FILE
    marks = re.compile(rb"[^\t]+\t")

    def mark(self, source: str) -> str:
        if self.path is None:
            return f"{source}\t"
        image = Path(os.path.abspath(source))  # noqa: PTH100
        root = self.root(image, Path(os.path.abspath(self.path)).parent)  # noqa: PTH100
        return f"{(image.relative_to(root) if image.is_relative_to(root) else image).as_posix()}\t"

    def root(self, image: Path, folder: Path) -> Path:
        return folder

    def rows(self, source: Any, result: Any) -> list[str]:
        return [f"{self.mark(result.source)}{result.text}\n"]


class PaddlePages(PaddleLines):
    def root(self, image: Path, folder: Path) -> Path:
        """PPOCRLabel knows an image by its folder's name and its own."""
        return folder.parent if image.parent == folder else folder

    def is_whole(self, line: bytes) -> bool:
        return is_json(line.partition(b"\t")[2])

    def copies(self) -> list[Path]:
        return [self.path.with_name(DRAFT_FILE)] if self.path and self.path.name == LABEL_FILE else []

    def rows(self, source: Any, result: Document | Detections) -> list[str]:
        if result.by_page()[-1].page > 1 or is_pdf(source):
            raise ZooError(
                f"{result.source}: PaddleOCR's labels name one image a page. "
                "Save its pages as images first, as `pdftoppm -png` or `tiffsplit` does."
            )
        if isinstance(result, Detections):
            boxes = [_box("", box.polygon) for box in result.boxes]
        else:
            lines = result.pages[0].all_lines
            boxes = [_box(IGNORED if line.text == UNREAD else line.text, line.polygon) for line in lines]
        return [f"{self.mark(result.source)}{json.dumps(boxes, ensure_ascii=False)}\n"]


def _box(text: str, polygon: Polygon) -> dict[str, Any]:
    return {"transcription": text, "points": [[round(x), round(y)] for x, y in polygon], "difficult": False}
