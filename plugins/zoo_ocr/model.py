"""OCR as a zoo model."""

from array import array
from functools import partial
from typing import Any, ClassVar

from pydantic import Field

import zoo
from zoo import Data, Origin, worker_count, workers
from zoo.arrays import Array
from zoo.geometry import crop_box
from zoo.results import Box, Line, Page, polygon_of
from zoo.training import Report, train_parts
from zoo_ocr.page import PageState, ReadBox
from zoo_ocr.stages import run_stages

#: Lower crops are enlarged as they are cut, which spares the recogniser a second resampling.
CROP_HEIGHT = 32


class OCRConfig(zoo.Config):
    #: A line whose characters are on average less likely than this is unread, or is no writing at all.
    min_sureness: float = Field(0.6, ge=0, le=1)
    #: Read only these characters.
    allowlist: str | None = Field(None, min_length=1)
    #: List each line's words, with their boxes, in the JSON.
    words: bool = False
    #: Whether training on pages with boxes tries the detector as well as the recogniser.
    tune_detector: bool = True


class OCR(zoo.Pipeline[OCRConfig]):
    task_name = "ocr"
    config_class = OCRConfig
    part_tasks: ClassVar = {"detector": "detection", "recognizer": "recognition"}

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, config)
        if "train" in self.parts["recognizer"].verbs and "save" in self.verbs:
            self.verbs = ("predict", "eval", "train", "save", "export")
        if self.parts["recognizer"].device != "cpu":
            self.threads = worker_count()
        # The allowlist applies in a second reading, since it would distort the confidence that judges the first.
        self._restricted = None
        if self.config.allowlist:
            restriction = {"recognizer.allowlist": self.config.allowlist}
            self._restricted = self._open_part("recognizer", origin, config | restriction)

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

    def predict_batch(self, inputs: list[Array]) -> list[Page]:
        parts = [*self.parts.values(), *filter(None, [self._restricted])]
        on_gpu = [
            part for part in parts if isinstance(part, zoo.NeuralModel) and part.portable and part.device != "cpu"
        ]
        if len(on_gpu) == len(parts):
            return [workers().call(self._read_page, page, on_gpu) for page in inputs]
        return [self._read_page(page) for page in inputs]

    def page_state(self, pixels: Array) -> PageState:
        allowed = partial(_read_boxes, self._restricted, pixels) if self._restricted else None
        read = partial(_read_boxes, self.parts["recognizer"], pixels)
        return PageState(pixels, self._detect, read, allowed, self.config.min_sureness)

    def _read_page(self, page: Array) -> Page:
        result = Page(page.shape[1], page.shape[0], [], with_words=self.config.words)
        for line in run_stages(self.page_state(page)):
            if line.reading.text:
                result.lines.append(_line(line))
            else:
                result.unread.append(polygon_of(line.box))
                result.unread_places.append(len(result.lines))
        return result

    def _detect(self, page: Array) -> list[Box]:
        return list(self.parts["detector"].predict(page).boxes)


def _read_boxes(recognizer: zoo.Model[Any], page: Array, boxes: list[Array]) -> list[ReadBox]:
    readings = recognizer.stream(crop_box(page, box, CROP_HEIGHT) for box in boxes)
    return [ReadBox(box, reading) for box, reading in zip(boxes, readings, strict=True)]


def _line(read: ReadBox) -> Line:
    offsets = array("f", read.reading.offsets)  # An eighth of a list's size, which counts in a long document.
    return Line(read.reading.text, read.reading.confidence, polygon_of(read.box), offsets)
