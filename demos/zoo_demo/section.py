"""One task's part of the demo: its words, its models and its examples."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gradio as gr

from zoo import DownloadError, Entry, Model, PageError, Task, ZooError
from zoo.registry.status import status_of
from zoo.results import Result
from zoo.serving.inputs import Input, predict_each
from zoo.serving.model_cache import ModelCache
from zoo_demo.shell import Shell

#: Everyone else waits while a document is read.
MAX_PAGES = 300
CAPTIONS = {"ready": "", "download": " (download)", "to train": " (untrained)"}


def title(name: str, task: Task | ZooError) -> str:
    return name.capitalize() if isinstance(task, ZooError) else task.title


def lead(task: Task) -> str:
    return (type(task).__doc__ or f"Try a model of the task “{task.name}”.").strip().partition("\n")[0]


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """A plugin's bug becomes a message on the page, and a traceback in the log."""
    try:
        yield
    except ZooError:
        raise
    except Exception as error:
        logging.getLogger("zoo").exception("%s failed", name)
        raise ZooError(f"{name} failed with {type(error).__name__}; see the terminal.") from error


@dataclass(frozen=True)
class Section:
    task: Task
    entries: list[Entry]
    cache: ModelCache
    #: Where files for the browser are written.
    folder: Path
    shell: Shell

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Captions and names for a list to choose from, those that work at once first."""
        states = {entry.name: status_of(entry).state for entry in self.entries}
        return [(name + note, name) for state, note in CAPTIONS.items() for name in states if states[name] == state]

    def chooser(self, label: str = "Model") -> gr.Dropdown:
        choices = self.choices
        dropdown = gr.Dropdown(choices, value=choices[0][1], label=label, filterable=False, interactive=True)
        self.register(dropdown)
        return dropdown

    def register(self, chooser: gr.Dropdown | gr.CheckboxGroup) -> None:
        """Make it follow the catalogue's links, and downloads."""
        self.shell.follow_links(chooser, self.entries)
        self.shell.keep_current(chooser, self.entries, lambda: gr.update(choices=self.choices))

    def open(self, name: str, config: dict[str, Any] | None = None) -> Model[Any]:
        try:
            return self.cache.open_with(name, config) if config else self.cache.open(name)
        except DownloadError:
            raise ZooError(f"{name} needs files from another host. Fetch them with `zoo download {name}`.") from None

    def predict(self, model: Model[Any], given: Input) -> tuple[Result, float, PageError | None]:
        """The result, the seconds that it took, and what is wrong with any pages that it lacks."""
        try:
            pages = len(self.task.open(given.content, model.colour))
        except ZooError as error:
            raise given.named_in(error) from None
        if pages > MAX_PAGES:
            raise ZooError(f"{given.name} has {pages:,} pages; the demo's limit is {MAX_PAGES}. Use `zoo predict`.")
        start = time.perf_counter()
        [outcome] = predict_each(model, [given])
        seconds = time.perf_counter() - start
        if isinstance(outcome, PageError):
            return outcome.result, seconds, outcome
        if isinstance(outcome, ZooError):
            raise outcome
        return outcome, seconds, None
