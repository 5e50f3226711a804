"""Labelled examples, as readers and generators hand them to training and evaluation."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from zoo.arrays import Array

#: Its first and last row, its first and last column, and its text.
TableCell: TypeAlias = tuple[int, int, int, int, str]


@dataclass(slots=True)
class Sample:
    """One labelled example."""

    #: Anything that the model's `predict` takes. Images stay paths until they are needed.
    input: Any
    #: A line's text, a class name or a `PageLabel`.
    target: Any
    #: Where the label came from, such as "labels.txt, line 7", for messages.
    origin: str = ""


@dataclass(slots=True)
class Region:
    """A labelled line or word of a page."""

    polygon: Array
    text: str
    #: Text that nobody could read: finding it is neither rewarded nor punished.
    ignore: bool = False


@dataclass(slots=True)
class PageLabel:
    """The target of a page."""

    #: In reading order.
    text: str
    #: None where the page was labelled with its text alone.
    regions: list[Region] | None


@dataclass(slots=True)
class TablesLabel:
    """The target of a document of which only the tables are labelled."""

    tables: list[list[TableCell]]
