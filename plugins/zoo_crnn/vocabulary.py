"""The words of a user's labels, as a prior: a word that looks misspelt yields to a familiar, near-equal reading.

A few pages teach the network only their own print. Their words also turn up in print that it has not seen.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from heapq import nlargest
from itertools import pairwise
from operator import itemgetter
from typing import Self

import numpy as np
from pydantic import PositiveInt

from zoo import Strict
from zoo.arrays import Array
from zoo.results import Reading

MAX_WORDS = 20_000
#: A shorter word stays as it was read: too many names and codes are one letter from a common word.
LEAST_LETTERS = 5
#: A space less likely than this may be none.
CLEAR_SPACE = 0.6
#: Only a reading at least this share as likely as the best can win, or a name would turn into a commoner one.
NEAR = 0.1
LEAST_LIKELY, BEAM = 3e-3, 8

WORD = re.compile(r"[^\W_]+")
LETTER = re.compile(r"[^\W\d_]")
NUMBER = re.compile(r"\d+")
SPELLING = re.compile(r"[^\W\d_]| ")
CHINESE = re.compile("[^\0-\u2e7f]")  # Negated, because a shorter range compiles sooner.


class Vocabulary(Strict):
    #: Checksums, so that a shared model does not spell out the names on the user's pages.
    words: tuple[int, ...]
    #: How often each character follows each other.
    pairs: dict[str, PositiveInt]

    @classmethod
    def of(cls, labels: Iterable[str], earlier: Self | None = None) -> Self:
        words = Counter(word for label in labels for word in CHINESE.sub(" ", _folded(label)).split())
        parts = Counter(part for word in words.elements() for part in WORD.findall(word))
        pairs = Counter(map("".join, (pair for word in words for pair in pairwise(f" {word} "))))
        known = {_checksum(part) for part, _ in parts.most_common(MAX_WORDS)}
        if earlier:
            known.update(earlier.words)
            pairs.update(earlier.pairs)
        return cls(words=tuple(sorted(known)), pairs=dict(sorted(pairs.items())))

    def revise(self, line: Reading, classes: Array, probabilities: Array, alphabet: list[str]) -> Reading:
        """`line` as it was decoded from these frames, with its doubtful words chosen anew. Its confidence stays."""
        doubts = _doubts(classes, probabilities)
        if not doubts or not LETTER.search(line.text):
            return line
        frames = [int(offset * len(classes)) for offset in line.offsets]
        spaces = [at for at, c in enumerate(line.text) if c == " " and probabilities[frames[at], 0] > CLEAR_SPACE]
        text, offsets = list(line.text), list(line.offsets)
        edges = zip([-1, *spaces, len(text)], [-1, *(frames[at] for at in spaces), len(classes)], strict=True)
        for (before, first), (end, last) in reversed(list(pairwise(edges))):
            word, own = line.text[before + 1 : end], slice(first + 1, last)
            if not any(first < frame < last for frame in doubts):
                continue
            if not self._is_misspelt(word):
                continue
            rivals = _readings(classes[own], probabilities[own], alphabet)
            near = NEAR * max(rivals.values(), default=0)
            known = [rival for rival, chance in rivals.items() if chance >= near and self._respells(word, rival)]
            best = max(known, key=rivals.__getitem__, default=word)
            if best != word:
                text[before + 1 : end] = best
                offsets[before + 1 : end] = np.linspace(offsets[before + 1], offsets[end - 1], len(best)).tolist()
        return Reading("".join(text), line.confidence, offsets)

    def _is_misspelt(self, word: str) -> bool:
        """Codes and numbers never are, and a name is made of letters that go together in the labels too."""
        parts = WORD.findall(_folded(word))
        if NUMBER.search(word) or CHINESE.search(word) or sum(map(len, parts)) < LEAST_LETTERS:
            return False
        return any(a + b not in self.pairs for part in parts for a, b in pairwise(part)) and not self._knows(word)

    def _respells(self, word: str, rival: str) -> bool:
        """Whether `rival` is known, and differs in letters and spaces alone."""
        long = sum(map(str.isalpha, rival)) >= LEAST_LETTERS
        return long and SPELLING.sub("", word) == SPELLING.sub("", rival) and self._knows(rival)

    def _knows(self, text: str) -> bool:
        return self._known.issuperset(map(_checksum, WORD.findall(_folded(text))))

    @cached_property
    def _known(self) -> frozenset[int]:
        return frozenset(self.words)


def _folded(text: str) -> str:
    """All numbers become one, so that none is favoured over another for having been on a training page."""
    return NUMBER.sub("0", text.lower())


def _checksum(word: str) -> int:
    return zlib.crc32(word.encode(errors="replace"))


def _doubts(classes: Array, probabilities: Array) -> list[int]:
    """The frames whose second guess would change the text. Most only move a character's edge."""
    frames = np.flatnonzero(probabilities[:, 1] >= LEAST_LIKELY).tolist()
    best, second = [0, *classes[:, 0].tolist(), 0], classes[:, 1].tolist()
    return [at for at in frames if not {best[at + 1], second[at]} <= {best[at], best[at + 2]}]


def _readings(classes: Array, probabilities: Array, alphabet: list[str]) -> dict[str, float]:
    """The likeliest texts of a few frames, with their probabilities: CTC's prefix beam search."""
    beam = {("", 0): 1.0}
    for numbers, chances in zip(classes.tolist(), probabilities.tolist(), strict=True):
        grown: dict[tuple[str, int], float] = defaultdict(float)
        for number, chance in zip(numbers, chances, strict=True):
            if chance < LEAST_LIKELY:
                break
            character = alphabet[number - 1] if number else ""
            for (text, last), so_far in beam.items():
                grown[text if number == last else text + character, number] += so_far * chance
        beam = grown if len(grown) <= BEAM else dict(nlargest(BEAM, grown.items(), key=itemgetter(1)))
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[" ".join(text.split())] += chance
    return {text: chance for text, chance in texts.items() if text and chance}
