"""Class numbers: the blank is 0, the plain characters follow, and the ideographs come last."""

from collections.abc import Iterable


def is_ideograph(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or "\U00020000" <= character <= "\U0003ffff"


def ordered(characters: Iterable[str]) -> list[str]:
    """Each character once, in class order."""
    return sorted(dict.fromkeys(characters), key=is_ideograph)


def count_plain(labels: list[str]) -> int:
    return sum(not is_ideograph(character) for character in labels)
