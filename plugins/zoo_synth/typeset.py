"""Sets a line of text as ink (255) on nothing (0), by pasting cached glyphs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from zoo.arrays import Array
from zoo_synth import marks
from zoo_synth.alphabet import HANGUL, SUBSCRIPTS, SUPERSCRIPTS, UNKNOWN
from zoo_synth.dice import Dice
from zoo_synth.fonts import Face, FontLibrary
from zoo_synth.glyphs import EM, Glyph
from zoo_synth.kinds import Kind
from zoo_synth.languages import ENGLISH, Language
from zoo_synth.text import LEADER

HEIGHT = 2 * EM
BASELINE = 56
SMALL = 30
#: The styles of each language's square characters.
SQUARE_STYLES: dict[str, dict[str, float]] = {
    "zh": {"zh-song": 38, "zh-hei": 32, "zh-kai": 12, "zh-fangsong": 8, "zh-hand": 6, "zh-display": 4},
    "zh-hant": {"hant-song": 42, "hant-hei": 42, "hant-kai": 16},
    "ja": {"ja-gothic": 50, "ja-mincho": 38, "ja-display": 12},
    "ko": {"ko-gothic": 46, "ko-myeongjo": 38, "ko-display": 16},
}
#: In a column these are turned with it, so that they look as they do in a row.
TURNED = frozenset("ー—…～（）《》〈〉「」『』【】〔〕")
#: The full-size character of each superscript and subscript, and how far it is raised.
SCRIPTED = {small: (full, 14) for small, full in zip(SUPERSCRIPTS, "0123456789+−n", strict=True)} | {
    small: (full, -7) for small, full in zip(SUBSCRIPTS, "0123456789", strict=True)
}
#: Shared with Latin, but full width in Chinese text.
WIDE_IN_CHINESE = frozenset("“”‘’—…·")
OVERHANGING, TUCKED = frozenset("TVWYPF"), frozenset("aceoru.,A")


@dataclass(slots=True)
class Pen:
    latin: Face
    #: For ideographs, kana and Hangul. None in a line without them.
    square: Face | None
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
    #: The size of superscripts and subscripts, as a share of the full one.
    script_size: float = 0.65
    #: The script and the font that U+FFFD is drawn in.
    unknown: tuple[str, Path] | None = None


@dataclass(slots=True)
class SetLine:
    ink: Array
    text: str
    #: Left, top, right and bottom of the text: its ink, but never lower than a small letter.
    box: tuple[int, int, int, int]


def choose_pen(fonts: FontLibrary, kind: Kind, language: Language, dice: Dice, text: str = "") -> Pen:
    """A pen whose face has the letters of `text`."""
    square, document = language.square, kind.name == "document"
    letters = set() if square else {letter for letter in text if letter > "\x7f" and letter.isalpha()}
    pen = Pen(
        fonts.pick(kind.styles, dice, letters), fonts.pick(SQUARE_STYLES[language.code], dice) if square else None
    )
    if pen.square and dice.chance(0.45):
        pen.latin = pen.square
    elif document and language is ENGLISH and not letters and dice.chance(0.07):  # English from a Chinese computer.
        pen.latin = fonts.pick(SQUARE_STYLES["zh"], dice)
    style = pen.latin.path.parent.name
    pen.tracking = dice.gauss(0.1, 0.8)
    if dice.chance(0.1):
        pen.tracking = dice.scale(2, (60 if dice.chance(0.3) else 24) if not language.spaced else 11)
    elif not square and not kind.universal and dice.chance(0.2 if kind.name == "sign" else 0.1):  # Letters that touch.
        pen.tracking = dice.uniform(-2.4, -0.8)
    pen.spacing = dice.uniform(0.72, 1.15) if dice.chance(0.72) else dice.uniform(1.15, 2.4)
    if style in ("typewriter", "hand") or dice.chance(0.04):
        pen.jitter = dice.uniform(0, 2.2 if style == "hand" else 1.3)
    elif document and dice.chance(0.25):
        pen.pixel = EM / dice.uniform(13, 24)
    pen.typographic = style in ("office", "serif", "sans") and pen.tracking < 1.5 and dice.chance(0.6)
    if document and not square and dice.chance(0.3 if style == "serif" else 0.12):
        pen.old_punctuation = dice.uniform(4, 15)
    # Most small Cyrillic letters are small capitals already.
    pen.small_caps = kind.name in ("document", "sign") and language is ENGLISH and dice.chance(0.12)
    pen.script_size = dice.uniform(0.58, 0.8)
    if UNKNOWN in text:
        pen.unknown = fonts.unknown.choose(dice)
    return pen


def in_cells(pen: Pen, square: bool, dice: Dice) -> Pen:
    """The pen, writing each character in a box of its own. Entries typed onto a form stray from them."""
    cell = dice.randint(44 if square else 32, 64)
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
                    keep, length = last_break if last_break[0] and not pen.square else (len(placed), len(text))
                    return paste(placed[:keep], text[:length])
                y = BASELINE + top - pen.rise
                if pen.jitter:
                    left += round(dice.gauss(0, pen.jitter / 2))
                    y += round(dice.gauss(0, pen.jitter / 1.5))
                elif pen.pixel:
                    left = round(pen.pixel * round((x + left) / pen.pixel + dice.gauss(0, 0.15)) - x)
                placed.append((bitmap, max(0, round(x) + left), min(max(0, y), HEIGHT - len(bitmap))))
                if pen.cell:
                    placed.append((_cell(pen.cell), round(x), BASELINE - EM + 6 * (pen.cell < EM)))
                    x += advance
                else:
                    x += advance + (pen.tracking if piece > "\u2e7f" or not pen.square else min(pen.tracking, 2))
            text += piece
            previous = piece
    return paste(placed, text)


def label_of(text: str) -> str:
    return text.strip().replace(LEADER, "...")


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
    beside_wide = any("\u2e7f" < side < HANGUL[0] or "\uff00" < side < UNKNOWN for side in (previous, following))
    return max(width, 0.35 * EM) if beside_wide else width


def _glyph(piece: str, previous: str, pen: Pen, fonts: FontLibrary, dice: Dice) -> Glyph:
    if piece == UNKNOWN:
        return fonts.unknown.word(*(pen.unknown or fonts.unknown.choose(dice)), dice)
    if piece == LEADER:
        dot = _glyph(dice.choice("....·"), previous, pen, fonts, dice)
        cell = np.pad(dot.bitmap, ((0, 0), (0, max(3, round(dot.advance * dice.scale(1, 2.5)) - dot.bitmap.shape[1]))))
        row = np.tile(cell, (1, dice.randint(5, 30)))
        return Glyph(row, 0, dot.top, row.shape[1])
    if piece in SCRIPTED and (pen.script_size > 0.63 or piece not in pen.latin.characters):  # As word processors do.
        full, rise = SCRIPTED[piece]
        return _glyph(full, previous, pen, fonts, dice).scaled(pen.script_size, rise)
    character = piece if len(piece) == 1 else "ﬁ" if piece == "fi" else "ﬂ"
    wide = pen.square and len(piece) == 1 and (piece > "\u2100" or piece in WIDE_IN_CHINESE)
    face = pen.square if pen.square and wide else pen.latin
    size = SMALL if pen.small_caps and piece.isupper() and previous.isupper() else pen.size
    if piece in "□☑" and dice.chance(0.7):
        return Glyph(*marks.check_box(piece == "☑", dice))
    glyph = face.glyph(character, size) or fonts.substitute(character, size, dice)
    if pen.vertical and piece not in TURNED:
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


def paste(placed: list[tuple[Array, int, int]], text: str) -> SetLine:
    ink = np.zeros((HEIGHT, max((x + bitmap.shape[1] for bitmap, x, _ in placed), default=0) + EM), np.uint8)
    for bitmap, x, y in placed:
        place = ink[y : y + bitmap.shape[0], x : x + bitmap.shape[1]]
        np.maximum(place, bitmap, out=place)
    left, top, width, height = cv2.boundingRect(ink)
    missing = max(0, EM // 2 - height)
    if missing > EM // 5:  # A dash or 一: the box that a letter would have.
        missing, slack = 3 * EM // 4 - height, max(0, EM // 2 - width) // 2
        left, width = left - slack, width + 2 * slack
    return SetLine(ink, label_of(text), (left, top - missing // 2, left + width, top + height + (missing + 1) // 2))
