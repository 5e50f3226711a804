"""Plain text and JSON Lines."""

import json
import re
from typing import Any

from zoo.formats.base import RowFormat
from zoo.results import Result


class Text(RowFormat):
    name = "text"
    suffix = ".txt"
    marks = re.compile(rb"==> .* <==\n")

    def mark(self, source: str) -> str:
        return f"==> {source} <==\n"

    def rows(self, source: Any, result: Result) -> str:
        title = self.mark(result.source) if self.several and self.task.input_kind == "image" else ""
        return f"{title}{text}\n" if (text := str(result)) else title


class JsonLines(RowFormat):
    name = "json"
    suffix = ".jsonl"
    marks = re.compile(rb'\{"source": "(?:[^"\\]|\\.)*"')
    line_per_page = True

    def mark(self, source: str) -> str:
        return json.dumps({"source": source}, ensure_ascii=False)[:-1]

    def rows(self, source: Any, result: Result) -> str:
        return "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in result.rows())
