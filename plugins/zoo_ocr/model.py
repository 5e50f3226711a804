"""OCR as a zoo model."""

from array import array
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Self

from pydantic import Field, field_validator

import zoo
from zoo import Data, Origin
from zoo.arrays import Array
from zoo.geometry import crop_box
from zoo.results import UNREAD, Box, Line, Page, polygon_of
from zoo.tasks.recognition import PageInput, assemble, open_inputs, page_ranges
from zoo.training import Report, train_parts
from zoo_ocr.page import PageState, ReadBox
from zoo_ocr.stages import run_stages

#: Lower crops are enlarged as they are cut, which spares the recogniser a second resampling.
CROP_HEIGHT = 32


class OCRConfig(zoo.Config):
    per_request = frozenset({"min_sureness", "allowlist", "words", "pdf_text", "pages"})

    #: A line whose characters are on average less likely than this is unread, or is no writing at all.
    min_sureness: float = Field(0.6, ge=0, le=1)
    #: Read only these characters.
    allowlist: str | None = Field(None, min_length=1)
    #: List each line's words, with their boxes, in the JSON.
    words: bool = False
    #: Take a PDF's own text where it is visible and sound. Otherwise its pixels are read, as a scan's are.
    pdf_text: bool = True
    #: Read only these pages of each input, as in "3-5,9,12-".
    pages: str | None = None
    #: Whether training on pages with boxes tries the detector as well as the recogniser.
    tune_detector: bool = True

    @field_validator("pages", mode="before")
    @classmethod
    def _check_pages(cls, pages: object) -> str | None:
        if pages is None:
            return None
        page_ranges(text := ",".join(map(str, pages)) if isinstance(pages, list | tuple | range) else str(pages))
        return text


class OCR(zoo.Pipeline[OCRConfig]):
    task_name = "ocr"
    config_class = OCRConfig
    part_tasks: ClassVar = {"detector": "detection", "recognizer": "recognition", "layout": "layout"}
    default_parts: ClassVar = {"layout": "layout"}

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, config)
        if "train" in self.parts["recognizer"].verbs and "save" in self.verbs:
            self.verbs = ("predict", "eval", "train", "save", "export")
        # The allowlist applies in a second reading, since it would distort the confidence that judges the first.
        self._restricted = None
        if self.config.allowlist:
            restriction = {"recognizer.allowlist": self.config.allowlist}
            self._restricted = self._open_part("recognizer", origin, config | restriction)

    def with_settings(self, /, **settings: Any) -> Self:
        twin = super().with_settings(**settings)
        if "allowlist" in settings:
            allowlist = twin.config.allowlist
            twin._restricted = self.parts["recognizer"].with_settings(allowlist=allowlist) if allowlist else None
        return twin

    def check_ready(self) -> None:
        super().check_ready()
        if self._restricted:
            self._restricted.check_ready()

    def train(self, data: Data | None = None, **settings: Any) -> Report:
        """Tune the parts on labelled pages or lines. See docs/fine-tuning.md."""
        self.require("train")
        if data is None or not all(getattr(part, "has_weights", True) for part in self.parts.values()):
            raise zoo.ZooError(
                f"{self.name} tunes trained parts on your data: {self.task.data_layout}. "
                "To start from scratch, train its detector and its recogniser by themselves."
            )
        if self._restricted:
            raise zoo.ZooError("An allowlist is for reading. Train without it, and set it on the tuned model.")
        from zoo_ocr.tuning import DEFAULTS, fit_parts, read_data

        return train_parts(self, partial(read_data, self), partial(fit_parts, self), DEFAULTS, data, **settings)

    def open(self, source: Any) -> Sequence[Callable[[], Any]]:
        # An allowlist also says which look-alike a glyph is, and only the recogniser can do that.
        pdf_text = self.config.pdf_text and not self.config.allowlist
        return open_inputs(source, colour=self.colour, pages=self.config.pages, pdf_text=pdf_text)

    def predict_batch(self, inputs: list[Array | PageInput]) -> list[Page]:
        return self.in_workers(self._read_page, inputs, *filter(None, [self._restricted]))

    def page_state(self, pixels: Array) -> PageState:
        allowed = partial(_read_boxes, self._restricted, pixels) if self._restricted else None
        read = partial(_read_boxes, self.parts["recognizer"], pixels)
        return PageState(pixels, self._detect, read, allowed, self.config.min_sureness)

    def _read_page(self, given: Array | PageInput) -> Page:
        page = assemble(given if isinstance(given, PageInput) else PageInput.of(given), self._read_lines, self._lay_out)
        page.with_words = self.config.words
        return page

    def _read_lines(self, pixels: Array) -> list[Line]:
        return [_line(line) for line in run_stages(self.page_state(pixels))]

    def _lay_out(self, content: zoo.PageContent) -> list[zoo.LayoutBlock]:
        return list(self.parts["layout"].predict_batch([content])[0].blocks)

    def _detect(self, page: Array) -> list[Box]:
        return list(self.parts["detector"].predict(page).boxes)


def _read_boxes(recognizer: zoo.Model[Any], page: Array, boxes: list[Array]) -> list[ReadBox]:
    readings = recognizer.stream(crop_box(page, box, CROP_HEIGHT) for box in boxes)
    return [ReadBox(box, reading) for box, reading in zip(boxes, readings, strict=True)]


def _line(read: ReadBox) -> Line:
    offsets = array("f", read.reading.offsets)  # An eighth of a list's size, which counts in a long document.
    return Line(read.reading.text or UNREAD, read.reading.confidence, polygon_of(read.box), offsets)
