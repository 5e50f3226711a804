"""What a layout model takes and gives: a page's words, rules and pictures, and its blocks in reading order."""

from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any, TypeAlias, get_args

import numpy as np

from zoo.arrays import Array
from zoo.results import Result
from zoo.results.blocks import Kind

#: Every kind of block.
KINDS: tuple[Kind, ...] = get_args(Kind)
#: Left, top, right and bottom, in pixels of the page turned so that most of its text runs level.
Bounds: TypeAlias = tuple[float, float, float, float]


def no_bounds() -> Array:
    return np.zeros((0, 4), np.float32)


def around(bounds: Array) -> Bounds:
    """The bounds that hold all of these."""
    return (*bounds[:, :2].min(axis=0).tolist(), *bounds[:, 2:].max(axis=0).tolist())


def nearest_runs(words: Array, runs: Array) -> Array:
    """For each word's bounds, the index of the bounds of the run of text that it lies in, or nearest to."""
    x, y = (words[:, axis::2].mean(axis=1, keepdims=True) for axis in range(2))
    across, down = np.maximum(runs[:, 0] - x, x - runs[:, 2]), np.maximum(runs[:, 1] - y, y - runs[:, 3])
    nearest: Array = (across.clip(0) + down.clip(0) + np.abs(runs[:, 1::2].mean(axis=1) - y) / 8).argmin(axis=1)
    return nearest


def in_lines(words: list[int], content: "PageContent") -> list[list[int]]:
    """Words that are in reading order, line by line."""
    lines = [words[:1]] if words else []
    for before, after in pairwise(words):
        one, other = content.words[before], content.words[after]
        drop = abs(one.bounds[1] + one.bounds[3] - other.bounds[1] - other.bounds[3]) / 2
        if one.line != other.line and drop > (other.bounds[3] - other.bounds[1]) / 2:
            lines.append([])
        lines[-1].append(after)
    return lines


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
    """All that a layout model is told of a page, in the pixels that it has once its text runs level."""

    width: float
    height: float
    words: list[PageWord]
    #: The bounds of each level or upright line, and of each visible edge of a shaded area.
    rules: Array = field(default_factory=no_bounds)
    #: The bounds of each image or drawing.
    pictures: Array = field(default_factory=no_bounds)


@dataclass
class LayoutCell:
    """A filled cell of a table. Rows and columns count from 0."""

    row: int
    column: int
    row_span: int
    column_span: int
    #: Indices of words, line by line.
    lines: list[list[int]]


@dataclass
class LayoutBlock:
    """A block whose words are given by their places in `PageContent.words`."""

    kind: Kind
    bounds: Bounds
    #: Indices of words, line by line; a table's lines are those of its cells. Every word is in exactly one block.
    lines: list[list[int]]
    #: Of a heading, from 1.
    level: int = 0
    #: A table's filled cells, row by row.
    cells: list[LayoutCell] = field(default_factory=list)


@dataclass
class Layout(Result):
    """A layout model's result for a `PageContent`."""

    #: In reading order.
    blocks: list[LayoutBlock]

    def fields(self) -> dict[str, Any]:
        return {"blocks": [asdict(block) for block in self.blocks]}
