"""Cuts text into tokens: words, punctuation marks, and single characters of scripts written without spaces."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable

# Thai and Lao, Myanmar, Khmer, kana, Han, and Hangul, whose words carry their particles.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
# `\w` leaves out combining accents and the vowel signs of Arabic, Hebrew and the Indic scripts.
_MARKS = "\u0300-\u036f\u05b0-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_TOKEN = re.compile(rf"n't\b|'(?:s|re|ve|ll|d|m)\b|(?:[^\W{_UNSPACED}]|[{_MARKS}])+|\S")
# The Penn Treebank's spellings, so that a corpus tokenised that way matches what people type.
_RESPELLED = {"’": "'", "‘": "'", "`": "'", "''": '"', "“": '"', "”": '"', "n't": " n't", "-lrb-": "(", "-rrb-": ")"}
#: What a `Memo` keeps: at most so many strings, of at most so many characters.
MEMO_SIZE, MEMO_LENGTH = 2**17, 24


def tokenise(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).lower()
    for written, meant in _RESPELLED.items():
        text = text.replace(written, meant)
    return _TOKEN.findall(text)


class Memo(dict[str, bytes]):
    """A function's answers for short strings. Unlike `lru_cache`, it keeps no sentence that is written unspaced."""

    def __init__(self, function: Callable[[str], bytes]) -> None:
        self.function = function

    def __missing__(self, key: str) -> bytes:
        answer = self.function(key)
        if len(key) <= MEMO_LENGTH:
            if len(self) >= MEMO_SIZE:
                self.clear()
            self[key] = answer
        return answer


class Tokeniser:
    """Joins what `record` gives for each token of a text. No token spans a space, so each word is cut only once."""

    def __init__(self, record: Callable[[str], bytes]) -> None:
        self._tokens, self._words = Memo(record), Memo(self._cut)

    def __call__(self, text: str) -> bytes:
        return b"".join(map(self._words.__getitem__, text.split()))

    def _cut(self, word: str) -> bytes:
        return b"".join(map(self._tokens.__getitem__, tokenise(word)))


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
