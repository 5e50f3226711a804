"""Plain text and JSON Lines."""

import json
import re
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

    def rows(self, source: Any, result: Result) -> str:
        title = self.mark(result.source) if self.names_inputs else ""
        return f"{title}{text}\n" if (text := str(result)) else title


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

    def rows(self, source: Any, result: Result) -> str:
        return "".join([f"{to_json(row)}\n" for row in result.rows()])
