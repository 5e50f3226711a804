"""One task's part of the demo: its words, its models and its examples."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from zoo.errors import ZooError
from zoo.models.base import Model
from zoo.results import Result
from zoo.schema import Entry
from zoo.serving.inputs import Input, predict_each
from zoo.serving.shelf import Shelf
from zoo.tasks.base import Task

EXAMPLES = Path(__file__).with_name("examples")
#: Everyone else waits while a document is read.
MAX_PAGES = 300


class Wording(NamedTuple):
    title: str
    lead: str


#: In the order of the tabs.
WORDING = {
    "ocr": Wording("Pages", "Read a scan, photo, screenshot or PDF."),
    "recognition": Wording("Lines", "Read an image of one line of print."),
    "detection": Wording("Boxes", "Find the lines of text in an image, without reading them."),
    "image-classification": Wording(
        "Handwriting", "Draw or upload one character. Each model answers from its own classes."
    ),
    "text-classification": Wording("Text", "Type a sentence, and compare the models' answers."),
    "generation": Wording("Generators", "Draw labelled images to train on."),
}


def wording(task: str) -> Wording:
    return WORDING.get(task) or Wording(task.replace("-", " ").capitalize(), f"Try a model of the task “{task}”.")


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
    shelf: Shelf
    #: Where files for the browser are written.
    folder: Path

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Captions and names for a list to choose from, trained models first."""
        entries = sorted(self.entries, key=lambda entry: not entry.pretrained)
        return [(entry.name if entry.pretrained else f"{entry.name} (untrained)", entry.name) for entry in entries]

    def open(self, name: str, config: dict[str, Any] | None = None) -> Model[Any]:
        try:
            return self.shelf.open_with(name, config) if config else self.shelf.open(name)
        except ZooError as error:
            if str(error).startswith(("Cannot get ", "Cannot download ")):
                raise ZooError(
                    f"{name} needs weights from another host, and the demo contacts none. "
                    f"Run `zoo predict {name} INPUT` once to fetch them, then try again."
                ) from None
            raise

    def predict(self, model: Model[Any], given: Input) -> tuple[Result, float]:
        """The result and the seconds that it took."""
        try:
            pages = len(self.task.open(given.content, model.colour))
        except ZooError as error:
            raise given.named_in(error) from None
        if pages > MAX_PAGES:
            raise ZooError(f"{given.name} has {pages:,} pages; the demo's limit is {MAX_PAGES}. Use `zoo predict`.")
        start = time.perf_counter()
        [outcome] = predict_each(model, [given])
        if isinstance(outcome, ZooError):
            raise outcome
        return outcome, time.perf_counter() - start

    def example_images(self) -> list[Path]:
        """The task's own or, for a task that has none, some of each kind."""
        own = "ocr" if self.task.name == "detection" else self.task.name
        others = [min(images) for task in WORDING if (images := list((EXAMPLES / task).glob("*.png")))]
        return sorted((EXAMPLES / own).glob("*.png")) or others

    def example_texts(self) -> list[str]:
        own = EXAMPLES / self.task.name / "texts.txt"
        return (own if own.exists() else EXAMPLES / "text-classification/texts.txt").read_text("utf-8").splitlines()
