"""Glyphs as bitmaps of ink (255) on nothing (0)."""

from pathlib import Path
from typing import NamedTuple

import freetype
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from zoo.arrays import Array
from zoo.geometry import resize

#: The type size, in pixels, at which lines are set before they are scaled.
EM = 40


class Glyph(NamedTuple):
    bitmap: Array
    #: From the pen's place on the baseline to the bitmap's corner.
    left: int
    top: int
    advance: int

    def scaled(self, factor: float, rise: int = 0) -> "Glyph":
        height, width = (max(1, round(side * factor)) for side in self.bitmap.shape)
        left, top, advance = (round(length * factor) for length in self[1:])
        return Glyph(resize(self.bitmap, width, height), left, top - rise, advance)


def draw_glyph(text: str, font: ImageFont.FreeTypeFont) -> Glyph | None:
    """A character or a word. None if it should have ink and has none."""
    size, advance = round(font.size), round(font.getlength(text))
    sheet = Image.new("L", (max(3 * size, advance + size), 2 * size))
    origin = size // 2, 3 * size // 2
    ImageDraw.Draw(sheet).text(origin, text, 255, font, anchor="ls")
    box = sheet.getbbox()
    if box is None and not text.isspace():
        return None
    box = box or (*origin, origin[0] + 1, origin[1] + 1)
    return Glyph(np.asarray(sheet.crop(box)), box[0] - origin[0], box[1] - origin[1], advance)


def cmap(path: Path) -> dict[str, str]:
    """The name of each character's glyph, if the font names them."""
    with path.open("rb") as file:  # FreeType would open only ASCII paths on Windows.
        face = freetype.Face(file)
    name = face.get_glyph_name if face.has_glyph_names else lambda _: b""
    return {chr(code): name(glyph).decode("latin-1") for code, glyph in face.get_chars() if glyph}
