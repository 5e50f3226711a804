"""Word boxes, cut from a line's box by where the recogniser saw each character."""

import re
from collections.abc import Sequence

WIDE = "\u3001-\u9fff\uff01-\uff60\U00020000-\U0003ffff"
WORD = re.compile(rf"[{WIDE}]|[^\s{WIDE}]+")
#: How far a word's ink may reach past its outer character's place, in line heights.
REACH, WIDE_REACH = 0.36, 0.6


def word_edges(text: str, offsets: Sequence[float], aspect: float) -> list[float]:
    """Where each word starts and ends, as fractions of a line that is `aspect` times as high as it is long.

    Without offsets, characters are evenly spaced.
    """
    places = list(offsets) if len(offsets) == len(text) else [(index + 0.5) / len(text) for index in range(len(text))]

    def edge(index: int, step: int) -> float:
        reach = (WIDE_REACH if text[index] > "\u3000" else REACH) * aspect
        if not 0 <= index + step < len(text):
            return float(step > 0)
        if not text[index + step].isspace():  # Words with no space between them touch.
            return (places[index] + places[index + step]) / 2
        beyond = places[min(max(index + 2 * step, 0), len(text) - 1)]
        return places[index] + step * min(reach, 0.42 * abs(beyond - places[index]))

    return [place for word in WORD.finditer(text) for place in (edge(word.start(), -1), edge(word.end() - 1, 1))]
