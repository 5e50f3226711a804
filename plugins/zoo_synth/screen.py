"""Lines as screens show them: hinted by FreeType at their true size in pixels, as toolkits and browsers do."""

import cv2
import numpy as np
from PIL import ImageFont

from zoo_synth.dice import Dice
from zoo_synth.glyphs import EM, draw_glyph
from zoo_synth.typeset import BASELINE, Pen, SetLine, paste


def set_on_screen(text: str, pen: Pen, dice: Dice) -> SetLine | None:
    """The line, enlarged to `EM`. None if no one face has all its characters."""
    face = pen.square or pen.latin
    size = round(dice.scale(13 if pen.square else 11, 24))
    if not (face.characters.issuperset(text) and (small := draw_glyph(text, ImageFont.truetype(face.path, size)))):
        return None
    gamma = dice.scale(0.65, 1.4)  # Each system darkens its edges differently.
    bitmap = (255 * (np.pad(small.bitmap, 1) / 255) ** gamma).astype(np.uint8)
    zoom = EM / size
    bitmap = cv2.resize(bitmap, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)[: 2 * EM]
    return paste([(bitmap, EM, min(max(0, BASELINE + round((small.top - 1) * zoom)), 2 * EM - len(bitmap)))], text)
