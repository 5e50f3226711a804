"""Simulated handwriting: each stroke is moved, bent and drawn with a pen of some width."""

from collections.abc import Sequence

import cv2
import numpy as np
from pydantic import Field

import zoo
from zoo import ClassGenerator
from zoo.arrays import Array, Rng
from zoo.augment import Augmentation
from zoo.models.image_classifier import SIDE
from zoo_hanzi.strokes import STROKES

#: Strokes are drawn this many times larger, and shrunk for smooth edges.
OVERSAMPLING = 4


class SimulatorConfig(zoo.Config):
    #: How unsteady the hand is; 0 draws the model strokes.
    jitter: float = Field(1, ge=0, le=3)
    augment: Augmentation | None = None


class SynthHanzi(ClassGenerator[SimulatorConfig]):
    config_class = SimulatorConfig
    reference = "hanzi-cnn"

    def known_labels(self) -> Sequence[str]:
        return tuple(STROKES)

    def draw(self, label: str, rng: Rng) -> Array:
        jitter, side = self.config.jitter, SIDE * OVERSAMPLING
        hand = (np.eye(2) + jitter * rng.normal(0, 0.11, (2, 2))) * rng.uniform(0.6, 0.75) * side / 100
        centre = side * (0.5 + jitter * rng.uniform(-0.04, 0.04, 2))
        pen = int(rng.integers(OVERSAMPLING, 2 * OVERSAMPLING + 1))
        canvas = np.zeros((side, side), np.uint8)
        for stroke in STROKES[label]:
            points = np.reshape(stroke, (-1, 2)) - 50.0
            points += jitter * (rng.normal(0, 4, 2) + rng.normal(0, 3, points.shape))
            path = (_rounded(points) @ hand + centre).round().astype(np.int32)
            cv2.polylines(canvas, [path], False, int(rng.integers(200, 256)), pen)
        image = cv2.resize(canvas, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        return self.config.augment(image, rng)[0] if self.config.augment else image


def _rounded(points: Array) -> Array:
    """Chaikin's corner cutting. A point that is given twice stays a corner."""
    for _ in range(2):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
    return points
