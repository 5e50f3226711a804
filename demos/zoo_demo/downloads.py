"""A result as files to download."""

import tempfile
from pathlib import Path

from zoo.formats import FORMATS, formats_for, render
from zoo.models.task import Task
from zoo.results import Result
from zoo.serving.inputs import Input

CAPTIONS = {"text": "Text", "json": "JSON", "csv": "CSV", "hocr": "hOCR", "pdf": "Searchable PDF"}
#: Leaves room for a suffix within a file system's 255 bytes.
LONGEST_STEM = 60


def offered(task: Task) -> dict[str, str]:
    """The names of the task's formats, with their captions."""
    return {name: CAPTIONS[name] for name in formats_for(task) if name in CAPTIONS}


def write_download(format_name: str, task: Task, given: Input, result: Result, folder: Path) -> str:
    stem = Path(given.name).stem[:LONGEST_STEM] if task.input_kind == "image" else "result"
    path = Path(tempfile.mkdtemp(dir=folder), stem + FORMATS[format_name].suffix)
    path.write_bytes(render(format_name, task, [(given.content, result)]))
    return str(path)
