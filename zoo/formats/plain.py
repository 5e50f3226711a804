"""Plain text and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from zoo.formats.base import RowFormat, is_json
from zoo.results import Result

# Made once: `json.dumps` with an option makes an encoder at each call.
to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class Text(RowFormat):
    name = "text"
    suffix = ".txt"
    media_type = "text/plain"
    caption = "Text"
    marks = re.compile(rb"==> .* <==\n")

    def mark(self, source: str) -> str:
        return f"==> {source} <==\n"

    @property
    def names_inputs(self) -> bool:
        return self.several and self.task.input_kind == "image"

    def rows(self, source: Any, result: Result) -> Iterator[str]:
        yield self.mark(result.source) if self.names_inputs else ""
        ending = ""
        for piece in filter(None, result.text_pieces()):
            yield piece
            ending = "\n"
        yield ending


class JsonLines(RowFormat):
    name = "json"
    suffix = ".jsonl"
    other_suffixes = (".json",)
    media_type = "application/json"
    caption = "JSON"
    marks = re.compile(rb'\{"source": "(?:[^"\\]|\\.)*"')
    line_per_page = True

    def mark(self, source: str) -> str:
        return to_json({"source": source})[:-1]

    def is_whole(self, line: bytes) -> bool:
        return is_json(line)

    def rows(self, source: Any, result: Result) -> Iterator[str]:
        return (f"{to_json(row)}\n" for page in result.by_page() for row in page.rows())
