"""How texts are compared. Typographic variants (full-width forms, curly quotes) are not errors."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

HAN = "\u3400-\u9fff"
#: Kana, ideographs and Hangul syllables: each counts as a word.
SINGLE = f"\u3041-\u30fa\u30fc{HAN}\uac00-\ud7a3"
# Compiled on first use: such wide ranges take milliseconds.
WORD = rf"[{SINGLE}]|[^\W_{SINGLE}][^\s{SINGLE}]*"
NOT_ALPHANUMERIC = rf"[^\w{SINGLE}]|_"
PLAIN_PUNCTUATION = {ord("‘"): "'", ord("’"): "'", ord("“"): '"', ord("”"): '"', ord("–"): "-", ord("—"): "-"}


def comparable(text: str) -> str:
    """Text on one line, with hyphenated words rejoined and no spaces beside Chinese characters."""
    plain = unicodedata.normalize("NFKC", text).translate(PLAIN_PUNCTUATION)
    one_line = " ".join(re.sub(r"\b-\n\b", "", plain).split())
    return re.sub(f" ?([{HAN}]) ?", r"\1", one_line)


def words(text: str) -> Counter[str]:
    """Runs of letters and digits with their combining marks, in upper case."""
    upper = unicodedata.normalize("NFKC", text).upper()
    spaced = re.sub(NOT_ALPHANUMERIC, lambda sign: sign[0] if unicodedata.category(sign[0])[0] == "M" else " ", upper)
    return Counter(re.findall(WORD, spaced))


def character_error_rate(truths: Sequence[str], texts: Sequence[str]) -> float:
    from rapidfuzz.distance import Levenshtein

    pairs = [(comparable(truth), comparable(text)) for truth, text in zip(truths, texts, strict=True)]
    return sum(Levenshtein.distance(*pair) for pair in pairs) / max(1, sum(len(truth) for truth, _ in pairs))


def word_f1(truths: Sequence[str], texts: Sequence[str]) -> float:
    """F1 over each page's bag of words, so it ignores order, case and punctuation."""
    return word_scores(truths, texts)["word_f1"]


def word_scores(truths: Sequence[str], texts: Sequence[str]) -> dict[str, float]:
    """F1, and recall, which suits pages whose labels leave some text out."""
    bags = [(words(truth), words(text)) for truth, text in zip(truths, texts, strict=True)]
    matched = sum((truth & text).total() for truth, text in bags)
    expected, read = sum(truth.total() for truth, _ in bags), sum(text.total() for _, text in bags)
    return {
        "word_f1": 2 * matched / (expected + read) if expected + read else 1.0,
        "word_recall": matched / expected if expected else 1.0,
    }
