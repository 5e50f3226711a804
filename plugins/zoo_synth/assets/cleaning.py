"""Make raw text fit to be a label: plain, evenly spaced, and only of known characters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from .repertoire import characters

_WIDE = "\u3001-\u9fff\uff01-\uff5e"
_LOOK_ALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in characters()} | str.maketrans(
    "￥―µ・", "¥—μ·"
)
# Tags, format strings, escapes, TeX-style quotes, text art.
_MARKUP = re.compile(r"[<>{}\\|^`_*#~=\[\]]|%[\da-z(.]|\$[A-Za-z]|&\w+;|([^\w\s])\1{3}")
_HANZI = re.compile("[\u4e00-\u9fff]")
_LONGEST = 600


def normalise(text: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES).split())
    # A space between Chinese characters is only ever a wrapped line.
    return re.sub(f"(?<=[{_WIDE}]) (?=[{_WIDE}])", "", text)


def clean(items: Iterable[str], into: str) -> Iterator[str]:
    """The usable items for a file such as "en/prose". One unknown character drops an item whole."""
    language, kind = into.split("/")
    known = characters("all" if language == "zh" else "none")
    if kind == "prose":
        items = (piece for item in items for piece in _prose(item, language))
    for item in map(normalise, items):
        if item and known.issuperset(item) and (kind != "words" or item.replace("'", "").isalpha()):
            yield item


def _prose(paragraph: str, language: str) -> Iterator[str]:
    text = re.sub(r"\b_([^_]+)_\b", r"\1", normalise(paragraph))
    text = re.sub(r"(?<!-)--(?!-)", "—", text) if language == "en" else text
    for piece in _pieces(text):
        if _MARKUP.search(piece):
            continue
        if language == "zh":
            if len(_HANZI.findall(piece)) >= max(10, len(piece) // 2):
                yield piece
        elif len(piece) >= 40:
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
