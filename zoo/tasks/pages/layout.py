"""What a layout model takes and gives: a page's words, rules and pictures, and its blocks in reading order."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

import numpy as np

from zoo.arrays import Array

Kind: TypeAlias = Literal[
    "paragraph", "heading", "list-item", "table", "code", "caption", "figure", "header", "footer", "footnote"
]
KINDS: tuple[Kind, ...] = get_args(Kind)
#: Left, top, right and bottom, in pixels of the page turned so that most of its text runs level.
Bounds: TypeAlias = tuple[float, float, float, float]


def no_bounds() -> Array:
    return np.zeros((0, 4), np.float32)


@dataclass(slots=True)
class PageWord:
    """A run of characters between spaces, or one Chinese character. Its box is as high as its line."""

    bounds: Bounds
    text: str
    #: The line that it was found in. A line's words follow each other, in the order in which they are read.
    line: int
    #: The font's size in pixels. Where it is 0, as after OCR, nothing is known of the font.
    size: float = 0.0
    bold: bool = False
    monospace: bool = False


@dataclass
class PageContent:
    width: float
    height: float
    words: list[PageWord]
    #: The bounds of each level or upright line, and of each visible edge of a shaded area.
    rules: Array = field(default_factory=no_bounds)
    #: The bounds of each image or drawing.
    pictures: Array = field(default_factory=no_bounds)


@dataclass
class LayoutCell:
    row: int
    column: int
    row_span: int
    column_span: int
    #: Indices of words, line by line.
    lines: list[list[int]]


@dataclass
class LayoutBlock:
    kind: Kind
    bounds: Bounds
    #: Indices of words, line by line; a table's lines are those of its cells. Every word is in exactly one block.
    lines: list[list[int]]
    #: Of a heading, from 1.
    level: int = 0
    #: A table's filled cells, row by row.
    cells: list[LayoutCell] = field(default_factory=list)
