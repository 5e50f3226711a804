"""What models return. `rows()` gives the JSON objects, and `str()` the plain text."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from zoo.arrays import Array

Polygon: TypeAlias = list[list[float]]


def polygon_of(points: Array) -> Polygon:
    polygon: Polygon = points.astype(float).round(1).tolist()
    return polygon


@dataclass(kw_only=True)
class Result:
    #: The input's path, or the text itself. Set by the core.
    source: str = ""

    def fields(self) -> dict[str, Any]:
        """The JSON object, less its source."""
        return {name: value for name, value in vars(self).items() if name != "source"}

    def rows(self) -> list[dict[str, Any]]:
        return [{"source": self.source, **self.fields()}]


@dataclass
class Reading(Result):
    """The text of one line image."""

    text: str
    confidence: float
    #: Where each character was seen, as a fraction of the image's width.
    offsets: list[float] = field(default_factory=list, repr=False, compare=False)

    def fields(self) -> dict[str, Any]:
        return {"text": self.text, "confidence": self.confidence}

    def __str__(self) -> str:
        return self.text


@dataclass
class Box:
    polygon: Polygon
    confidence: float


@dataclass
class Detections(Result):
    boxes: list[Box]

    def fields(self) -> dict[str, Any]:
        return {"boxes": [vars(box) for box in self.boxes]}

    def __str__(self) -> str:
        return "\n".join(",".join(f"{value:.0f}" for point in box.polygon for value in point) for box in self.boxes)


@dataclass
class Line:
    text: str
    confidence: float
    polygon: Polygon


@dataclass
class Page(Result):
    width: int
    height: int
    #: In reading order.
    lines: list[Line]
    #: Counted from 1.
    page: int = 1

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def fields(self) -> dict[str, Any]:
        lines = [vars(line) for line in self.lines]
        return {
            "page": self.page,
            "width": self.width,
            "height": self.height,
            "text": self.text,
            "lines": lines,
        }

    def __str__(self) -> str:
        return self.text


@dataclass
class Document(Result):
    pages: list[Page]

    @property
    def lines(self) -> list[Line]:
        return [line for page in self.pages for line in page.lines]

    @property
    def text(self) -> str:
        return "\n\n".join(page.text for page in self.pages)

    def rows(self) -> list[dict[str, Any]]:
        return [row for page in self.pages for row in page.rows()]

    def __str__(self) -> str:
        return self.text


@dataclass
class Classification(Result):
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
    #: Each a fraction.
    metrics: dict[str, float]
    #: Side by side, in the data's order.
    samples: list[Any] = field(repr=False)
    results: list[Any] = field(repr=False)
