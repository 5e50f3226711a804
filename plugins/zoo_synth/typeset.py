"""Sets a line of text as ink (255) on nothing (0), by pasting cached glyphs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from zoo.arrays import Array
from zoo_synth import marks
from zoo_synth.dice import Dice
from zoo_synth.fonts import EM, Face, FontLibrary, Glyph
from zoo_synth.text import has_chinese

HEIGHT = 2 * EM
BASELINE = 56
SMALL = 30
#: Latin styles for each kind of print, then Chinese ones.
STYLES = {
    "document": {
        "office": 44,
        "serif": 21,
        "sans": 12,
        "typewriter": 11,
        "mono": 4,
        "condensed": 4,
        "receipt": 2,
        "hand": 5,
        "display": 1,
    },
    "receipt": {"receipt": 24, "mono": 32, "condensed": 13, "office": 17, "sans": 9, "typewriter": 5},
    "sign": {
        "sans": 22,
        "office": 15,
        "serif": 13,
        "display": 28,
        "condensed": 12,
        "hand": 7,
        "script": 10,
        "blackletter": 4,
    },
    "handwriting": {"hand": 1},
}
CHINESE_STYLES = {"zh-song": 38, "zh-hei": 32, "zh-kai": 12, "zh-fangsong": 8, "zh-hand": 6, "zh-display": 4}
#: Shared with Latin, but full width in Chinese text.
WIDE_IN_CHINESE = frozenset("“”‘’—…·")
OVERHANGING, TUCKED = frozenset("TVWYPF"), frozenset("aceoru.,A")


@dataclass(slots=True)
class Pen:
    latin: Face
    #: None in a line with no Chinese.
    chinese: Face | None
    size: int = EM
    #: Pixels above the baseline.
    rise: int = 0
    #: Pixels added after each character.
    tracking: float = 0
    #: A multiple of the face's word space.
    spacing: float = 1
    #: Pixels that each character may stray, as from a typewriter or a hand.
    jitter: float = 0
    #: The width of a screen's pixel, if letters snap to whole ones, which makes their gaps uneven.
    pixel: float = 0
    #: Kerned, with ligatures.
    typographic: bool = False
    #: Pixels of space before ; : ! ? and after an opening quote, as in older books.
    old_punctuation: float = 0
    #: Capitals after a word's first are set smaller.
    small_caps: bool = False
    #: Characters lie on their side, as in a column that was turned to be read.
    vertical: bool = False
    #: The width of the cells, if each character is written in its own, as on forms.
    cell: int = 0
    #: Pixels that each character may stray from the middle of its cell.
    slip: float = 0


@dataclass(slots=True)
class SetLine:
    ink: Array
    text: str
    #: Left, top, right and bottom of the text: its ink, but never lower than a small letter.
    box: tuple[int, int, int, int]


def choose_pen(fonts: FontLibrary, kind: str, chinese: bool, dice: Dice) -> Pen:
    pen = Pen(fonts.pick(STYLES[kind], dice), fonts.pick(CHINESE_STYLES, dice) if chinese else None)
    if pen.chinese and dice.chance(0.45):
        pen.latin = pen.chinese
    elif kind == "document" and not chinese and dice.chance(0.07):  # English from a Chinese computer.
        pen.latin = fonts.pick(CHINESE_STYLES, dice)
    style = pen.latin.path.parent.name
    pen.tracking = dice.gauss(0.1, 0.8)
    if dice.chance(0.1):
        pen.tracking = dice.scale(2, 60 if chinese and dice.chance(0.3) else 24 if chinese else 11)
    elif not chinese and dice.chance(0.2 if kind == "sign" else 0.1):  # Letters that touch.
        pen.tracking = dice.uniform(-2.4, -0.8)
    pen.spacing = dice.uniform(0.72, 1.15) if dice.chance(0.72) else dice.uniform(1.15, 2.4)
    if style in ("typewriter", "hand") or dice.chance(0.04):
        pen.jitter = dice.uniform(0, 2.2 if style == "hand" else 1.3)
    elif kind == "document" and dice.chance(0.25):
        pen.pixel = EM / dice.uniform(13, 24)
    pen.typographic = style in ("office", "serif", "sans") and pen.tracking < 1.5 and dice.chance(0.6)
    if kind == "document" and not chinese and dice.chance(0.3 if style == "serif" else 0.12):
        pen.old_punctuation = dice.uniform(4, 15)
    pen.small_caps = kind != "receipt" and not chinese and dice.chance(0.12)
    return pen


def in_cells(pen: Pen, chinese: bool, dice: Dice) -> Pen:
    """The pen, writing each character in a box of its own. Entries typed onto a form stray from them."""
    cell = dice.randint(44 if chinese else 32, 64)
    if dice.chance(0.6):
        return replace(pen, cell=cell, typographic=False)
    return replace(pen, cell=cell, typographic=False, slip=dice.uniform(1, 5), rise=dice.randint(-10, 3))


def set_line(runs: Sequence[tuple[str, Pen]], fonts: FontLibrary, dice: Dice, max_width: float = np.inf) -> SetLine:
    """Set each run with its pen. What does not fit `max_width` is left out, from a word's start if possible."""
    placed: list[tuple[Array, int, int]] = []
    text = ""
    x = float(EM)
    last_break = (0, 0)
    for run, pen in runs:
        previous = text[-1:] or " "
        pieces = _pieces(run, pen)
        for place, piece in enumerate(pieces, 1):
            if piece == " ":
                last_break = len(placed), len(text)
                x += _word_space(pen, previous, "".join(pieces[place : place + 1]), dice)
            else:
                bitmap, left, top, advance = _glyph(piece, previous, pen, fonts, dice)
                if pen.typographic and previous in OVERHANGING and piece in TUCKED:
                    x -= 2.5
                elif pen.old_punctuation and (piece in ";:!?—" or previous in "“‘—") and not previous.isdigit():
                    x += pen.old_punctuation
                if pen.cell:
                    left, advance = round((pen.cell - bitmap.shape[1]) / 2 + dice.gauss(0, pen.slip)), pen.cell
                if x + advance - EM > max_width and placed:
                    keep, length = last_break if last_break[0] and not pen.chinese else (len(placed), len(text))
                    return _paste(placed[:keep], text[:length])
                y = BASELINE + top - pen.rise
                if pen.jitter:
                    left, y = (
                        left + round(dice.gauss(0, pen.jitter / 2)),
                        y + round(dice.gauss(0, pen.jitter / 1.5)),
                    )
                elif pen.pixel:
                    left = round(pen.pixel * round((x + left) / pen.pixel + dice.gauss(0, 0.15)) - x)
                placed.append((bitmap, max(0, round(x) + left), min(max(0, y), HEIGHT - len(bitmap))))
                if pen.cell:
                    placed.append((_cell(pen.cell), round(x), BASELINE - EM + 6 * (pen.cell < EM)))
                    x += advance
                else:
                    x += advance + (pen.tracking if piece > "\u2e7f" or not pen.chinese else min(pen.tracking, 2))
            text += piece
            previous = piece
    return _paste(placed, text)


def _pieces(run: str, pen: Pen) -> Sequence[str]:
    """The run's characters, with "fi" and "fl" kept together where they are set as one glyph."""
    if not (pen.typographic and "f" in run and pen.latin.glyph("ﬁ") and pen.latin.glyph("ﬂ")):
        return run
    return [{"ﬁ": "fi", "ﬂ": "fl"}.get(mark, mark) for mark in run.replace("fi", "ﬁ").replace("fl", "ﬂ")]


def _word_space(pen: Pen, previous: str, following: str, dice: Dice) -> float:
    space = pen.latin.glyph(" ")
    natural = max(space.advance if space else 0, 0.22 * EM)
    width = min(natural * pen.spacing, 0.8 * EM) + 1.6 * max(pen.tracking, 0)
    if previous in ".:?!" and dice.chance(0.3):
        width += natural
    elif dice.chance(0.03):
        width += dice.uniform(0, 0.4 * EM)
    # Beside an ideograph, a narrower gap is the typesetter's and no space.
    return max(width, 0.35 * EM) if has_chinese(previous + following) else width


def _glyph(piece: str, previous: str, pen: Pen, fonts: FontLibrary, dice: Dice) -> Glyph:
    character = piece if len(piece) == 1 else "ﬁ" if piece == "fi" else "ﬂ"
    wide = pen.chinese and len(piece) == 1 and (piece > "\u2100" or piece in WIDE_IN_CHINESE)
    face = pen.chinese if pen.chinese and wide else pen.latin
    size = SMALL if pen.small_caps and piece.isupper() and previous.isupper() else pen.size
    if piece in "□☑" and dice.chance(0.7):
        return Glyph(*marks.check_box(piece == "☑", dice))
    glyph = face.glyph(character, size) or fonts.substitute(character, size, dice)
    if pen.vertical:
        bitmap = np.rot90(glyph.bitmap)
        aside = dice.randint(-12, 12) if piece in "，。、" else 0  # They keep to a corner of their square.
        return Glyph(bitmap, (EM - bitmap.shape[1]) // 2, aside - 15 - len(bitmap) // 2, EM)
    if wide and piece in "，。、：；（）《》“”" and dice.chance(0.25):  # Justified Chinese squeezes its punctuation.
        return Glyph(glyph.bitmap, 4, glyph.top, glyph.bitmap.shape[1] + 10)
    return glyph


@cache
def _cell(width: int) -> Array:
    """Its look follows from its width, so that a row of cells matches."""
    side = width - 1 - 6 * (width % 3 == 0)
    cell = np.zeros((EM + 9, width + 1), np.uint8)
    marks.frame(cell, 0, 0, side, side if width < EM + 4 else EM + 7, (0.5, 1, 2)[width // 3 % 3])
    return cell


def _paste(placed: list[tuple[Array, int, int]], text: str) -> SetLine:
    ink = np.zeros((HEIGHT, max((x + bitmap.shape[1] for bitmap, x, _ in placed), default=0) + EM), np.uint8)
    for bitmap, x, y in placed:
        place = ink[y : y + bitmap.shape[0], x : x + bitmap.shape[1]]
        np.maximum(place, bitmap, out=place)
    left, top, width, height = cv2.boundingRect(ink)
    missing = max(0, EM // 2 - height)
    if missing > EM // 5:  # A dash or 一: the box that a letter would have.
        missing, slack = 3 * EM // 4 - height, max(0, EM // 2 - width) // 2
        left, width = left - slack, width + 2 * slack
    return SetLine(ink, text.strip(), (left, top - missing // 2, left + width, top + height + (missing + 1) // 2))
