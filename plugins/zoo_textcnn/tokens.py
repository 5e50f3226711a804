"""Cuts text into tokens: words, punctuation marks, and single characters of scripts written without spaces."""

import re
import unicodedata
from collections import Counter

# Thai and Lao, Myanmar, Khmer, kana, Han, and Hangul, whose words carry their particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
# `\w` leaves out combining accents and the vowel signs of Arabic, Hebrew and the Indic scripts.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_TOKEN = re.compile(rf"n't\b|'(?:s|re|ve|ll|d|m)\b|(?:[^\W{_UNSPACED}]|[{_MARKS}])+|\S")
# The Penn Treebank's spellings, so that a corpus tokenised that way matches what people type.
_RESPELLED = {"’": "'", "‘": "'", "`": "'", "''": '"', "“": '"', "”": '"', "n't": " n't", "-lrb-": "(", "-rrb-": ")"}


def tokenise(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).lower()
    for written, meant in _RESPELLED.items():
        text = text.replace(written, meant)
    return _TOKEN.findall(text)


def is_word(token: str) -> bool:
    """Numbers and emoji count; punctuation and signs, which all languages share, do not."""
    return token[0].isalnum() or unicodedata.category(token[0]) == "So"


def script_of(token: str) -> str:
    """Such as "LATIN" or "CJK"."""
    return unicodedata.name(token[0], "").partition(" ")[0]


def stray_scripts(tokens: list[str]) -> set[str]:
    """The scripts of under a twentieth of the tokens that are made of letters."""
    counts = Counter(script_of(token) for token in tokens if token[0].isalpha())
    return {script for script, count in counts.items() if 20 * count < counts.total()}
