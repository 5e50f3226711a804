"""A page on its way through the stages."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2

from zoo.arrays import Array
from zoo.geometry import crop_box
from zoo.results import UNREAD, Box, Reading

#: A line read with this confidence is not tried another way.
CONFIDENT = 0.93


@dataclass
class ReadBox:
    #: From the text's top left.
    box: Array
    #: Empty before the line is read, and if it cannot be.
    reading: Reading = field(default_factory=lambda: Reading("", 0))
    #: The detector's confidence that the box holds writing.
    found: float = 1.0

    @property
    def mean_confidence(self) -> float:
        """The geometric mean of the characters' probabilities, lenient to a lone one: 一, - and — look alike."""
        return math.pow(self.reading.confidence, 1 / max(2, len(self.reading.text)))

    @property
    def confidence(self) -> float:
        """The same, of the share that was read: text that lies the wrong way may surely be in no known script."""
        marks = self.reading.text.replace(" ", "")
        return self.mean_confidence * (1 - marks.count(UNREAD) / max(1, len(marks)))

    @property
    def evidence(self) -> float:
        """Roughly, how many letters were read with confidence."""
        return sum(map(str.isalnum, self.reading.text)) * self.confidence**4

    def with_text(self, text: str) -> "ReadBox":
        return replace(self, reading=replace(self.reading, text=text))


Reader = Callable[[list[Array]], list[ReadBox]]


@dataclass
class PageState:
    pixels: Array
    detect: Callable[[Array], list[Box]]
    read: Reader
    #: Reads only the allowlist's characters, if there is one.
    read_allowed: Reader | None = None
    min_confidence: float = 0
    lines: list[ReadBox] = field(default_factory=list)

    def grey_crop(self, box: Array) -> Array:
        crop = crop_box(self.pixels, box)
        return crop if crop.ndim == 2 else cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
