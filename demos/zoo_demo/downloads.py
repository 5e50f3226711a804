"""A result as files to download."""

import tempfile
from pathlib import Path

from zoo import Task
from zoo.formats import Format, Pictures
from zoo.results import Result
from zoo.serving.inputs import Input, upload_formats

#: Leaves room for a suffix within a file system's 255 bytes.
LONGEST_STEM = 60


def offered(task: Task) -> list[type[Format]]:
    """The gallery has its own button for pictures."""
    return [kind for kind in upload_formats(task).values() if kind is not Pictures]


def write_download(kind: type[Format], task: Task, given: Input, result: Result, folder: Path) -> str:
    stem = Path(given.name).stem[:LONGEST_STEM] if task.input_kind == "image" else "result"
    path = Path(tempfile.mkdtemp(dir=folder), stem + kind.suffix)
    path.write_bytes(b"".join(kind(task).chunks([(given.content, result)])))
    return str(path)
