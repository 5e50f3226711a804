"""A page's lines and their words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from zoo.geometry import WORD, box_part, word_edges
from zoo.results.base import Placed, Polygon, polygon_of


@dataclass
class Word(Placed):
    """A run of characters between spaces, or one Chinese character."""

    text: str
    polygon: Polygon
    #: Whether a space follows it in its line.
    spaced: bool


class Font(NamedTuple):
    """What a PDF says of a word's type."""

    #: In pixels.
    size: float
    bold: bool
    monospace: bool


@dataclass
class Line(Placed):
    """A line that was found and read."""

    text: str
    confidence: float
    polygon: Polygon
    #: Where each character was seen, as a fraction of the line's length.
    offsets: Sequence[float] = field(default=(), repr=False, compare=False)
    #: Whether it is a PDF's own text, or was read from pixels.
    origin: Literal["pdf", "ocr"] = "ocr"
    #: Whether the hyphen at its end is only there to break a word.
    hyphenated: bool = field(default=False, repr=False)
    #: Where each word starts and ends, as fractions of the line's length, and its font, if these are known.
    edges: Sequence[float] = field(default=(), repr=False, compare=False)
    fonts: Sequence[Font] = field(default=(), repr=False, compare=False)
    #: Whether it is part of a number or a code that was too long for its cell, and goes on in the next line.
    cut: bool = field(default=False, repr=False)

    @property
    def size(self) -> tuple[float, float]:
        """Its length and its height."""
        start, end, *_, below = self.polygon
        return math.dist(start, end), math.dist(start, below)

    @property
    def word_edges(self) -> Sequence[float]:
        """`edges`, or else an estimate of them."""
        if self.edges and len(self.edges) == 2 * len(WORD.findall(self.text)):
            return self.edges
        length, height = self.size
        return word_edges(self.text, self.offsets, height / max(length, 1))

    @property
    def words(self) -> list[Word]:
        box, edges = np.array(self.polygon), self.word_edges
        return [
            Word(word[0], polygon_of(box_part(box, start, end)), self.text[word.end() : word.end() + 1].isspace())
            for word, start, end in zip(WORD.finditer(self.text), edges[::2], edges[1::2], strict=True)
        ]

    def fields(self, with_words: bool = False) -> dict[str, Any]:
        fields = {"text": self.text, "confidence": self.confidence, "polygon": self.polygon, "origin": self.origin}
        words = {"words": [{"text": word.text, "polygon": word.polygon} for word in self.words]} if with_words else {}
        return fields | {name: True for name in ("hyphenated", "cut") if getattr(self, name)} | words

    @classmethod
    def from_fields(cls, fields: dict[str, Any]) -> "Line":
        line = cls(fields["text"], fields["confidence"], fields["polygon"], origin=fields.get("origin", "ocr"))
        line.hyphenated, line.cut = fields.get("hyphenated", False), fields.get("cut", False)
        start, end = np.array(line.polygon[:2])
        corners = np.array([word["polygon"][:2] for word in fields.get("words", ())]).reshape(-1, 2)
        line.edges = ((corners - start) @ (end - start) / max(line.size[0] ** 2, 1)).tolist()
        return line
