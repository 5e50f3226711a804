"""A page being composed: its ink, its shading, and the boxes of the text written so far."""

from dataclasses import dataclass

import cv2
import numpy as np

from zoo import Region
from zoo.geometry import rectangle, resize
from zoo_synth.alphabet import is_square
from zoo_synth.dice import Dice
from zoo_synth.fonts import FontLibrary
from zoo_synth.glyphs import EM
from zoo_synth.kinds import Kind
from zoo_synth.languages import CHINESE, ENGLISH, Language, language_of
from zoo_synth.text import Texts, recase
from zoo_synth.typeset import BASELINE, Pen, choose_pen, set_line


@dataclass(frozen=True)
class Type:
    """A pen at a size on the page."""

    pen: Pen
    em: float
    stretch: float = 1.0


@dataclass(frozen=True)
class Strip:
    left: float
    right: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    def baselines(self, em: float, pitch: float, count: int) -> list[float]:
        return [y for row in range(count) if (y := self.top + em + row * pitch) + 0.3 * em < self.bottom]

    def end(self, baselines: list[float], em: float) -> float:
        """Where the next block may start."""
        return baselines[-1] + 0.35 * em if baselines else self.bottom


class Sheet:
    def __init__(
        self, size: tuple[int, int], kind: Kind, language: Language, fonts: FontLibrary, texts: Texts, dice: Dice
    ) -> None:
        self.width, self.height = size
        self.kind, self.language, self.fonts, self.texts, self.dice = kind, language, fonts, texts, dice
        self.ink = np.zeros((self.height, self.width), np.uint8)
        #: Tints and pictures, which are not thresholded as ink is.
        self.shading = np.zeros_like(self.ink)
        #: Places that end up light on dark.
        self.reversed: list[tuple[slice, slice]] = []
        self.regions: list[Region] = []

    def new_type(self, em: float, kind: Kind | None = None) -> Type:
        kind = kind or self.kind
        narrow = kind.name == "receipt" and not self.language.square
        stretch = self.dice.scale(0.62, 1.1) if narrow else self.dice.scale(0.9, 1.12)
        sample = "" if kind.universal else self.words(60)
        return Type(
            choose_pen(self.fonts, kind, ENGLISH if kind.universal else self.language, self.dice, sample), em, stretch
        )

    def phrase(self, name: str) -> str:
        """From the named list of phrases, or its Chinese twin."""
        if self.texts.users_lines:
            return self.words(20)
        if self.language is not ENGLISH and name in ("field", "value", "form") and self.dice.chance(0.9):
            name = f"zh-{name}" if self.language is CHINESE else "Own" if name == "field" else "own-form"
        text = " ".join(self.texts.phrase(name, self.dice, self.language).split())
        return recase(text, self.kind, self.language, self.dice)

    def words(self, length: int, content: str = "words") -> str:
        return self.texts.line(content, self.language, max(1, length), self.dice)

    def write(self, text: str, type_: Type, left: float, right: float, baseline: float, align: str = "left") -> float:
        """Write as much of `text` as fits between `left` and `right`, and return where its ink ends."""
        down = type_.em / EM
        across = down * type_.stretch
        pen = type_.pen
        if not pen.square and any(map(is_square, text)):
            pen = choose_pen(self.fonts, self.kind, language_of(text), self.dice)
        line = set_line([(text, pen)], self.fonts, self.dice, (right - left) / across)
        x0, y0, x1, y1 = line.box
        width, height = max(1, round((x1 - x0) * across)), max(2, round((y1 - y0) * down))
        if align == "justify" and width > 0.85 * (right - left):
            width = int(right - left)
        x = round(left + {"centre": 0.5, "right": 1}.get(align, 0) * (right - left - width))
        y = round(baseline + (y0 - BASELINE) * down)
        fits = x >= 0 and y >= 0 and x + width <= min(self.width, right + 2) and y + height <= self.height
        if not (fits and line.text and y0 >= 0 and x1 > x0):
            return left
        place = self.ink[y : y + height, x : x + width]
        np.maximum(place, resize(line.ink[y0:y1, x0:x1], width, height), out=place)
        # A lone 1 or I gets the box of a narrow letter.
        slack = max(0, 0.4 * height - width) / 2
        self.regions.append(Region(rectangle(x - slack, y, x + width + slack, y + height), line.text))
        return x + width

    def write_column(self, text: str, type_: Type, x: float, top: float, bottom: float) -> None:
        """Write down the page, if nothing is there yet."""
        left, upper = round(x), round(top)
        place = self.ink[upper : round(bottom), left : left + round(1.7 * type_.em)]
        if place.size == 0 or place.any():
            return
        turned = Sheet((place.shape[0], place.shape[1]), self.kind, self.language, self.fonts, self.texts, self.dice)
        turned.write(text, type_, 0, turned.width, 1.2 * type_.em)
        place[:] = cv2.rotate(turned.ink, cv2.ROTATE_90_CLOCKWISE)
        for region in turned.regions:
            corners = np.stack([left + turned.height - region.polygon[:, 1], upper + region.polygon[:, 0]], axis=1)
            self.regions.append(Region(corners, region.text))

    def area(self, left: float, top: float, right: float, bottom: float) -> tuple[slice, slice]:
        return slice(max(0, round(top)), max(0, round(bottom))), slice(max(0, round(left)), max(0, round(right)))
