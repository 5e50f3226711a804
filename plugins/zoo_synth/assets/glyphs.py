"""Find the characters that a font claims but does not truly draw, which would make labels lie."""

import unicodedata
from collections import Counter
from statistics import correlation, median

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.ttLib import TTFont

from ..alphabet import is_square, script_of

Outline = tuple[tuple[float, float], ...]

# I, l, 1 and | may honestly share one outline; more of one script than that share only a placeholder.
_MOST_TWINS = 4


def false_characters(font: TTFont, caps: bool = False) -> set[str]:
    """Those drawn as nothing, as a placeholder, without their accent, or as a capital when lower case."""
    glyphs = font.getGlyphSet()

    # Outlines, not bitmaps: FreeType's auto-hinter renders one outline differently in each script.
    def trace(name: str) -> Outline:
        pen = DecomposingRecordingPen(glyphs)
        glyphs[name].draw(pen)
        return tuple(point for _, points in pen.value for point in points if point)

    outlines = {chr(code): trace(name) for code, name in font.getBestCmap().items() if chr(code) != " "}
    uses = Counter((outline, _alphabet(character)) for character, outline in outlines.items())
    placeholder = trace(font.getGlyphName(0))
    caps = caps or _lacks_ascenders(outlines)
    return {
        character
        for character, outline in outlines.items()
        if len(set(outline)) < 3
        or outline == placeholder
        or uses[outline, _alphabet(character)] > (1 if is_square(character) else _MOST_TWINS)
        or any(outline == outlines.get(other) for other in _stand_ins(character))
        or (caps and character.islower())
        or (character == "\\" and not _slopes_down(outline))
    }


def _alphabet(character: str) -> str:
    return script if (script := script_of(character)) in ("CYRILLIC", "GREEK") else ""


def _stand_ins(character: str) -> set[str]:
    """Fonts often fill a gap with the unaccented letter or the capital."""
    return {unicodedata.normalize("NFD", character)[0], character.upper()} - {character}


def _slopes_down(outline: Outline) -> bool:
    """Japanese and Korean fonts may draw the backslash as a yen or won sign."""
    return correlation([x for x, _ in outline], [y for _, y in outline]) < -0.5


def _lacks_ascenders(outlines: dict[str, Outline]) -> bool:
    """In capitals and small capitals, b, d, h and k are no taller than n, u, x and z."""
    tall, short = (
        median(max((y for _, y in outlines.get(letter, ())), default=0) for letter in letters)
        for letters in ("bdhk", "nuxz")
    )
    return tall < 1.08 * short
