"""How texts are compared. Typographic variants (full-width forms, curly quotes) are not errors."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

HAN = "\u3400-\u9fff"
PLAIN_PUNCTUATION = {ord("‘"): "'", ord("’"): "'", ord("“"): '"', ord("”"): '"', ord("–"): "-", ord("—"): "-"}


def comparable(text: str) -> str:
    """Text on one line, with hyphenated words rejoined and no spaces beside Chinese characters."""
    plain = unicodedata.normalize("NFKC", text).translate(PLAIN_PUNCTUATION)
    one_line = " ".join(re.sub(r"\b-\n\b", "", plain).split())
    return re.sub(f" ?([{HAN}]) ?", r"\1", one_line)


def words(text: str) -> Counter[str]:
    """Runs of letters and digits, in upper case; each Chinese character is a word."""
    spaced = re.sub(f"([{HAN}])", r" \1 ", unicodedata.normalize("NFKC", text).upper())
    return Counter(re.findall(r"[^\W_]+", spaced))


def character_error_rate(truths: Sequence[str], texts: Sequence[str]) -> float:
    pairs = [(comparable(truth), comparable(text)) for truth, text in zip(truths, texts, strict=True)]
    return sum(Levenshtein.distance(*pair) for pair in pairs) / max(1, sum(len(truth) for truth, _ in pairs))


def word_f1(truths: Sequence[str], texts: Sequence[str]) -> float:
    """F1 over each page's bag of words, so it ignores order, case and punctuation."""
    bags = [(words(truth), words(text)) for truth, text in zip(truths, texts, strict=True)]
    total = sum(expected.total() + read.total() for expected, read in bags)
    return 2 * sum((expected & read).total() for expected, read in bags) / total if total else 1.0
