"""The base of every result, and the results that have no pages of text."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from zoo.arrays import Array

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
        return [{"source": page.source, **page.fields()} for page in self.by_page()]

    def csv_rows(self) -> list[dict[str, Any]]:
        """The rows of its table; by default, the JSON objects."""
        return self.rows()

    def by_page(self) -> Sequence[Any]:
        """The result of each page. Where there are several, each has its number in `page`."""
        return [self]

    def text_pieces(self) -> Iterator[str]:
        """`str()` of it, in pieces, so that a long one need not be in memory whole."""
        yield str(self)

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
        return unread_warning(0, int(UNREAD in self.text))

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
        return [row for page in self.by_page() for row in placed_rows(self.source, page.page, page.boxes)]

    def part_counts(self) -> list[str]:
        return [counted(len(self.boxes), "box", "es")]

    def __str__(self) -> str:
        return "\n".join(",".join(f"{value:.0f}" for point in box.polygon for value in point) for box in self.boxes)


@dataclass
class DetectedPages(Detections):
    """A detector's result for a file of several pages. `boxes` holds those of all."""

    pages: list[Detections]

    def by_page(self) -> list[Detections]:
        return self.pages

    def part_counts(self) -> list[str]:
        return [counted(len(self.pages), "page"), *super().part_counts()]

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.pages))


def placed_rows(source: str, page: int, found: Sequence[Placed], *extra: str) -> list[dict[str, Any]]:
    """A row for each line or box. A blank page has an empty one, so that every input shows."""
    edges = ("left", "top", "right", "bottom")
    columns = (*extra, "confidence", *edges, "polygon")
    cells = [vars(one) | dict(zip(edges, one.bounds, strict=True)) for one in found] or [{}]
    return [{"source": source, "page": page} | {key: own.get(key) for key in columns} for own in cells]


def counted(count: int, noun: str, plural: str = "s") -> str:
    return f"{count} {noun}{plural * (count != 1)}"


def unread_warning(unread: int, partly_read: int) -> str:
    counts = {"could not be read": unread, "could be read only in part": partly_read}
    return " and ".join(f"{counted(count, 'line')} {what}" for what, count in counts.items() if count)


@dataclass
class Classification(Result):
    """The likeliest label, with its probability."""

    label: str
    confidence: float
    #: The probability of each label.
    scores: dict[str, float]
    #: Counted from 1. A text has none.
    page: int | None = field(default=None, kw_only=True, compare=False)

    def fields(self) -> dict[str, Any]:
        fields = super().fields()
        if page := fields.pop("page", None):
            fields["page"] = page
        return fields

    def __str__(self) -> str:
        return f"{self.label}\t{self.confidence:.4f}"


@dataclass
class ClassifiedPages(Classification):
    """A classifier's result for a file of several pages. Its own label is that of the first."""

    pages: list[Classification]

    def by_page(self) -> list[Classification]:
        return self.pages

    def part_counts(self) -> list[str]:
        return [counted(len(self.pages), "page")]

    def __str__(self) -> str:
        return "\n".join(f"{page}\tpage {page.page}" for page in self.pages)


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
