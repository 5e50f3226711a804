"""Finds the numbers and codes that were too long for their cells, and go on in the next line."""

import re
from itertools import pairwise

from zoo.arrays import Array
from zoo.results import Line
from zoo.tasks.pages.layout import Bounds

#: Two figures, one above the other, seldom make one of these.
AMOUNT = re.compile(r"[-−+(]?\W?\d{1,3}(([.,])\d{3}(\2\d{3})*(?!\2)[.,]\d\d|([.,])\d{3}(\4\d{3})+)\W?")
CODE = re.compile(r"(?=.*\d)[A-Z\d]{8,}")
#: In line heights, the most space that a cell keeps between its text and its border.
PADDING = 0.8


def mark_cut_words(lines: list[Line], bounds: list[Bounds], rules: Array) -> None:
    """`lines` are a cell's, and `bounds` are theirs in the frame of `rules`."""
    if any(" " in line.text for line in lines):
        return
    is_amount = bool(AMOUNT.fullmatch("".join(line.text for line in lines)))
    # Codes that are listed one under another are of one length, and what is left of a cut one is shorter.
    is_code = len(lines[-1].text) < len(lines[0].text) and lines[-1].text.isalnum() and not lines[-1].text.istitle()
    for line, (box, below) in zip(lines, pairwise(bounds), strict=False):
        if below[1] > (box[1] + box[3]) / 2:
            line.cut = is_amount or bool(is_code and CODE.fullmatch(line.text) and _fills(box, len(line.text), rules))


def _fills(box: Bounds, count: int, rules: Array) -> bool:
    """Whether one more character would not have fitted between the borders."""
    left, top, right, bottom = box
    x, y = (left + right) / 2, (top + bottom) / 2
    borders = rules[(rules[:, 1] < y) & (y < rules[:, 3]) & (rules[:, 2] - rules[:, 0] < bottom - top), 0]
    spaces = (left - borders[borders < x].max(initial=-1e9), borders[borders > x].min(initial=1e9) - right)
    return bool(sum(spaces) < 2 * min(*spaces, PADDING * (bottom - top)) + 1.2 * (right - left) / count)
