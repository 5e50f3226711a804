"""Draws what a classifier of glyphs should have no confidence in, and its own characters in the same typefaces."""

from collections.abc import Sequence
from functools import cache, cached_property

import cv2
import numpy as np
from scans import FRAMES, cut, on_form, rewritten, scanned

import zoo
from zoo.arrays import Array, Rng
from zoo.images import read_image
from zoo_synth.assets import default_folder
from zoo_synth.dice import Dice
from zoo_synth.fonts import open_library

SHARES = {
    "letter": 22,
    "simple ideograph": 14,
    "ideograph": 10,
    "other script": 6,
    "scribble": 8,
    "turned": 5,
    "several": 8,
    "framed": 12,
    "page": 7,
    "photo": 6,
    "noise": 2,
}
LETTERS = "AaCcdEeFfHhKkLMmNnPpRrtUuVvWwXxYy#%&?@$*ДЖИЛФЦШЩЫЮЯжлфюяΔΛΠΣΨΩαλμπψω"
#: Each passes for a digit, and so is an outlier only among Chinese numerals.
LIKE_DIGITS = "0123456789" * 3 + "OoDQlIijSsZzbgqGBTJ"
#: And these the other way round.
LIKE_NUMERALS = "+=-一二三四五六七八九十百千万亿零"
SIMPLE = (
    "大小人入中口日月山水火天上下土工王木本白自田由目力刀子女心手文不太正生用出去今分公元円年米门车马牛"
    "北东南西长天我你他好是的了在有个么之也已巳川已北比毛气风内贝见开井夫无云专业あいうおかきさすせたなぬのはまみやゆをアカキサタネホ"
)
LATIN_STYLES = {"hand": 6, "script": 1, "sans": 2, "serif": 1, "mono": 0.5, "typewriter": 0.5}
SQUARE_STYLES = {"zh-hand": 3, "zh-kai": 3, "zh-hei": 2, "zh-song": 1, "zh-fangsong": 1, "ja-display": 1}
#: The first are themselves after a quarter turn, and the second are nothing in a mirror.
SYMMETRIC, ONE_WAY = "0十", "3479七九万亿"
PAGES = 80


class Outliers:
    """For a model of these samples. Only they are real: another data set would bring its licence into the weights."""

    def __init__(self, samples: Sequence[zoo.Sample], seed: int) -> None:
        self.samples, self.labels = samples, {sample.target for sample in samples}
        self.rng, self.dice, self.seed = np.random.default_rng(seed), Dice(seed), seed
        self.fonts = open_library((), default_folder())
        self.of_digits = "0" in self.labels

    def draw(self) -> Array:
        """A picture of a kind in `SHARES`."""
        rng, dice = self.rng, self.dice
        match dice.weighted(SHARES):
            case "page":
                return _part(dice.choice(self._pages), rng)
            case "photo":
                return _part(dice.choice(_photos()), rng)
            case "noise":
                blobs = cv2.resize(rng.random(rng.integers(5, 60, 2)), (90, 90), interpolation=cv2.INTER_CUBIC)
                return scanned(cv2.convertScaleAbs((blobs - rng.uniform(0.4, 0.9)).clip(0), alpha=2000), rng)
            case "framed":
                ink, label = self._real()
                # Over a line, 一 is 二. Some frames are left empty.
                frame = dice.choice([frame for frame in FRAMES if label not in "一二1" or "box" in frame])
                empty = "box" in frame and rng.random() < 0.3
                return scanned(on_form(ink * (not empty), frame, rng), rng)
            case kind:
                return scanned(np.pad(self._ink(kind), 8), rng)

    def typeset(self, character: str) -> Array:
        """Half of them are written over with an even pen, which hides the typeface."""
        styles = LATIN_STYLES if ord(character) < 0x3000 else SQUARE_STYLES
        face = self.fonts.pick(styles, self.dice, {character})
        bitmap = (face.glyph(character) or self.fonts.substitute(character, 40, self.dice)).bitmap
        if self.rng.random() < 0.5:
            large = cv2.resize(np.pad(bitmap, 3), None, fx=3, fy=3, interpolation=cv2.INTER_CUBIC)
            depth = cv2.distanceTransform((large > large.max() // 3).view(np.uint8), cv2.DIST_L2, 5)
            ridge = (depth > 0) & (depth >= cv2.dilate(depth, np.ones((3, 3))) - 0.8)
            pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(self.rng.integers(2, 7)),) * 2)
            bitmap = cv2.dilate(255 * ridge.view(np.uint8), pen)
        return rewritten(bitmap, self.rng)

    def _ink(self, kind: str) -> Array:
        rng, dice = self.rng, self.dice
        match kind:
            case "letter":
                return self.typeset(dice.choice(LETTERS + LIKE_DIGITS * (not self.of_digits)))
            case "simple ideograph":
                return self.typeset(dice.choice(SIMPLE + 4 * LIKE_NUMERALS * self.of_digits))
            case "ideograph":  # From GB2312's first level, the commonest.
                character = bytes([dice.randint(0xB0, 0xD6), dice.randint(0xA1, 0xFE)]).decode("gb2312")
                return self._ink(kind) if character in self.labels else self.typeset(character)
            case "other script":
                word = self.fonts.unknown.word(*self.fonts.unknown.choose(dice), dice).bitmap
                part = word[:, : int(len(word) * rng.uniform(1, 3))]
                return rewritten(part, rng)
            case "scribble":
                sheet, pen = np.zeros((90, 90), np.uint8), int(rng.integers(1, 6))
                for _ in range(rng.integers(3, 7)):
                    knots = rng.uniform(10, 80, (rng.integers(2, 5), 2))
                    stroke = cv2.resize(knots, (2, 30), interpolation=cv2.INTER_CUBIC).astype(np.int32)
                    cv2.polylines(sheet, [stroke], False, 255, pen, cv2.LINE_AA)
                return cut(sheet)
            case "turned":
                ink, label = self._real()
                if label in SYMMETRIC:
                    return self._ink(kind)
                return ink[:, ::-1] if label in ONE_WAY and rng.random() < 0.5 else np.rot90(ink, dice.choice((1, 3)))
        inks = [self._real()[0] for _ in range(dice.choice((2, 2, 3, 5)))]
        height = max(map(len, inks))
        return np.hstack(
            [np.pad(ink, (((height - len(ink) + 1) // 2, (height - len(ink)) // 2), (0, 3))) for ink in inks]
        )

    def _real(self) -> tuple[Array, str]:
        sample = self.dice.choice(self.samples)
        return rewritten(read_image(sample.input, colour=False), self.rng), sample.target

    @cached_property
    def _pages(self) -> list[Array]:
        samples = zoo.load("synth-pages", width=448, height=576).generate(PAGES, seed=self.seed)
        return [read_image(sample.input, colour=False) for sample in samples]


@cache
def _photos() -> list[Array]:
    files = sorted((default_folder() / "photos").glob("*.jpg"))
    return [read_image(file, colour=False, least_side=300) for file in files]


def _part(image: Array, rng: Rng) -> Array:
    height, width = (int(side * min(1, rng.uniform(0.3, 1.3))) for side in image.shape)
    top, left = rng.integers(1 + np.subtract(image.shape, (height, width)))
    return image[top : top + height, left : left + width]
