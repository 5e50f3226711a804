"""Cuts lines into segments, the graph's nodes, wherever a cell or a column might end. The network joins them again."""

import re
from dataclasses import dataclass

import numpy as np

from zoo.arrays import Array
from zoo_layout.page import BOTTOM, LEFT, RIGHT, TOP, PageArrays, merged_bounds
from zoo_layout.rules import Rules

#: In line heights: a gap that always cuts, and one that does if it is also wider than its line's narrowest.
WIDE_GAP, NARROW_GAP = 0.7, 0.3
#: OCR's boxes are higher than a PDF's and reach into the spaces, which makes its gaps about this much narrower.
OCR_GAPS = 0.6
#: A narrower gap is none.
TOUCHING = 0.03
NUMBER = re.compile(r"[-–—−+±<>($€£¥*.]*\d[\d.,:/–%)*-]*|[-–—−†*]|\.\.|n/a|NA")
LEADER = re.compile(r"[.·…]+")


@dataclass
class Segments:
    page: PageArrays
    #: Each one's first word, and the word after its last.
    starts: Array
    ends: Array
    bounds: Array
    #: The size of its type: its height or, where it runs up or down the page, its width.
    heights: Array
    vertical: Array
    texts: list[str]
    #: The usual height of a line.
    unit: float
    level_rules: Rules
    upright_rules: Rules


def segments_of(page: PageArrays) -> Segments:
    bounds, texts = page.bounds, page.texts.tolist()
    new_line = np.append(True, page.lines[1:] != page.lines[:-1])
    line_starts, line = np.flatnonzero(new_line), np.cumsum(new_line) - 1
    letters = np.add.reduceat(np.fromiter(map(len, texts), int, len(texts)), line_starts)
    line_sides = np.diff(merged_bounds(bounds, line_starts).reshape(-1, 2, 2), axis=1)[:, 0]
    vertical = (line_sides[:, 1] > 1.6 * line_sides[:, 0]) & (letters > 1)
    vertical &= (letters > 2) | (np.diff(line_starts, append=len(texts)) > 1)
    vertical = vertical[line]
    heights = np.where(vertical, bounds[:, RIGHT] - bounds[:, LEFT], bounds[:, BOTTOM] - bounds[:, TOP]).clip(0.5)
    unit = float(np.median(heights))
    level, upright = Rules(page, unit, False), Rules(page, unit, True)

    before, after = np.roll(bounds, 1, axis=0), bounds
    gaps = np.maximum(after[:, :2] - before[:, 2:], before[:, :2] - after[:, 2:]).max(axis=1) / heights
    gaps /= np.where(page.fonts[:, 0] > 0, 1, OCR_GAPS)
    narrowest = np.minimum.reduceat(np.where(new_line | (gaps < TOUCHING), np.inf, gaps), line_starts)[line]
    is_short = np.diff(line_starts, append=len(texts))[line] <= 3
    cut = (gaps > WIDE_GAP) | ((gaps > NARROW_GAP) & ((gaps > 1.4 * narrowest) | is_short))
    numbers, leaders = np.zeros((2, len(texts)), bool)
    spaced = np.flatnonzero((gaps > TOUCHING) | (np.roll(gaps, -1) > TOUCHING))
    numbers[spaced] = [bool(NUMBER.fullmatch(text)) for text in page.texts[spaced]]
    leaders[spaced] = [text[-1:] in ".·…" and bool(LEADER.fullmatch(text[-3:])) for text in page.texts[spaced]]
    cut |= numbers & np.roll(numbers | leaders, 1)
    cut &= ~(leaders & np.roll(leaders, 1) & ~numbers & (gaps < 1.2))
    reach = np.minimum(heights, np.minimum(after[:, RIGHT] - after[:, LEFT], before[:, RIGHT] - before[:, LEFT])) / 2
    crossing = upright.between(bounds[:, 1::2].mean(axis=1), before[:, RIGHT] - reach, after[:, LEFT] + reach)
    starts = np.flatnonzero(new_line | cut | ((crossing > 0) & ~vertical))

    ends = np.append(starts[1:], len(texts))
    return Segments(
        page,
        starts,
        ends,
        merged_bounds(bounds, starts),
        np.add.reduceat(heights, starts) / (ends - starts),
        vertical[starts],
        [" ".join(texts[start:end]) for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
        unit,
        level,
        upright,
    )
