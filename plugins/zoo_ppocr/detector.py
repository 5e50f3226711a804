"""PP-OCR's text detector, and DB's post-processing as PaddleOCR does it."""

import math

import cv2
import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array
from zoo.geometry import box_size, fit_rectangle, resize, rotated_rectangle
from zoo.parallel import ordered_map
from zoo.results import Box, Detections, polygon_of
from zoo_ppocr.files import SETTINGS
from zoo_ppocr.part import Part, PartConfig

MULTIPLE = 32
#: Widths are padded to a multiple of this, and bands are equally high, since OpenVINO compiles for each new shape.
WIDTH_STEP = 64
#: A page goes through in bands of about this height, side by side on the CPUs and in bounded memory.
BAND, OVERLAP = 704, 32
#: The network finds lines poorly when most are lower than this.
LEAST_HEIGHT, GOOD_HEIGHT = 13, 20
#: The first look never shrinks the short side below this, so that long screenshots stay legible.
LEAST_SHORT_SIDE = 640
MAX_ZOOM = 2
MAX_PIXELS = 16_000_000


class DetectorConfig(PartConfig):
    #: By default these three are the repository's own.
    threshold: float | None = Field(None, gt=0, lt=1)
    box_threshold: float | None = Field(None, ge=0, le=1)
    unclip: float | None = Field(None, ge=0)
    #: A larger page is first scaled down to this many pixels. If its print is then too small, it is seen again.
    pixels: int = Field(700_000, ge=1024, le=MAX_PIXELS)


class Detector(Part[DetectorConfig]):
    task_name = "detection"
    config_class = DetectorConfig
    mean, deviation = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
    activation, post_process_name = "Sigmoid", "DBPostProcess"

    def predict_batch(self, inputs: list[Array]) -> list[Detections]:
        return [Detections(self._detect(page)) for page in inputs]

    def _detect(self, page: Array) -> list[Box]:
        height, width = page.shape[:2]
        largest = min(MAX_ZOOM, math.sqrt(MAX_PIXELS / (height * width)))
        fitting = max(math.sqrt(self.config.pixels / (height * width)), LEAST_SHORT_SIDE / min(height, width))
        scale = min(1, fitting, largest)
        boxes = self._look(page, scale)
        if boxes:
            usual = float(np.median([min(box_size(np.array(box.polygon))) for box in boxes]))
            better = min(largest, GOOD_HEIGHT / max(usual, 1)) if usual * scale < LEAST_HEIGHT else scale
        else:  # The print, if any, may be too small to have been seen.
            better = min(largest, 2 * scale) if scale < 0.5 or max(height, width) < LEAST_SHORT_SIDE else scale
        return self._look(page, better) if better > 1.2 * scale else boxes

    def _look(self, page: Array, scale: float) -> list[Box]:
        limits = page.shape[1::-1]
        size = [max(1, round(side * scale)) for side in limits]
        logits = self._logits(page if scale == 1 else resize(page, *size))
        found = find_boxes(
            logits,
            self._setting(self.config.threshold, "thresh"),
            self._setting(self.config.box_threshold, "box_thresh"),
            self._setting(self.config.unclip, "unclip_ratio"),
        )
        zoom = np.divide(size, limits)
        return [Box(polygon_of((corners / zoom).clip(0, limits)), round(score, 4)) for corners, score in found]

    def _logits(self, page: Array) -> Array:
        height, width = page.shape[:2]
        bands = math.ceil(height / BAND)
        margin = OVERLAP if bands > 1 else 0
        rows = MULTIPLE * math.ceil((height + 2 * margin * (bands - 1)) / bands / MULTIPLE)
        tops = range(0, bands * (rows - 2 * margin), rows - 2 * margin)
        paper = np.median(np.concatenate([page[-1], page[:, -1]]), axis=0).tolist()
        below, right = tops[-1] + rows - height, -width % WIDTH_STEP
        padded = cv2.copyMakeBorder(page, 0, below, 0, right, cv2.BORDER_CONSTANT, value=paper)
        logits = np.empty(padded.shape[:2], np.float32)
        maps = ordered_map(lambda top: self.loaded.run({"images": padded[None, top : top + rows]})[0][0, 0], tops)
        for top, band in zip(tops, maps, strict=True):
            skip = margin if top else 0
            logits[top + skip : top + rows] = band[skip:]
        return logits[:height, :width]

    def _setting(self, chosen: float | None, key: str) -> float:
        try:
            return float(self.loaded.post_process[key]) if chosen is None else chosen
        except (KeyError, TypeError, ValueError):
            raise zoo.ZooError(f"The detector's {SETTINGS} has no number for PostProcess.{key}.") from None


def find_boxes(logits: Array, threshold: float, box_threshold: float, unclip: float) -> list[tuple[Array, float]]:
    """Each text core's rectangle, grown by area × `unclip` / perimeter, with its mean probability."""
    cores = (logits > math.log(threshold / (1 - threshold))).view(np.uint8)
    found = []
    for contour in reversed(cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]):
        (x, y), width, height, degrees = fit_rectangle(contour)
        if min(width, height) < 2 or max(width, height) < 3:
            continue
        left, top, columns, rows = cv2.boundingRect(contour)
        inside = np.zeros((rows, columns), np.uint8)
        corners = rotated_rectangle((x - left, y - top), width, height, degrees)
        cv2.fillConvexPoly(inside, corners.round().astype(np.int32), (1,))
        score = cv2.mean(0.5 + 0.5 * np.tanh(logits[top : top + rows, left : left + columns] / 2), inside)[0]
        if score >= box_threshold:
            width, height = width + 1, height + 1  # The contour runs through the centres of the outer pixels.
            growth = unclip * width * height / (width + height)
            found.append((rotated_rectangle((x + 0.5, y + 0.5), width + growth, height + growth, degrees), score))
    return found
