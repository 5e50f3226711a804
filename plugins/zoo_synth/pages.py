"""`synth-pages`: labelled pages, with a polygon for each line."""

import unicodedata
import zlib
from typing import Literal

import cv2
import numpy as np
from pydantic import Field

import zoo
from zoo import PageLabel, Region
from zoo.arrays import Array, Rng
from zoo.augment import warp
from zoo.geometry import transform
from zoo.results import Rendering
from zoo_synth import marks
from zoo_synth.base import PrintConfig, PrintGenerator
from zoo_synth.degradation import Degradation, capture, degrade_ink, smooth_field
from zoo_synth.dice import Dice
from zoo_synth.kinds import DOCUMENT, RECEIPT
from zoo_synth.languages import language_of
from zoo_synth.layouts import LAYOUTS
from zoo_synth.paper import Background, lay_ink, make_paper, make_scene
from zoo_synth.scenes import photograph
from zoo_synth.sheet import Sheet, Strip
from zoo_synth.text import refuse_shaped

LAYOUT_SHARES = {"prose": 15, "columns": 14, "form": 28, "table": 13, "receipt": 20, "screenshot": 10, "scene": 14}
BACKGROUNDS: dict[Background, float] = {"white": 58, "grey": 14, "gradient": 12, "speckle": 7, "grid": 2, "photo": 7}
DEGRADATIONS: dict[Degradation, float] = {"none": 18, "scanner": 42, "fax": 28, "camera": 12}
LAYOUT_DEGRADATIONS: dict[str, Degradation] = {"screenshot": "none", "receipt": "thermal"}


class PagesConfig(PrintConfig):
    layout: Literal["mixed", "prose", "columns", "form", "table", "receipt", "screenshot", "scene"] = "mixed"
    width: int = Field(768, ge=128, le=4096)
    height: int = Field(896, ge=128, le=8192)
    #: The body text's size in pixels; by default it varies from page to page.
    text_size: float | None = Field(None, ge=6, le=200)
    #: The most degrees that a page is tilted. Most are tilted far less.
    tilt: float = Field(8, ge=0, le=45)


class SynthPages(PrintGenerator[PagesConfig]):
    config_class = PagesConfig
    feeds = ("detection", "ocr")
    reference = "ocr"

    def draw_sample(self, rng: Rng) -> zoo.Sample:
        config, dice = self.config, Dice(int(rng.bit_generator.random_raw()))
        layout = dice.weighted(LAYOUT_SHARES) if config.layout == "mixed" else config.layout
        language = self.choose_language(dice)
        kind = RECEIPT if layout == "receipt" else DOCUMENT
        sheet = Sheet((config.width, config.height), kind, language, self.fonts, self.texts, dice)
        if layout == "scene":
            image, regions = photograph(sheet, self.photos, config.text_size)
            image = capture(image, "camera" if config.wear == "mixed" else config.wear, dice.scale(15, 35), 150, dice)
            return self._labelled(image, regions, 20, dice, rng)
        smallest = 14 if layout == "receipt" else 10.5 if language.square else 8.5
        em = config.text_size or dice.scale(smallest, 36 if dice.chance(0.35) or layout == "receipt" else 20)
        _compose(sheet, layout, em)
        if config.wear == "mixed" and layout != "screenshot":
            _add_clutter(sheet, em)
        return self._print(sheet, layout, em, rng)

    def predict_batch(self, inputs: list[str]) -> list[Rendering]:
        return [self._render(text) for text in inputs]

    def _render(self, text: str) -> Rendering:
        """The text, wrapped onto one page."""
        refuse_shaped(text)
        config, seed = self.config, zlib.crc32(text.encode(errors="replace"))
        sheet = Sheet((config.width, config.height), DOCUMENT, language_of(text), self.fonts, self.texts, Dice(seed))
        body = sheet.new_type(config.text_size or 24)
        baseline = 3 * body.em
        for paragraph in unicodedata.normalize("NFC", text).splitlines():
            rest = " ".join(paragraph.split())
            while rest:
                written = len(sheet.regions)
                sheet.write(rest[:500], body, 2 * body.em, config.width - 2 * body.em, baseline)
                if len(sheet.regions) == written:
                    raise zoo.ZooError("The text does not fit the page. Raise `height` or lower `text_size`.")
                rest = rest[len(sheet.regions[-1].text) :].lstrip()
                baseline += 1.5 * body.em
        page = self._print(sheet, "prose", body.em, np.random.default_rng(seed))
        return Rendering(page.input, page.target.text)

    def _print(self, sheet: Sheet, layout: str, em: float, rng: Rng) -> zoo.Sample:
        config, dice = self.config, sheet.dice
        usual = LAYOUT_DEGRADATIONS.get(layout) or dice.weighted(DEGRADATIONS)
        degradation = usual if config.wear == "mixed" else config.wear
        background = dice.weighted(BACKGROUNDS) if config.background == "mixed" else config.background
        strength = (
            dice.uniform(0.85, 1) if dice.chance(0.65) else dice.uniform(0.35 if background == "white" else 0.6, 0.9)
        )

        paper = lay_ink(make_paper(background, sheet.ink.shape, em, self.photos, dice), sheet.shading, 1)
        if config.wear == "mixed" and degradation != "none" and dice.chance(0.1):  # The other side shows through.
            paper = lay_ink(paper, cv2.blur(cv2.flip(sheet.ink, 1), (3, 3)), dice.uniform(0.04, 0.14) * strength)
        image = lay_ink(paper, _degraded_ink(sheet, degradation, em), strength)
        for area in sheet.reversed:
            image[area] = 255 - (image[area] * dice.uniform(0.6, 1)).astype(np.uint8)

        if degradation != "none" and config.tilt and dice.chance(0.7):
            angle = dice.uniform(-1, 1) * config.tilt * (1 if dice.chance(0.15) else 0.15)
            matrix = cv2.getRotationMatrix2D((sheet.width / 2, sheet.height / 2), angle, 1)
            # Shrunk just enough that no line leaves the page under its label.
            corners = transform(_corners(sheet), matrix) / (sheet.width, sheet.height)
            zoom = min(1, 0.5 / np.abs(corners - 0.5).max())
            matrix = cv2.getRotationMatrix2D((sheet.width / 2, sheet.height / 2), angle, zoom)
            image = warp(image, matrix, (sheet.width, sheet.height))
            for region in sheet.regions:
                region.polygon = transform(region.polygon, matrix)
        image = capture(image, degradation, em, 220 * strength, dice)
        if config.background == "mixed" and dice.chance(0.3 if layout == "screenshot" else 0.03):
            image = 255 - image
        return self._labelled(image, sheet.regions, em, dice, rng)

    def _labelled(self, image: Array, regions: list[Region], em: float, dice: Dice, rng: Rng) -> zoo.Sample:
        image, polygons = self.finish(image, [region.polygon for region in regions], dice, rng)
        limits = image.shape[1] + em, image.shape[0] + em
        for region, polygon in zip(regions, polygons, strict=True):  # Augmentation may push a line off the page.
            region.polygon, region.ignore = polygon, bool(((polygon < -em) | (polygon > limits)).any())
        return zoo.Sample(image, PageLabel("\n".join(region.text for region in regions), regions))


def _corners(sheet: Sheet) -> Array:
    return np.array([region.polygon for region in sheet.regions] or [np.zeros((1, 2))]).reshape(-1, 2)


def _degraded_ink(sheet: Sheet, degradation: Degradation, em: float) -> Array:
    degraded = degrade_ink(sheet.ink, degradation, em, sheet.language.square, sheet.dice)
    for region in sheet.regions:  # Degradation that suits the page can erase a lone dash and leave its label untrue.
        area = sheet.area(*region.polygon.min(axis=0), *region.polygon.max(axis=0))
        if cv2.mean(degraded[area])[0] < 0.3 * cv2.mean(sheet.ink[area])[0]:
            degraded[area] = sheet.ink[area]
    return degraded


def _compose(sheet: Sheet, layout: str, em: float) -> None:
    """Fill the page column by column, so that the lines come in reading order."""
    dice = sheet.dice
    margin = sheet.width * dice.uniform(0.01, 0.12)
    if layout == "receipt":
        margin = max(margin, (sheet.width - em * dice.uniform(18, 30)) / 2)
    top = sheet.height * dice.uniform(0, 0.08)
    bottom = sheet.height * (dice.uniform(0.93, 1) if dice.chance(0.85) else dice.random())
    count = 1
    if layout == "columns" or (layout in ("form", "screenshot") and dice.chance(0.25)):
        count = max(1, min(dice.randint(2, 4), int(sheet.width / em / 13)))
    gutter = em * dice.scale(1.2, 3.5)
    pitch = (sheet.width - 2 * margin + gutter) / count
    body, gap = sheet.new_type(em), dice.scale(0.3, 1 if layout == "receipt" else 3)
    for column in range(count):
        left, y = margin + column * pitch, top
        if column and dice.chance(0.25):
            marks.rule(sheet.ink, (left - gutter / 2, top), (left - gutter / 2, bottom), 1)
        while y < bottom - em:
            type_ = sheet.new_type(max(7.5, em * dice.uniform(0.75, 1.25))) if dice.chance(0.35) else body
            y = dice.weighted(LAYOUTS[layout])(sheet, Strip(left, left + pitch - gutter, y, bottom), type_)
            y += em * gap * dice.uniform(0.2, 1.5)
    if margin > 2 * em and dice.chance(0.3):  # A filing number or a running title up the side.
        start = sheet.height * dice.uniform(0.1, 0.8)
        type_ = sheet.new_type(min(margin / 1.9, em * dice.uniform(1, 2)))
        sheet.write_column(
            sheet.phrase(dice.choice(("code", "form"))), type_, sheet.width - 0.95 * margin, start, sheet.height
        )


def _add_clutter(sheet: Sheet, em: float) -> None:
    """Seals, pen marks, punched holes, dirt, and what lies beyond the paper's edge."""
    dice, ink = sheet.dice, sheet.ink

    def anywhere() -> tuple[int, int]:
        return dice.randrange(sheet.width), dice.randrange(sheet.height)

    if dice.chance(0.2):
        marks.seal(sheet.shading, anywhere(), em * dice.uniform(3, 6), dice)
    for _ in range(dice.choice((0, 0, 0, 1, 2, 3))):
        marks.scribble(ink, anywhere(), em * dice.scale(1, 10), em * dice.scale(1, 5), dice.uniform(0.6, em / 8), dice)
    for _ in range(dice.choice((0, 0, 5, 20, 120))):
        cv2.ellipse(ink, anywhere(), (dice.randint(0, 2), dice.randint(0, 2)), dice.uniform(0, 180), 0, 360, (255,), -1)
    if dice.chance(0.12):  # A fold or a scratch, through whatever is there.
        x = dice.randrange(sheet.width)
        marks.rule(ink, (x, 0), (x, sheet.height), dice.uniform(0.4, 1.5))
    if dice.chance(0.15):  # A dirty streak.
        x = dice.randrange(sheet.width)
        streak = ink[:, x : x + dice.randint(1, 40)]
        streak[smooth_field(streak.shape, dice.uniform(1, 3), dice) > dice.uniform(165, 195)] = 255

    free = int(_corners(sheet)[:, 0].min()) - 2
    if free > 8 and dice.chance(0.15):
        for _ in range(3):
            cv2.circle(ink, (free // 2, dice.randrange(sheet.height)), dice.randint(3, min(free // 2, 20)), (255,), -1)
    if free > 8 and dice.chance(0.25):
        edge = sheet.shading[:, : dice.randint(3, free)]
        edge[:] = make_scene(edge.shape, em, dice) if dice.chance(0.5) else dice.randint(60, 255)
    elif free > 8 and dice.chance(0.15):
        marks.frame(ink, free / 2, 1, sheet.width - free / 2, sheet.height - 4, dice.uniform(1, 3))
