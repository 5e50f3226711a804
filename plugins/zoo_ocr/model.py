"""OCR as a zoo model."""

from functools import partial
from typing import ClassVar

import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array
from zoo.geometry import crop_box
from zoo.results import Line, Page, polygon_of
from zoo_ocr.order import reading_order
from zoo_ocr.orientation import ReadBox, read_upright

#: Lower crops are enlarged as they are cut, which spares the recogniser a second resampling.
CROP_HEIGHT = 32


class OCRConfig(zoo.Config):
    #: A line whose characters are on average less likely than this is taken for a smudge and dropped.
    min_sureness: float = Field(0.5, ge=0, le=1)


class OCR(zoo.Pipeline[OCRConfig]):
    task_name = "ocr"
    config_class = OCRConfig
    part_tasks: ClassVar = {"detector": "detection", "recognizer": "recognition"}

    def predict_batch(self, inputs: list[Array]) -> list[Page]:
        return [self._read_page(page) for page in inputs]

    def _read_page(self, page: Array) -> Page:
        boxes = [np.array(box.polygon, np.float32) for box in self.parts["detector"].predict(page).boxes]
        read = read_upright(boxes, partial(self._read_boxes, page))
        kept = [line for line in read if line.reading.text and line.sureness >= self.config.min_sureness]
        ordered = [kept[index] for index in reading_order([line.box for line in kept])]
        lines = [Line(line.reading.text, line.reading.confidence, polygon_of(line.box)) for line in ordered]
        return Page(page.shape[1], page.shape[0], lines)

    def _read_boxes(self, page: Array, boxes: list[Array]) -> list[ReadBox]:
        readings = self.parts["recognizer"].stream(crop_box(page, box, CROP_HEIGHT) for box in boxes)
        return [ReadBox(box, reading) for box, reading in zip(boxes, readings, strict=True)]
