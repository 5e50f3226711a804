"""One model's reading of a batch, a few pages at a time, with the visitor's corrections."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from zoo import Model, ZooError
from zoo.parallel import batched, cpu_count, ordered_map
from zoo.results import UNREAD, Document, Line, Page
from zoo_demo.section import Section, blaming
from zoo_demo.workbench.uploads import Upload

MAX_PAGES = 2000
TURN_SECONDS = 0.5
#: A line's confidence estimates the chance that all of it is right.
DOUBTFUL = 0.9


@dataclass(eq=False)
class Sheet:
    """A page of an upload. What the model read is never changed, so lines keep their numbers and can be restored."""

    upload: Upload
    number: int
    load: Callable[[], Any]
    page: Page | None = None
    problem: str = ""
    #: By place in `all_lines`. An empty text removes the line, and its own text confirms it.
    corrections: dict[int, str] = field(default_factory=dict)
    checked: bool = False
    #: The lines that the model was unsure of, or could not read.
    doubts: set[int] = field(default_factory=set)

    @property
    def is_pending(self) -> bool:
        return not (self.page or self.problem)

    def read(self, model: Model[Any]) -> None:
        try:
            with blaming(model.name):
                page = _copy(model.task.finish(self.load, model.predict_batch([self.load()])[0]))
            self.doubts = {index for index, line in enumerate(page.all_lines) if _is_doubtful(line)}
            self.page = page
        except ZooError as error:
            self.problem = self.upload.named_in(error)

    def corrected(self) -> Page:
        assert self.page
        page = _copy(self.page)
        for index, text in sorted(self.corrections.items(), reverse=True):  # Removing a line moves those after it.
            page.correct(index, text)
        return page


class Reading:
    def __init__(self, section: Section, model_name: str, uploads: list[Upload]) -> None:
        self.section, self.model_name, self.uploads = section, model_name, uploads
        #: None until the model has loaded and the files are open.
        self.sheets: list[Sheet] | None = None
        self.refusals: list[str] = []
        #: Why the model did not load, until the browser has been told.
        self.failure = ""
        self._joined: tuple[object, Document] | None = None

    @property
    def is_done(self) -> bool:
        return self.sheets is not None and not any(sheet.is_pending for sheet in self.sheets)

    def take_turn(self, first: int) -> None:
        """Read some pages, beginning with the one that the visitor is looking at."""
        try:
            with blaming(self.model_name):
                model = self.section.open(self.model_name)
        except ZooError as error:
            self.failure = str(error)
            return
        if self.sheets is None:
            self.sheets = self._open(model)
        pending = (sheet for sheet in self.sheets[first:] + self.sheets[:first] if sheet.is_pending)
        start = time.monotonic()
        for sheets in batched(pending, model.threads or cpu_count()):
            list(ordered_map(lambda sheet: sheet.read(model), sheets, model.threads))
            if time.monotonic() > start + TURN_SECONDS:
                break

    def _open(self, model: Model[Any]) -> list[Sheet]:
        sheets: list[Sheet] = []
        for upload in self.uploads:
            try:
                with blaming(model.name):
                    loaders = model.open(upload.path)
                if len(sheets) + len(loaders) > MAX_PAGES:
                    limit = f"the demo reads {MAX_PAGES:,} at once. Use `zoo predict`."
                    raise ZooError(f"{upload.name} was left out: it has {len(loaders):,} pages, and {limit}")
                sheets += [Sheet(upload, getattr(load, "number", n), load) for n, load in enumerate(loaders, 1)]
            except ZooError as error:
                self.refusals.append(upload.named_in(error))
        return sheets

    def document(self, upload: Upload) -> Document | None:
        """The pages of a file that have been read, as corrected. The last one is kept, since joining is slow."""
        if not (sheets := [sheet for sheet in self.sheets or () if sheet.upload is upload and sheet.page]):
            return None
        state, joined = [(sheet, dict(sheet.corrections)) for sheet in sheets], self._joined
        if not joined or joined[0] != state:
            document = self.section.task.join(upload.name, [sheet.corrected() for sheet in sheets])
            assert isinstance(document, Document)
            joined = self._joined = state, document
        return joined[1]


def _copy(page: Page) -> Page:
    return page.moved(list)


def _is_doubtful(line: Line) -> bool:
    return line.confidence < DOUBTFUL or UNREAD in line.text
