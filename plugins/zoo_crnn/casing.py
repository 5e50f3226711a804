"""Labels are often typed in one case whatever the print shows. Learning them as they are would erase the other."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

#: Letters whose two cases look unlike, so that a reader who gets the letter right gets its case right.
TELLING = frozenset("abdefghnqrt")
#: Labels are in one case if under this share of their letters is in the other,
STRAYS = 0.01
#: and were changed to it if the print shows the other in over this share.
CONTRADICTED = 0.03


def in_one_case(labels: Sequence[str]) -> bool:
    upper, lower = (sum(sum(map(test, label)) for label in labels) for test in (str.isupper, str.islower))
    return min(upper, lower) < STRAYS * (upper + lower)


def restore_case(labels: Sequence[str], readings: Sequence[str]) -> list[str]:
    """The labels in the case that their `readings` show, unless the print really is in the labels' case."""
    seen = [_seen_letters(label, reading) for label, reading in zip(labels, readings, strict=True)]
    verdicts = [
        verdict for label, letters in zip(labels, seen, strict=True) for verdict in _contradicts(label, letters)
    ]
    if sum(verdicts) <= CONTRADICTED * len(verdicts):
        return list(labels)
    return [_recased(label, letters) for label, letters in zip(labels, seen, strict=True)]


def _seen_letters(label: str, reading: str) -> list[str]:
    """For each of the label's characters, the same one as it was read, or nothing."""
    seen = [""] * len(label)
    folded = ([character.lower() for character in text] for text in (label, reading))
    for block in Levenshtein.editops(*folded).as_matching_blocks():
        seen[block.a : block.a + block.size] = reading[block.b : block.b + block.size]
    return seen


def _contradicts(label: str, seen: list[str]) -> Iterator[bool]:
    return (typed != read for typed, read in zip(label, seen, strict=True) if read.lower() in TELLING)


def _recased(label: str, seen: list[str]) -> str:
    def recase(word: re.Match[str]) -> str:
        typed, read = word[0], seen[word.start() : word.end()]
        telling = [letter for letter in read[1:] if letter.lower() in TELLING]
        if telling and all(map(str.isupper, telling)) and not read[0].islower():
            return typed.upper() if len(typed.upper()) == len(typed) else typed
        # A misread letter takes the case of the rest, except a first one, which may be a capital.
        rest = [letter for letter in read[1:] or read if letter]
        small = sum(map(str.islower, rest)) > len(rest) / 2
        guesses = (letter.lower() if small and place else letter for place, letter in enumerate(typed))
        return "".join(letter or guess for letter, guess in zip(read, guesses, strict=True))

    return re.sub(r"[^\W\d_]+", recase, label)
