"""Heading levels that hold across a document, by the size and weight of the type and by numbering."""

import re
import statistics
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from zoo.results import Block, Page

NUMBERING = re.compile(r"(?:\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.?(?:\s|(?=[^\x00-\x7f]))")
DEEPEST = 6


class Style(NamedTuple):
    """The smaller sorts first. OCR knows no fonts, and there the layout model's level stands for the size."""

    smallness: float
    light: bool
    from_ocr: bool


class HeadingLevels:
    def __init__(self) -> None:
        #: On how many pages each style is found with each depth of numbering, which is 0 for none.
        self.pages: Counter[tuple[Style, int]] = Counter()

    def learn(self, page: Page) -> None:
        self.pages.update({_look(block, page) for block in page.blocks if block.kind == "heading" and block.lines})

    def apply(self, page: Page) -> None:
        for block in page.blocks:
            if block.kind == "heading" and block.lines:
                block.level = min(self._levels[_look(block, page)], DEEPEST)

    @cached_property
    def _levels(self) -> dict[tuple[Style, int], int]:
        levels: dict[tuple[Style, int], int] = {}
        for from_ocr in (False, True):
            looks = {look: count for look, count in self.pages.items() if look[0].from_ocr == from_ocr}
            styles = sorted({style for style, _ in looks})
            pages = {style: sum(count for (own, _), count in looks.items() if own == style) for style in styles}
            # A cover has styles of its own, which must not push every chapter down.
            is_long = sum(pages.values()) > 2 * len(styles) + 4
            level = 0
            for style in styles:
                depths = sorted(depth for own, depth in looks if own == style)
                level += pages[style] > 1 or not is_long or not level or depths[-1] > 0
                numbered = [depth for depth in depths if depth]
                levels |= {(style, depth): level + (numbered.index(depth) if depth else 0) for depth in depths}
                level += max(len(numbered) - 1, 0) * (not from_ocr)
        # OCR's sizes are rough, so there numbering settles it.
        tops = [level for (style, depth), level in levels.items() if style.from_ocr and depth == 1]
        top = statistics.median_low(tops or [1])
        return levels | {look: top + look[1] - 1 for look in levels if look[0].from_ocr and look[1]}


def _look(block: Block, page: Page) -> tuple[Style, int]:
    numbered = NUMBERING.match(block.text)
    depth = numbered[1].count(".") + 1 if numbered else 0
    if not (fonts := [font for line in block.lines for font in line.fonts]):
        return Style(block.level, False, True), depth
    points = statistics.median_high(font.size for font in fonts) * 72 / (page.dpi[0] if page.dpi else 200)
    return Style(-round(points * 2) / 2, not any(font.bold for font in fonts), False), depth
