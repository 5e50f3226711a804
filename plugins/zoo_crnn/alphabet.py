"""Class numbers: the blank is 0, the plain characters follow, and the second head's come last."""

from collections.abc import Iterable


def is_ideograph(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003ffff"


def is_syllable(character: str) -> bool:
    """Kana and Hangul, which are as wide as ideographs."""
    return ("\u3041" <= character <= "\u30fc" and character.isalpha()) or "\uac00" <= character <= "\ud7a3"


def ordered(characters: Iterable[str]) -> list[str]:
    """Each character once, in class order. Syllables that come after an ideograph share its head."""
    labels = list(dict.fromkeys(characters))
    first = count_plain(labels)
    return labels[:first] + sorted(labels[first:], key=lambda label: is_ideograph(label) or is_syllable(label))


def count_plain(labels: list[str]) -> int:
    return next((place for place, label in enumerate(labels) if is_ideograph(label)), len(labels))
