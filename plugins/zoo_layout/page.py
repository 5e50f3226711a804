"""A page's words as arrays."""

from dataclasses import dataclass, replace

import numpy as np

from zoo import PageContent
from zoo.arrays import Array

LEFT, TOP, RIGHT, BOTTOM = range(4)


@dataclass
class PageArrays:
    width: float
    height: float
    rules: Array
    pictures: Array
    #: The rest have a row for each word.
    bounds: Array
    texts: Array
    lines: Array
    #: Size, bold and monospace.
    fonts: Array

    @classmethod
    def of(cls, content: "PageContent | PageArrays") -> "PageArrays":
        if isinstance(content, PageArrays):
            return content
        words = content.words
        return cls(
            max(content.width, 1),
            max(content.height, 1),
            np.asarray(content.rules, np.float32).reshape(-1, 4),
            np.asarray(content.pictures, np.float32).reshape(-1, 4),
            np.array([word.bounds for word in words], np.float32).reshape(-1, 4),
            np.array([word.text for word in words], object),
            np.array([word.line for word in words], np.int32),
            np.array([(word.size, word.bold, word.monospace) for word in words], np.float32).reshape(-1, 3),
        )

    def only(self, words: Array) -> "PageArrays":
        return replace(
            self, bounds=self.bounds[words], texts=self.texts[words], lines=self.lines[words], fonts=self.fonts[words]
        )


def merged_bounds(bounds: Array, starts: Array) -> Array:
    """The bounds of each run of rows, from one of `starts` to the next."""
    return np.hstack([np.minimum.reduceat(bounds[:, :2], starts), np.maximum.reduceat(bounds[:, 2:], starts)])


def squashed(values: Array) -> Array:
    """Lengths on a scale that is fine near zero and coarse far from it."""
    result: Array = np.arcsinh(3 * values) / 3
    return result
