"""`synth-lines`: labelled images of single lines."""

import math
import re
import unicodedata
import zlib
from dataclasses import replace
from typing import Literal

import cv2
import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array, Rng
from zoo.geometry import resize
from zoo.results import Rendering
from zoo_synth.base import PrintConfig, PrintGenerator
from zoo_synth.cropping import Distortion, add_surroundings, clip_print, cut
from zoo_synth.dice import Dice
from zoo_synth.fonts import EM
from zoo_synth.paper import Background, lay_ink, make_paper
from zoo_synth.text import CONTENTS, has_chinese, recase
from zoo_synth.typeset import SMALL, Pen, choose_pen, in_cells, set_line
from zoo_synth.wear import Wear, capture, smooth_field, wear_ink

MAX_LENGTH = 500
NUMBER_ENTRY = re.compile(r"(\D+)(\d{6,}X?)")
KINDS = {"document": 52, "receipt": 17, "sign": 31}
CHINESE_KINDS = {"document": 88, "receipt": 7, "sign": 5}
WEARS: dict[str, dict[Wear, float]] = {
    "document": {"none": 13, "scanner": 42, "fax": 35, "camera": 10},
    "receipt": {"none": 4, "scanner": 18, "thermal": 70, "camera": 8},
    "sign": {"none": 15, "camera": 85},
}
BACKGROUNDS: dict[str, dict[Background, float]] = {
    "document": {"white": 64, "grey": 16, "gradient": 6, "speckle": 9, "grid": 2, "photo": 3},
    "receipt": {"white": 55, "grey": 20, "gradient": 13, "speckle": 10, "photo": 2},
    "sign": {"white": 8, "grey": 25, "gradient": 22, "speckle": 5, "photo": 40},
}
DISTORTIONS: dict[str, dict[Distortion, float]] = {
    "document": {"none": 66, "light-blur": 6, "medium-blur": 1, "rotation": 20, "perspective": 4, "wave": 3},
    "receipt": {"none": 60, "light-blur": 6, "medium-blur": 1, "rotation": 22, "perspective": 5, "wave": 6},
    "sign": {"none": 30, "light-blur": 5, "medium-blur": 5, "rotation": 22, "perspective": 22, "wave": 24},
}
#: The least and greatest type size, in pixels, that each wear leaves of Latin text.
SIZES = {"none": (10, 44), "scanner": (9.5, 48), "fax": (7.5, 22), "thermal": (14, 44), "camera": (11, 44)}


class LinesConfig(PrintConfig):
    content: Literal["mixed", "running", "random"] = "mixed"
    #: Characters in a line: exactly this many for random strings, about this many for running text.
    length: int | None = Field(None, ge=1, le=MAX_LENGTH)
    #: Draw random strings of these characters.
    characters: str | None = Field(None, pattern=r"\S")
    distortion: Literal["mixed"] | Distortion = "mixed"
    #: A fixed size in pixels. With only a height, the width follows; with neither, the size is natural.
    height: int | None = Field(None, ge=8, le=1024)
    width: int | None = Field(None, ge=8, le=16384)


class SynthLines(PrintGenerator[LinesConfig]):
    config_class = LinesConfig
    feeds = ("recognition",)
    reference = "crnn"

    def known_labels(self) -> list[str]:
        return sorted(set(self.config.characters)) if self.config.characters else list(super().known_labels())

    def draw_sample(self, rng: Rng) -> zoo.Sample:
        dice = Dice(int(rng.bit_generator.random_raw()))
        chinese = self.is_chinese(dice)
        kind = dice.weighted(CHINESE_KINDS if chinese else KINDS)
        text = self._text(kind, chinese, dice)
        return zoo.Sample(self._draw(text, kind, dice, rng, cropped=True), text)

    def predict_batch(self, inputs: list[str]) -> list[Rendering]:
        renderings = []
        for given in inputs:
            text = " ".join(unicodedata.normalize("NFC", given).split())
            if not 0 < len(text) <= MAX_LENGTH:
                raise zoo.ZooError(f"A line has 1 to {MAX_LENGTH} characters, not {len(text)}.")
            seed = zlib.crc32(text.encode(errors="replace"))
            image = self._draw(text, "document", Dice(seed), np.random.default_rng(seed), cropped=False)
            renderings.append(Rendering(image, text))
        return renderings

    def _text(self, kind: str, chinese: bool, dice: Dice) -> str:
        config = self.config
        longest = 9 if kind == "sign" else 30 if chinese else 58
        length = config.length or round(1 + (longest - 1) * dice.random() ** 1.7)
        if config.characters or (config.content == "random" and config.length):
            pool = config.characters or self.texts.random_pool(chinese)
            while len(text := " ".join("".join(dice.choices(pool, k=length)).split())) < length:
                pool = pool.replace(" ", "")  # Spaces at the ends or side by side cannot be seen.
            return text
        content: str = config.content
        if content == "mixed":
            content = "running" if config.length else dice.weighted(CONTENTS["chinese" if chinese else kind])
        text = self.texts.line(content, chinese, length, dice)
        return text if chinese or config.text else recase(text, kind, dice)

    def _runs(self, text: str, kind: str, chinese: bool, dice: Dice) -> list[tuple[str, Pen]]:
        """The text with its pens. Forms and prose change face or size in the middle of a line."""
        pen = choose_pen(self.fonts, kind, chinese, dice)
        if chinese and min(text) > "\u3000" and len(text) > 1 and dice.chance(0.04):
            return [(text, replace(pen, vertical=True))]
        if kind == "document" and len(text) > 4 and text.isalnum() and dice.chance(0.25 if text.isdigit() else 0.015):
            return [(text, in_cells(pen, has_chinese(text), dice))]
        if kind == "document" and (entry := NUMBER_ENTRY.fullmatch(text)) and dice.chance(0.3):
            return [(entry[1], pen), (entry[2], in_cells(pen, False, dice))]
        if kind == "sign" and not chinese and len(text) > 2 and text[0].isupper() and dice.chance(0.06):
            initial = choose_pen(self.fonts, kind, chinese, dice)
            return [(text[0], initial), (text[1:], replace(pen, size=SMALL))]
        if len(text) < 4 or not dice.chance(0.16):
            return [(text, pen)]
        split = max(text.find(":"), text.find("：")) + 1 or (
            dice.randrange(len(text)) if chinese else text.find(" ", 3) + 1
        )
        other = choose_pen(self.fonts, "handwriting" if dice.chance(0.15) else kind, chinese, dice)
        other.tracking, other.rise = min(pen.tracking, 2), dice.choice((0, 0, 0, dice.randint(-3, 9)))
        dice.choice((pen, other)).size = SMALL if dice.chance(0.25) else EM
        return [(text[:split], pen), (text[split:], other)]

    def _draw(self, text: str, kind: str, dice: Dice, rng: Rng, cropped: bool) -> Array:
        """`cropped` lines are as a detector cuts them from a page; the others stand alone, at full size."""
        config, chinese = self.config, has_chinese(text)
        wear = dice.weighted(WEARS[kind]) if config.wear == "mixed" else config.wear
        background = dice.weighted(BACKGROUNDS[kind]) if config.background == "mixed" else config.background
        distortion = dice.weighted(DISTORTIONS[kind]) if config.distortion == "mixed" else config.distortion
        varied = cropped and config.wear == "mixed"

        runs = (
            self._runs(text, kind, chinese, dice) if cropped else [(text, choose_pen(self.fonts, kind, chinese, dice))]
        )
        line = set_line(runs, self.fonts, dice)
        if varied and wear == "thermal" and len(text) > 3 and not chinese and dice.chance(0.12):
            clip_print(line, dice)
        if varied:
            add_surroundings(line, dice)
        stretch = self._stretch(kind, chinese, runs[0][1].latin.path.parent.name, dice) if cropped else 1
        ink = wear_ink(cut(line, distortion, stretch, kind == "sign", dice), wear, EM, chinese, dice)
        if kind == "sign" and varied and dice.chance(0.36):
            ink = _lettering(ink, dice)

        em: float = EM
        if varied:
            least, greatest = SIZES[wear]
            em = min(EM, dice.scale(least, greatest) + (5.5 if chinese else 0) + (3 if stretch < 0.8 else 0))
            ink = resize(ink, max(2, round(ink.shape[1] * em / EM)), max(2, round(ink.shape[0] * em / EM)))
        plain = background in ("white", "grey", "gradient")
        strength = (
            dice.uniform(0.85, 1) if wear == "fax" or dice.chance(0.6) else dice.uniform(0.3 if plain else 0.65, 0.9)
        )
        image = lay_ink(make_paper(background, ink.shape, em, self.photos, dice), ink, strength)
        if kind == "sign" and varied and dice.chance(0.15):  # Raised or carved letters, lit from one side.
            lit = np.roll(ink, (dice.choice((-1, 1)) * math.ceil(em / 24), dice.randint(-1, 1)), (0, 1))
            image = cv2.addWeighted(image, 0.6, cv2.subtract(lit, ink), dice.uniform(0.15, 0.45), 0)
        image = capture(image, wear, em, 220 * strength, dice)
        if config.background == "mixed" and cropped and dice.chance(0.45 if kind == "sign" else 0.04):
            image = 255 - image

        if config.height or config.width:
            height = config.height or image.shape[0]
            image = resize(image, config.width or max(1, round(image.shape[1] * height / image.shape[0])), height)
        return self.finish(image, [], dice, rng)[0]

    @staticmethod
    def _stretch(kind: str, chinese: bool, style: str, dice: Dice) -> float:
        if style == "condensed":
            return dice.scale(0.9, 1.35)
        if kind == "receipt" and not chinese:  # Tills print narrow, and in double width or height.
            return dice.scale(0.48, 1.1) if dice.chance(0.9) else dice.uniform(1.1, 1.9)
        if kind == "sign" and dice.chance(0.08):  # Seen from the side or from below.
            return dice.scale(0.45, 2.3)
        return dice.scale(0.9, 1.12) if dice.chance(0.5 if kind == "sign" else 0.8) else dice.scale(0.66, 1.5)


def _lettering(ink: Array, dice: Dice) -> Array:
    """The outlines, heavy strokes and shadows of painted signs."""
    heavy = cv2.dilate(ink, np.ones((3, 3), np.uint8))
    effect = dice.randrange(8)
    if effect == 7:  # Bulbs, tiles or stripes.
        pitch = dice.randint(3, 5)
        heavy[::pitch] = heavy[::pitch] // 4
        heavy[:, ::pitch] = heavy[:, ::pitch] // dice.choice((1, 4))
        return heavy
    if effect == 6:  # Solid letters seen with their sides.
        down, across = dice.choice((-1, 0, 1)), dice.choice((-1, 1))
        sides = np.max([np.roll(heavy, (depth * down, depth * across), (0, 1)) for depth in range(4)], axis=0)
        return cv2.subtract(sides, ink // dice.choice((1, 2)))
    if effect == 5:  # Metallic: shaded from top to bottom.
        shades = np.array([[dice.randint(70, 255)] for _ in range(dice.randint(2, 5))], np.uint8)
        return cv2.multiply(heavy, cv2.resize(shades, ink.shape[::-1]), scale=1 / 255)
    if effect == 3:  # Textured, or lit unevenly.
        return cv2.multiply(
            heavy, cv2.add(smooth_field(ink.shape, dice.scale(2, 30), dice), dice.uniform(30, 90)), scale=1 / 255
        )
    if effect == 4:  # A fill inside a stronger edge.
        return cv2.subtract(cv2.dilate(heavy, np.ones((2, 2), np.uint8)), ink // 2)
    if effect == 0:
        return cv2.subtract(cv2.dilate(heavy, np.ones((2, 2), np.uint8)), ink)
    if effect == 1:
        return cv2.max(ink, np.roll(heavy, (dice.randint(1, 3), dice.randint(-3, 3)), (0, 1)) // 2)
    return cv2.dilate(heavy, np.ones((1, dice.randint(1, 3)), np.uint8))
