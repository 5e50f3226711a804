"""What models return. `rows()` gives the JSON objects, and `str()` the plain text."""

from zoo.results.base import (
    UNREAD,
    Box,
    Classification,
    ClassifiedPages,
    DetectedPages,
    Detections,
    Evaluation,
    Polygon,
    Reading,
    Rendering,
    Result,
    polygon_of,
)
from zoo.results.blocks import Block, Cell, Kind
from zoo.results.documents import Document
from zoo.results.lines import Font, Line, Word
from zoo.results.pages import Page
from zoo.results.tables import Table

__all__ = [
    "UNREAD",
    "Block",
    "Box",
    "Cell",
    "Classification",
    "ClassifiedPages",
    "DetectedPages",
    "Detections",
    "Document",
    "Evaluation",
    "Font",
    "Kind",
    "Line",
    "Page",
    "Polygon",
    "Reading",
    "Rendering",
    "Result",
    "Table",
    "Word",
    "polygon_of",
]
