"""A page as a pipeline takes it: a PDF's own text, and the pixels that only OCR can read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from zoo.arrays import Array
from zoo.results import Line
from zoo.tasks.pages.layout import no_bounds


class Patch(NamedTuple):
    """Pixels for OCR to read, and where on the page they begin."""

    pixels: Array
    left: float = 0
    top: float = 0
    #: How many of the page's pixels each is wide.
    zoom: float = 1


@dataclass
class PageInput:
    """A scan is one patch. A typeset page has lines, and a patch only where it has pictures or unsound text."""

    width: int
    height: int
    patches: list[Patch]
    lines: list[Line] = field(default_factory=list)
    #: A PDF's text that looks like no language. It counts unless OCR reads something else in its place.
    odd_lines: list[Line] = field(default_factory=list)
    #: The bounds of what a PDF draws.
    rules: Array = field(default_factory=no_bounds)
    pictures: Array = field(default_factory=no_bounds)
    #: What was read in the document's first patches, by their pixels, since a logo comes back on every page.
    seen: dict[bytes, list[Line]] = field(default_factory=dict)

    @classmethod
    def of(cls, pixels: Array) -> "PageInput":
        """A page that is nothing but these pixels."""
        return cls(pixels.shape[1], pixels.shape[0], [Patch(pixels)])
