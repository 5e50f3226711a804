"""Telling a word that a line's end broke from one that has a hyphen of its own, by the document's other words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from zoo.results import Block, Line, Page
from zoo.results.paragraphs import CONJUNCTION

WORDS = re.compile(r"[^\W\d_]+(?:[-‐][^\W\d_]+)*")
BROKEN = re.compile(r"(\S*?)([^\W\d_]{2,})[-‐]$")
#: The usual first and second parts of English compounds, for words that a document uses only once.
FIRST_PART = re.compile("self|well|non|half|cross|high|low|long|short|full|two|three|four|five|third")
TENS = re.compile("(twen|thir|for|fif|six|seven|eigh|nine)ty")
SECOND_PART = re.compile(
    "based|related|specific|known|term|scale|level|like|free|wide|driven|oriented|owned|year|party|friendly"
)
#: The vocabulary stops growing here, so that a long document takes no more memory.
MOST_WORDS = 30_000


class Vocabulary:
    def __init__(self) -> None:
        self.words: set[str] = set()

    def learn(self, page: Page) -> None:
        if len(self.words) < MOST_WORDS:
            text = re.sub(r"(?<!\S)\S+[-‐]\n\S+", "", "\n".join(line.text for line in page.lines))
            self.words.update(WORDS.findall(text.lower()))

    def mark_hyphens(self, blocks: Sequence[Block]) -> None:
        for part in (part for block in blocks if block.kind != "code" for part in block.parts):
            for line, following in pairwise(part.lines):
                self.mark_hyphen(line, following)

    def mark_hyphen(self, line: Line, following: Line) -> None:
        if line.text.endswith(("-", "‐")) and (end := BROKEN.match(line.text.rpartition(" ")[2])):
            start = WORDS.match(following.text)
            line.hyphenated = bool(start) and self._is_broken(end[1], end[2], start[0] if start else "")

    def _is_broken(self, before: str, first: str, rest: str) -> bool:
        second = re.split("[-‐]", rest)[0]
        one, other = first.lower(), second.lower()
        if one + other in self.words or one + rest.lower() in self.words:
            return f"{one}-{other}" not in self.words or second.islower()
        if (
            f"{one}-{other}" in self.words
            or "/" in before
            or "@" in before
            or (CONJUNCTION.fullmatch(rest) and len(one) > 5)
        ):
            return False
        if second[0].isupper() != (first.isupper() and second.isupper()) or (first.isupper() and second.islower()):
            return False
        both_words = min(len(one), len(other)) > 3 and one in self.words and other in self.words
        is_chain = (before.endswith("-") and one in self.words) or (second != rest and other in self.words)
        is_usual = (FIRST_PART.fullmatch(one) and len(other) > 3) or (SECOND_PART.fullmatch(other) and len(one) > 3)
        return not (both_words or is_chain or is_usual or TENS.fullmatch(one))
