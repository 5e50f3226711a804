"""Letters that Latin, Cyrillic and Greek draw alike. Pixels cannot tell them apart, so their neighbours do."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence

LATIN, CYRILLIC, GREEK = range(3)
#: One shape in each script; a space where a script has no such letter.
ROWS = (
    "AАΑ", "BВΒ", "CС ", "EЕΕ", "HНΗ", "IІΙ", "JЈ ", "KКΚ", "MМΜ", "N Ν", "OОΟ", "PРΡ", "SЅ ", "TТΤ", "XХΧ", "YҮΥ",
    "Z Ζ", "ËЁ ", "ÏЇΪ", "ƏӘ ", " ГΓ", " ПΠ", " ФΦ", "aа ", "cс ", "eе ", "hһ ", "iі ", "jј ", "oоο", "pр ", "sѕ ",
    "xх ", "yу ", "ëё ", "ïї ", "əә ", "ó ό", " кκ", " фφ",
)  # fmt: skip
#: For each look-alike, the first of its row.
FOLDED = {letter: row.strip()[0] for row in ROWS for letter in row.replace(" ", "")}
#: For each script, a translation of all the look-alikes that it has.
INTO = [
    {ord(letter): row[script] for row in ROWS for letter in row if " " not in (letter, row[script])}
    for script in range(3)
]
#: Only Ukrainian, Serbian, Macedonian and Kazakh write these in Cyrillic, so they are likelier Latin.
SELDOM_CYRILLIC = frozenset("IJSYhijsÏïƏə")
#: Katakana that are drawn as ideographs are. They are those on a page with no other kana.
AS_IDEOGRAPHS = str.maketrans("ニカエロタトハー", "二力工口夕卜八一")
FOLDED |= {kana: kana.translate(AS_IDEOGRAPHS) for kana in "ニカエロタトハ"}
#: A page is in the script that has most letters of its own there, if it has this many.
PAGE_EVIDENCE = 5
#: A word that mixes scripts gives way to a spelling in one that is at least this likely beside it.
UNMIXED = 1e-3

_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ə\u0386-\u04ff\u1e80-\u1ef9]+")
_KANA = re.compile("[ぁ-ヶ]")
_NOT_LATIN = re.compile("[\u0386-\u04ff]")


def script_of(letter: str) -> int:
    return GREEK if "\u0386" <= letter < "\u0400" else CYRILLIC if "\u0400" <= letter <= "\u04ff" else LATIN


def one_script_a_word(line: str) -> str:
    """The line with each word's look-alikes in one script. Its length stays."""
    if not _NOT_LATIN.search(line):
        return line
    in_line = _evidence(line)
    # Lone Greek letters among Latin ones are the signs of a formula or a unit, as in ΔT and kΩ.
    signs = not any(
        len(word) > 2 and _evidence(word)[GREEK] and _can_write(word, GREEK) for word in _WORD.findall(line)
    )

    def settle(match: re.Match[str]) -> str:
        word = match[0]
        own, as_read = _evidence(word), Counter(map(script_of, word))
        if signs and own[GREEK] and as_read[LATIN]:
            return word

        def support(script: int) -> tuple[int, bool, int]:
            # A line in Cyrillic or Greek may quote Latin, but a Latin line seldom quotes their look-alikes.
            plausible = bool(in_line) if script == LATIN else in_line[script] > 0 and not (script == GREEK and signs)
            return own[script], plausible, as_read[script]

        possible = [script for script in (LATIN, CYRILLIC, GREEK) if _can_write(word, script)] or list(as_read)
        return word.translate(INTO[max(possible, key=support)])

    return _WORD.sub(settle, line)


def unmixed(line: str, rivals: Callable[[int], Sequence[tuple[str, float]]]) -> tuple[str, float]:
    """The line with no word in Cyrillic and another script, where the pixels allow, and how likely it is beside `line`.

    `rivals` gives the characters that may stand at a place, with their probabilities, likeliest first.
    """
    characters, likelihood = list(line), 1.0
    for word in _WORD.finditer(line) if _NOT_LATIN.search(line) else ():
        if len(own := _evidence(word[0])) < 2 or CYRILLIC not in own:
            continue
        seen, spellings = [rivals(place) for place in range(*word.span())], []
        for script in own:
            picks = [next((one for one in place if _is_letter_of(one[0], script)), ("", 0)) for place in seen]
            ratio = math.prod(pick[1] / place[0][1] for pick, place in zip(picks, seen, strict=True))
            spellings.append((ratio, [letter for letter, _ in picks]))
        ratio, letters = max(spellings)
        if ratio >= UNMIXED:
            characters[slice(*word.span())] = letters
            likelihood *= ratio
    return "".join(characters), likelihood


def in_script_of_page(lines: Sequence[str]) -> list[str]:
    """Lines that are all look-alikes, such as МОСКВА, take the script of the rest of their page."""
    as_ideographs = [line.translate(AS_IDEOGRAPHS) for line in lines]
    if not any(map(_KANA.search, as_ideographs)):
        lines = as_ideographs
    if not any(map(_NOT_LATIN.search, lines)):
        return list(lines)
    evidence = list(map(_evidence, lines))
    script, count = max(sum(evidence, Counter[int]()).items(), key=lambda pair: pair[1], default=(LATIN, 0))
    if count < PAGE_EVIDENCE:
        return list(lines)

    def follows(line: str) -> bool:
        code = any(map(str.isdigit, line)) or not SELDOM_CYRILLIC.isdisjoint(line)
        return _can_write(line, script) and (script == LATIN or not code)

    return [
        line.translate(INTO[script]) if not own and follows(line) else line
        for line, own in zip(lines, evidence, strict=True)
    ]


def _evidence(text: str) -> Counter[int]:
    """How many of its letters belong to one script alone."""
    return Counter(script_of(letter) for letter in "".join(_WORD.findall(text)) if letter not in FOLDED)


def _is_letter_of(character: str, script: int) -> bool:
    return bool(_WORD.fullmatch(character)) and _can_write(character, script)


def _can_write(text: str, script: int) -> bool:
    return all(script_of(letter) == script for letter in "".join(_WORD.findall(text.translate(INTO[script]))))
