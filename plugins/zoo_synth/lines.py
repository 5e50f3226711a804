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
from zoo_synth.alphabet import is_square
from zoo_synth.base import PrintConfig, PrintGenerator
from zoo_synth.cropping import add_surroundings, clip_print, cut, underline
from zoo_synth.degradation import Degradation, capture, degrade_ink, smooth_field
from zoo_synth.dice import Dice
from zoo_synth.glyphs import EM
from zoo_synth.kinds import DOCUMENT, HANDWRITING, KINDS, SCREEN, Distortion, Kind, KindName, kind_shares
from zoo_synth.languages import CHINESE, ENGLISH, Language, language_of
from zoo_synth.paper import lay_ink, lay_outlined, make_paper
from zoo_synth.screen import set_on_screen
from zoo_synth.text import ALPHANUMERIC, VERBATIM, recase, refuse_shaped
from zoo_synth.typeset import SMALL, Pen, SetLine, choose_pen, in_cells, label_of, set_line

MAX_LENGTH = 500
NUMBER_ENTRY = re.compile(r"(\D+)(\d{6,}X?)")
#: The least and greatest type size, in pixels, that each degradation leaves of Latin text.
SIZES = {"none": (10, 44), "scanner": (9.5, 48), "fax": (7.5, 22), "thermal": (14, 44), "camera": (11, 44)}


class LinesConfig(PrintConfig):
    kind: Literal["mixed"] | KindName = "mixed"
    content: Literal["mixed", "running", "random", "numbers", "source", "unknown"] = "mixed"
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
        config, language = self.config, self.choose_language(dice)
        own_text = config.text or config.characters or config.length or config.content != "mixed"
        shares = {
            name: share for name, share in kind_shares(language).items() if not (own_text and KINDS[name].universal)
        }
        kind = KINDS[dice.weighted(shares) if config.kind == "mixed" else config.kind]
        content: str = config.content
        if content == "mixed":
            content = "running" if config.length else self.choose_content(kind.contents_in(language), dice)
        text = self._text(kind, content, language, dice)
        if config.text or config.characters or not any(map(is_square, text)):
            written = language_of(text)
            language = written if written.square or language.square else language
        image = self._draw(text, kind, content, language, dice, rng, cropped=True)
        return zoo.Sample(image, label_of(text), f"{language.code} {kind.name} {content}")

    def predict_batch(self, inputs: list[str]) -> list[Rendering]:
        renderings = []
        for given in inputs:
            text = " ".join(unicodedata.normalize("NFC", given).split())
            if not 0 < len(text) <= MAX_LENGTH:
                raise zoo.ZooError(f"A line has 1 to {MAX_LENGTH} characters, not {len(text)}.")
            refuse_shaped(text)
            seed = zlib.crc32(text.encode(errors="replace"))
            dice, rng = Dice(seed), np.random.default_rng(seed)
            kind = DOCUMENT if self.config.kind == "mixed" else KINDS[self.config.kind]
            image = self._draw(text, kind, "running", language_of(text), dice, rng, cropped=False)
            renderings.append(Rendering(image, text))
        return renderings

    def _text(self, kind: Kind, content: str, language: Language, dice: Dice) -> str:
        config = self.config
        longest = 9 if kind.name == "sign" else 30 if language.square else 58
        length = config.length or round(1 + (longest - 1) * dice.random() ** 1.7)
        if config.characters or (content == "random" and config.length):
            pool = config.characters or (ALPHANUMERIC if language is ENGLISH else language.letters)
            while len(text := " ".join("".join(dice.choices(pool, k=length)).split())) < length:
                pool = pool.replace(" ", "")  # Spaces at the ends or side by side cannot be seen.
            return text
        text = self.texts.line(content, language, length, dice)
        return text if language.square or config.text or content in VERBATIM else recase(text, kind, language, dice)

    def _runs(self, text: str, kind: Kind, content: str, language: Language, dice: Dice) -> list[tuple[str, Pen]]:
        """The text with its pens. Forms and prose change face or size in the middle of a line."""
        if content == "source":
            kind = replace(kind, styles={"mono": 6, "typewriter": 1, "office": 1})
        pen, document = choose_pen(self.fonts, kind, language, dice, text), kind.name == "document"
        if not language.spaced and min(text) > "\u3000" and len(text) > 1 and dice.chance(0.06):
            return [(text, replace(pen, vertical=True))]
        combed = 1 if content == "comb" else 0.25 if text.isdigit() else 0.015
        if document and len(text) > 2 and text.isalnum() and dice.chance(combed):
            return [(text, in_cells(pen, language.square, dice))]
        if document and (entry := NUMBER_ENTRY.fullmatch(text)) and dice.chance(0.3):
            return [(entry[1], pen), (entry[2], in_cells(pen, False, dice))]
        if kind.name == "sign" and language is ENGLISH and len(text) > 2 and text[0].isupper() and dice.chance(0.06):
            initial = choose_pen(self.fonts, kind, language, dice)
            return [(text[0], initial), (text[1:], replace(pen, size=SMALL))]
        if len(text) < 4 or content in (*VERBATIM, "unknown") or not dice.chance(0.16):
            return [(text, pen)]
        split = max(text.find(":"), text.find("：")) + 1 or (
            text.find(" ", 3) + 1 if language.spaced else dice.randrange(len(text))
        )
        other = choose_pen(self.fonts, HANDWRITING if dice.chance(0.15) else kind, language, dice, text)
        other.tracking, other.rise = min(pen.tracking, 2), dice.choice((0, 0, 0, dice.randint(-3, 9)))
        dice.choice((pen, other)).size = SMALL if dice.chance(0.25) else EM
        return [(text[:split], pen), (text[split:], other)]

    def _draw(
        self, text: str, kind: Kind, content: str, language: Language, dice: Dice, rng: Rng, cropped: bool
    ) -> Array:
        """`cropped` lines are as a detector cuts them from a page; the others stand alone, at full size."""
        config, sign = self.config, kind.name == "sign"
        # Accents, signs and strokes that degradation would erase would leave the label untrue.
        dense = not text.isascii() and (
            language is not ENGLISH or content in ("scripted", "pinyin", "random", "numbers")
        )
        degradation = dice.weighted(kind.degradations) if config.wear == "mixed" else config.wear
        if config.wear == "mixed" and degradation == "fax" and dense and language is not CHINESE and dice.chance(0.6):
            degradation = dice.choice(("none", "scanner"))
        background = dice.weighted(kind.backgrounds) if config.background == "mixed" else config.background
        distortion = dice.weighted(kind.distortions) if config.distortion == "mixed" else config.distortion
        varied = cropped and config.wear == "mixed"

        if cropped:
            runs = self._runs(text, kind, content, language, dice)
        else:
            runs = [(text, choose_pen(self.fonts, kind, language, dice, text))]
        shown = set_on_screen(text, runs[0][1], dice) if kind is SCREEN and varied else None
        line = shown or set_line(runs, self.fonts, dice)
        if varied:
            _mark(line, kind, content, degradation, dice)
        stretch = _stretch(kind, language, runs[0][1].latin.path.parent.name, dice) if cropped else 1
        ink = cut(line, distortion, stretch, sign, dice)
        if not (varied and kind.name in ("screen", "small-print", "subtitle")):
            ink = degrade_ink(ink, degradation, EM, dense, dice)
        if sign and varied and dice.chance(0.36):
            ink = _lettering(ink, dice)

        em: float = EM
        if varied and not shown:
            room = (5.5 if language.square else 4 if dense else 0) + (3 if stretch < 0.8 else 0)
            em = min(EM, dice.scale(*SIZES[degradation]) + room)
            if kind.name == "small-print":
                em = dice.uniform(8, 13) if language.square else dice.uniform(7.5, 11)
            elif kind.name == "subtitle":
                em = dice.uniform(24, EM)
            ink = resize(ink, max(2, round(ink.shape[1] * em / EM)), max(2, round(ink.shape[0] * em / EM)))
        plain = background in ("white", "grey", "gradient")
        dark = degradation == "fax" or dice.chance(0.6)
        strength = dice.uniform(0.85, 1) if dark else dice.uniform(0.3 if plain else 0.65, 0.9)
        paper = make_paper(background, ink.shape, em, self.photos, dice)
        if kind.name == "subtitle" and varied:
            image = lay_outlined(cv2.addWeighted(paper, dice.uniform(0.2, 1), paper, 0, 0), ink, dice)
        else:
            image = lay_ink(paper, ink, strength)
        if sign and varied and dice.chance(0.15):  # Raised or carved letters, lit from one side.
            lit = np.roll(ink, (dice.choice((-1, 1)) * math.ceil(em / 24), dice.randint(-1, 1)), (0, 1))
            image = cv2.addWeighted(image, 0.6, cv2.subtract(lit, ink), dice.uniform(0.15, 0.45), 0)
        image = capture(image, degradation, em, 220 * strength, dice)
        if config.background == "mixed" and cropped and dice.chance(0.45 if sign or kind is SCREEN else 0.04):
            image = 255 - image

        if config.height or config.width:
            height = config.height or image.shape[0]
            image = resize(image, config.width or max(1, round(image.shape[1] * height / image.shape[0])), height)
        return self.finish(image, [], dice, rng)[0]


def _mark(line: SetLine, kind: Kind, content: str, degradation: Degradation, dice: Dice) -> None:
    """What lies on and around the line."""
    if degradation == "thermal" and len(line.text) > 3 and line.text.isascii() and dice.chance(0.12):
        clip_print(line, dice)
    if content == "link" and dice.chance(0.8):
        underline(line, dice)
    elif kind.name in ("document", "receipt", "sign", "small-print") and "_" not in line.text:
        add_surroundings(line, dice)


def _stretch(kind: Kind, language: Language, style: str, dice: Dice) -> float:
    if kind is SCREEN:
        return 1
    if style == "condensed":
        return dice.scale(0.9, 1.35)
    if kind.name == "receipt" and not language.square:  # Tills print narrow, and in double width or height.
        return dice.scale(0.48, 1.1) if dice.chance(0.9) else dice.uniform(1.1, 1.9)
    if kind.name == "sign" and dice.chance(0.08):  # Seen from the side or from below.
        return dice.scale(0.45, 2.3)
    return dice.scale(0.9, 1.12) if dice.chance(0.5 if kind.name == "sign" else 0.8) else dice.scale(0.66, 1.5)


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
