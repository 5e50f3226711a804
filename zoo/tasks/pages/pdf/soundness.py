"""Which characters a PDF fails to name, and which it may name wrongly."""

import math
from collections import Counter
from contextlib import suppress
from functools import cache

import numpy as np

from zoo.arrays import Array
from zoo.results import UNREAD
from zoo.tasks.pages.pdf.characters import Characters

#: No unknown glyph of a font is a mere sign once it has more than this many inside words.
GARBAGE_FONT = 8
#: Fewer characters in a font say nothing of their kind.
SAMPLE = 20
#: The share of vowels among Latin letters: the usual one, and the least in any language.
VOWELS, FEWEST_VOWELS = 0.37, 0.23
#: Each code page with the last first byte of its commonest ideographs.
COMMON_IDEOGRAPHS = {"gb2312": 0xD7, "big5": 0xC6, "shift_jis": 0x98}


def odd(found: Characters) -> Array:
    """The characters of fonts whose text is like no language, as a wrong Unicode map makes it. OCR can tell."""
    mask = np.zeros(len(found), bool)
    for font in np.flatnonzero(np.bincount(found.fonts) >= SAMPLE):
        members = found.fonts == font
        codes, counts = np.unique(found.codes[members], return_counts=True)
        kinds: Counter[str] = Counter()
        for code, count in zip(codes.tolist(), counts.tolist(), strict=True):
            kinds[_kind(code)] += count
        letters = kinds["vowel"] + kinds["consonant"]
        # Code, and the lone letters of formulae, are odd by right.
        in_words = (
            not found.monospace[members][0]
            and (members[1:] & members[:-1] & (found.spaces[1:] == 0)).sum() > 0.6 * counts.sum()
        )
        few = min(FEWEST_VOWELS, VOWELS - math.sqrt(0.9 / max(letters, 1))) * letters
        signs = kinds["sign"] > 0.4 * counts.sum() and sum(_kind(code) == "sign" for code in codes.tolist()) >= 8
        mask[members] = (
            (in_words and (signs or (letters >= SAMPLE and kinds["vowel"] + kinds["accented"] < few)))
            or kinds["accented"] > max(letters, SAMPLE / 2)
            or kinds["rare"] > max(0.5 * kinds["common"], SAMPLE / 2)
        )
    return mask


@cache
def _kind(code: int) -> str:
    character = chr(code)
    if character.isascii():
        if character.isalpha():
            return "vowel" if character in "aeiouyAEIOUY" else "consonant"
        return "other" if character in "0123456789.,-" else "sign"
    if 0x3400 <= code < 0xA000:
        for encoding, last in COMMON_IDEOGRAPHS.items():
            with suppress(UnicodeEncodeError):
                if character.encode(encoding)[0] <= last:
                    return "common"
        return "rare"
    return "accented" if code < 0x250 and character.isalpha() else "other"


def unmapped_text(found: Characters) -> Array:
    """Characters whose lines are better read by OCR. A lone unknown sign, which OCR would not know either, is not.

    Such signs become U+FFFD, or bullets where they do nothing but open lines.
    """
    unmapped, codes = found.unmapped, found.codes
    if not unmapped.any():
        return unmapped
    letters = unmapped | np.array([chr(code).isalnum() for code in np.where(unmapped, 0, codes).tolist()])
    touching = (found.spaces[1:] == 0) & (found.fonts[1:] == found.fonts[:-1]) & letters[1:] & letters[:-1]
    touching &= codes[1:] != codes[:-1]
    garbage: Array = unmapped & (np.append(touching, False) | np.append(False, touching))
    garbage |= unmapped & (np.bincount(found.fonts, garbage)[found.fonts] > GARBAGE_FONT)
    drops = np.abs(np.diff(found.origins[:, 1], prepend=-np.inf, append=np.inf)) > 0.6 * np.append(found.sizes, 0)
    opens_line = drops[:-1] & ~drops[1:]
    signs = np.flatnonzero(unmapped)
    _, glyphs, counts = np.unique(found.fonts[signs] << 32 | codes[signs], return_inverse=True, return_counts=True)
    is_bullet = (np.bincount(glyphs, opens_line[signs]) == counts) & (counts > 1)
    codes[signs] = np.where(is_bullet[glyphs], ord("•"), ord(UNREAD))
    return garbage
