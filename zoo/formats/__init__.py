"""Results as files, one format a module: `render("pdf", model.task, [("scan.png", result)])`."""

import logging
from collections.abc import Callable, Iterable
from functools import cache

from zoo.errors import ZooError
from zoo.formats.base import Format, Prediction, ResultSource
from zoo.formats.pictures import Pictures
from zoo.formats.plain import JsonLines, Text
from zoo.formats.table import Csv

__all__ = ["Format", "Pictures", "Prediction", "formats_for", "render"]

_warn_once = cache(logging.getLogger("zoo").warning)


def formats_for(task: ResultSource, on_problem: Callable[[str], None] = _warn_once) -> dict[str, type[Format]]:
    """By name: the formats of every task, the task's own, and those of plugins that suit it and work."""
    own: list[type[Format]] = [Text, JsonLines, Csv, *task.formats, *[Pictures] * task.has_pictures]
    offered = {kind.name: kind for kind in own}
    for name, resolve in task.plugin_formats.items():
        try:
            kind = resolve()
            if not (isinstance(kind, type) and issubclass(kind, Format) and kind.name == name and kind.suffix):
                raise ZooError(f"it must be a subclass of zoo.formats.Format with a suffix, and the name '{name}'")
            if issubclass(task.result_class, kind.result_class) and offered.setdefault(name, kind) is not kind:
                raise ZooError(f"the task '{task.name}' already has one of that name")
        except (ZooError, TypeError) as error:  # A broken plugin costs only its own format.
            on_problem(f"A plugin's format '{name}' is ignored: {error}")
    return offered


def find_format(name: str, task: ResultSource) -> type[Format]:
    if name not in (offered := formats_for(task)):
        raise ZooError(f"Results of the task '{task.name}' have no format '{name}'. Choose from: {', '.join(offered)}.")
    return offered[name]


def render(name: str, task: ResultSource, predictions: Iterable[Prediction]) -> bytes:
    """One file's content, from pairs of an input and its result."""
    return b"".join(find_format(name, task)(task).chunks(predictions))
