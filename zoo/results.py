"""What models return. `rows()` gives the JSON objects, and `str()` the plain text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from zoo.arrays import Array
from zoo.geometry import WORD, box_part, word_edges

__all__ = [
    "UNREAD",
    "Box",
    "Classification",
    "Detections",
    "Document",
    "Evaluation",
    "Line",
    "Page",
    "Polygon",
    "Reading",
    "Rendering",
    "Result",
    "Word",
    "polygon_of",
]

#: Points as [x, y], in the pixels of the image as a viewer shows it.
Polygon: TypeAlias = list[list[float]]
#: In a text, stands for a line that could not be read, or for characters outside the alphabet or the allowlist.
UNREAD = "\ufffd"


def polygon_of(points: Array) -> Polygon:
    """An array of points as a `Polygon`, to a tenth of a pixel."""
    polygon: Polygon = points.astype(float).round(1).tolist()
    return polygon


@dataclass(kw_only=True)
class Result:
    """The base of every task's result, which is a dataclass."""

    #: The input's path, or the text itself. Set by the core.
    source: str = ""

    def fields(self) -> dict[str, Any]:
        """The JSON object, less its source."""
        fields = vars(self).copy()
        fields.pop("source", None)
        return fields

    def rows(self) -> list[dict[str, Any]]:
        """The JSON objects: one, or one for each page."""
        return [{"source": self.source, **self.fields()}]

    def csv_rows(self) -> list[dict[str, Any]]:
        """The rows of its table; by default, the JSON objects."""
        return self.rows()

    def by_page(self) -> list[Any]:
        """The result of each page. Where there are several, each has its number in `page`."""
        return [self]

    def part_counts(self) -> list[str]:
        """Such as "2 pages" and "31 lines"."""
        return []

    def warning(self) -> str:
        """What the user should know to be missing from the result, if anything."""
        return ""


@dataclass
class Reading(Result):
    """The text of one line image."""

    text: str
    confidence: float
    #: Where each character was seen, as a fraction of the image's width.
    offsets: list[float] = field(default_factory=list, repr=False, compare=False)

    def fields(self) -> dict[str, Any]:
        return {"text": self.text, "confidence": self.confidence}

    def warning(self) -> str:
        return _unread_warning(0, int(UNREAD in self.text))

    def __str__(self) -> str:
        return self.text


class Placed:
    polygon: Polygon

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom of the upright box around the polygon."""
        xs, ys = zip(*self.polygon, strict=True)
        return math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))


@dataclass
class Box(Placed):
    """A line that was found."""

    polygon: Polygon
    confidence: float


@dataclass
class Detections(Result):
    """The lines found on a page."""

    boxes: list[Box]
    #: Counted from 1.
    page: int = field(default=1, kw_only=True)

    def fields(self) -> dict[str, Any]:
        return {"page": self.page, "boxes": [vars(box) for box in self.boxes]}

    def csv_rows(self) -> list[dict[str, Any]]:
        return [row for page in self.by_page() for row in _placed_rows(self.source, page.page, page.boxes)]

    def part_counts(self) -> list[str]:
        return [_counted(len(self.boxes), "box", "es")]

    def __str__(self) -> str:
        return "\n".join(",".join(f"{value:.0f}" for point in box.polygon for value in point) for box in self.boxes)


@dataclass
class DetectedPages(Detections):
    """A detector's result for a file of several pages. `boxes` holds those of all."""

    pages: list[Detections]

    def rows(self) -> list[dict[str, Any]]:
        return [row for page in self.pages for row in page.rows()]

    def by_page(self) -> list[Detections]:
        return self.pages

    def part_counts(self) -> list[str]:
        return [_counted(len(self.pages), "page"), *super().part_counts()]

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.pages))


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
    #: Where each word starts and ends, as fractions of the line's length, and its font, if these are known.
    edges: Sequence[float] = field(default=(), repr=False, compare=False)
    fonts: Sequence[Font] = field(default=(), repr=False, compare=False)

    @property
    def word_edges(self) -> Sequence[float]:
        corner, end, _, below = self.polygon
        return self.edges or word_edges(
            self.text, self.offsets, math.dist(corner, below) / max(math.dist(corner, end), 1)
        )

    @property
    def words(self) -> list[Word]:
        box, edges = np.array(self.polygon), self.word_edges
        return [
            Word(word[0], polygon_of(box_part(box, start, end)), self.text[word.end() : word.end() + 1].isspace())
            for word, start, end in zip(WORD.finditer(self.text), edges[::2], edges[1::2], strict=True)
        ]

    def fields(self, with_words: bool = False) -> dict[str, Any]:
        words = {"words": [{"text": word.text, "polygon": word.polygon} for word in self.words]} if with_words else {}
        return {"text": self.text, "confidence": self.confidence, "polygon": self.polygon, **words}


@dataclass
class Page(Result):
    """One page of a `Document`."""

    width: int
    height: int
    #: In reading order.
    lines: list[Line]
    #: Counted from 1.
    page: int = 1
    #: Whether the JSON object lists each line's words.
    with_words: bool = field(default=False, repr=False, compare=False)
    #: Writing that was found and not read, in reading order.
    unread: list[Polygon] = field(default_factory=list)
    #: How many of `lines` come before each of those; without it, all do.
    unread_places: list[int] = field(default_factory=list, repr=False)
    #: Pixels to the inch, across and down, where the file says.
    dpi: tuple[float, float] | None = field(default=None, compare=False)

    @property
    def all_lines(self) -> list[Line]:
        """`lines`, with a line of U+FFFD in the place of each unread one."""
        lines = list(self.lines)
        places = self.unread_places or [len(lines)] * len(self.unread)
        for place, polygon in reversed(list(zip(places, self.unread, strict=False))):
            lines.insert(place, Line(UNREAD, 0.0, polygon))
        return lines

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.all_lines)

    def fields(self) -> dict[str, Any]:
        lines = [line.fields(self.with_words) for line in self.lines]
        return {
            "page": self.page,
            "width": self.width,
            "height": self.height,
            "text": self.text,
            "lines": lines,
            "unread": self.unread,
        }

    def __str__(self) -> str:
        return self.text


@dataclass
class Document(Result):
    """All that was read of one input."""

    pages: list[Page]

    @property
    def lines(self) -> list[Line]:
        return [line for page in self.pages for line in page.lines]

    @property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages)

    def rows(self) -> list[dict[str, Any]]:
        return [row for page in self.pages for row in page.rows()]

    def csv_rows(self) -> list[dict[str, Any]]:
        return [row for page in self.pages for row in _placed_rows(self.source, page.page, page.all_lines, "text")]

    def by_page(self) -> list[Page]:
        return self.pages

    def part_counts(self) -> list[str]:
        return [_counted(len(self.pages), "page"), _counted(len(self.lines), "line")]

    def warning(self) -> str:
        unread = sum(len(page.unread) for page in self.pages)
        return _unread_warning(unread, sum(UNREAD in line.text for line in self.lines))

    def __str__(self) -> str:
        return self.text


def _placed_rows(source: str, page: int, found: Sequence[Line | Box], *extra: str) -> list[dict[str, Any]]:
    """A row for each line or box. A blank page has an empty one, so that every input shows."""
    edges = ("left", "top", "right", "bottom")
    columns = (*extra, "confidence", *edges, "polygon")
    cells = [vars(one) | dict(zip(edges, one.bounds, strict=True)) for one in found] or [{}]
    return [{"source": source, "page": page} | {key: own.get(key) for key in columns} for own in cells]


def _counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count} {noun}{plural * (count != 1)}"


def _unread_warning(unread: int, partly_read: int) -> str:
    counts = {"could not be read": unread, "could be read only in part": partly_read}
    return " and ".join(f"{_counted(count, 'line')} {what}" for what, count in counts.items() if count)


@dataclass
class Classification(Result):
    """The likeliest label, with its probability."""

    label: str
    confidence: float
    #: The probability of each label.
    scores: dict[str, float]

    def __str__(self) -> str:
        return f"{self.label}\t{self.confidence:.4f}"


@dataclass
class Rendering(Result):
    """An image that a generator drew, and the text in it."""

    image: Array = field(repr=False)
    text: str

    def fields(self) -> dict[str, Any]:
        return {"text": self.text, "width": self.image.shape[1], "height": self.image.shape[0]}

    def __str__(self) -> str:
        return self.text


@dataclass
class Evaluation:
    """What `eval` returns."""

    #: Each a fraction.
    metrics: dict[str, float]
    #: Side by side, in the data's order.
    samples: list[Any] = field(repr=False)
    results: list[Any] = field(repr=False)
