"""A model needs no network: `predict_batch` is enough."""

import cv2
import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array
from zoo_skew.task import MAX_DEGREES, Skew

MAX_POINTS = 20_000


class ProfileConfig(zoo.Config):
    #: The degrees between the angles that are tried.
    step: float = Field(0.2, ge=0.01, le=5)


class ProfileSkew(zoo.Model[ProfileConfig]):
    task_name = "skew"
    config_class = ProfileConfig

    def predict_batch(self, inputs: list[Array]) -> list[Skew]:
        return [Skew(self._measure(page)) for page in inputs]

    def _measure(self, page: Array) -> float:
        dark = cv2.threshold(page, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]
        rows, columns = np.nonzero(dark if dark.mean() < 0.5 else 1 - dark)
        if not len(rows):
            return 0.0
        every = 1 + len(rows) // MAX_POINTS

        def bunching(degrees: float) -> int:
            heights = rows[::every] - columns[::every] * np.tan(np.radians(degrees))
            return int(np.square(np.bincount((heights - heights.min()).astype(int))).sum())

        return round(max(np.arange(-MAX_DEGREES, MAX_DEGREES + 1e-6, self.config.step).tolist(), key=bunching), 2)
