"""Results as files, one format a module: `render("pdf", model.task, [("scan.png", result)])`."""

from collections.abc import Iterable

from zoo.errors import ZooError
from zoo.formats.base import Format, Prediction
from zoo.formats.pictures import Pictures
from zoo.formats.plain import JsonLines, Text
from zoo.formats.table import Csv
from zoo.models.task import Task
from zoo.tasks.pages.writers.hocr import Hocr
from zoo.tasks.pages.writers.paddle import PaddleLabels
from zoo.tasks.pages.writers.searchable import SearchablePdf

FORMATS: dict[str, type[Format]] = {
    kind.name: kind for kind in (Text, JsonLines, Csv, Hocr, SearchablePdf, Pictures, PaddleLabels)
}


def formats_for(task: Task) -> list[str]:
    return [name for name, kind in FORMATS.items() if kind.suits(task)]


def find_format(name: str, task: Task) -> type[Format]:
    if name not in (offered := formats_for(task)):
        raise ZooError(f"Results of the task '{task.name}' have no format '{name}'. Choose from: {', '.join(offered)}.")
    return FORMATS[name]


def render(name: str, task: Task, predictions: Iterable[Prediction]) -> bytes:
    """One file's content, from pairs of an input and its result. `FORMATS[name].suffix` ends the file's name."""
    return b"".join(find_format(name, task)(task).chunks(predictions))
