"""Word boxes, cut from a line's box by where the recogniser saw each character."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size

WIDE = "\u3001-\u9fff\uff01-\uff60\U00020000-\U0003ffff"
WORD = re.compile(rf"[{WIDE}]|[^\s{WIDE}]+")
#: How far a word's ink may reach past its outer character's place, in line heights.
REACH, WIDE_REACH = 0.36, 0.6


def word_boxes(text: str, offsets: Sequence[float], box: Array) -> Iterator[tuple[int, int, Array]]:
    """Each word's span in `text` and its four corners. Without offsets, characters are evenly spaced."""
    length, height = box_size(box)
    places = list(offsets) if len(offsets) == len(text) else [(index + 0.5) / len(text) for index in range(len(text))]

    def edge(index: int, step: int) -> float:
        reach = (WIDE_REACH if text[index] > "\u3000" else REACH) * height / max(length, 1)
        if not 0 <= index + step < len(text):
            return float(step > 0)
        if not text[index + step].isspace():  # Words with no space between them touch.
            return (places[index] + places[index + step]) / 2
        beyond = places[min(max(index + 2 * step, 0), len(text) - 1)]
        return places[index] + step * min(reach, 0.42 * abs(beyond - places[index]))

    for word in WORD.finditer(text):
        ends = np.array([[edge(word.start(), -1)], [edge(word.end() - 1, 1)]])
        top, bottom = box[0] + ends * (box[1] - box[0]), box[3] + ends * (box[2] - box[3])
        yield word.start(), word.end(), np.vstack([top, bottom[::-1]])
