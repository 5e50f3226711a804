"""Make raw text fit to be a label: plain, evenly spaced, and only of known characters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from ..alphabet import characters, is_square
from ..languages import ENGLISH, LANGUAGES, Language

_WIDE = "\u3001-\u9fff\uff01-\uff5e"
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in characters("none")}
_LOOK_ALIKES = _FULL_WIDTH | str.maketrans("￥―µ〜‧", "¥—μ～·")
# Tags, format strings, escapes, TeX-style quotes, text art.
_MARKUP = re.compile(r"[<>{}\\|^`_*#~=\[\]]|%[\da-z(.]|\$[A-Za-z]|&\w+;|([^\w\s])\1{3}")
_LONGEST = 600


def normalise(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES).split())
    # A space between ideographs or kana is only ever a wrapped line.
    return re.sub(f"(?<=[{_WIDE}]) (?=[{_WIDE}])", "", text)


def clean(items: Iterable[str], into: str) -> Iterator[str]:
    """The usable items for a file such as "en/prose". One unknown character drops an item whole."""
    code, kind = into.split("/")
    if code == "unknown":
        yield from (item for item in items if item and min(item) > "\u0530")
        return
    language = LANGUAGES.get(code, ENGLISH)
    known = characters(language.repertoire)
    if kind == "prose":
        items = (piece for item in items for piece in _prose(item, language))
    for item in map(normalise, items):
        if item and known.issuperset(item) and (kind != "words" or item.replace("'", "").isalpha()):
            yield item


def _prose(paragraph: str, language: Language) -> Iterator[str]:
    text = re.sub(r"\b_([^_]+)_\b", r"\1", normalise(paragraph))
    text = re.sub(r"(?<!-)--(?!-)", "—", text) if language is ENGLISH else text
    for piece in _pieces(text):
        if _MARKUP.search(piece):
            continue
        if language.square:
            if sum(map(is_square, piece)) >= max(10, len(piece) // 2):
                yield piece
        # Translations leave some passages in English.
        elif len(piece) >= 40 and (language is ENGLISH or not all(map(str.isascii, filter(str.isalpha, piece)))):
            yield piece


def _pieces(text: str) -> Iterator[str]:
    """Runs of whole sentences, so that one bad character does not cost a whole chapter."""
    piece = ""
    for sentence in re.split(r"(?<=[a-z]{2}[.?!] )(?=[A-Z])|(?<=[。？！])(?![”’）])", text):
        if piece and len(piece) + len(sentence) > _LONGEST:
            yield piece
            piece = ""
        piece += sentence
    yield piece
