"""Running heads and page numbers, known by their coming back in the same place."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from zoo.results import Block, Page
from zoo.results.blocks import MARGINAL, Kind

#: Pages this far apart are compared, since facing ones have different heads.
REACH = 2
#: They lie within this share of the page's height from its edge.
MARGIN = 0.13
NUMBER = re.compile(r"\d+")
PAGE_NUMBER = re.compile(
    r"\W*((page|seite|p\.|第)\s*)?(\d{1,4}|[ivxl]{1,6})(\s*(/|of|von)\s*\d+)?\s*[页頁]?\W*", re.IGNORECASE
)
#: Markdown leaves out a header, so one longer than this must come back to count as one.
LONGEST = 160


def with_running_heads(pages: Iterable[Page]) -> Iterator[Page]:
    """Copies, in which they are marked. A layout model sees one page, and can only guess."""
    coming = ((page, _at_edges(page)) for page in pages)
    behind, ahead = deque[tuple[Page, list[Block]]](maxlen=REACH), deque(islice(coming, REACH))
    while ahead:
        ahead += islice(coming, 1)
        page, edges = ahead.popleft()
        others = [(other, block) for other, blocks in (*behind, *ahead) for block in blocks]
        kinds = {id(block): _kind(page, block, others) for block in edges}
        blocks = [replace(block, kind=kinds.get(id(block), block.kind)) for block in page.blocks]
        for block in blocks:
            block.level *= block.kind == "heading"
        behind.append((page, edges))
        yield replace(page, blocks=blocks)


def _kind(page: Page, block: Block, others: list[tuple[Page, Block]]) -> Kind:
    returns = sum(_is_same(page, block, *other) for other in others)
    if block.kind in MARGINAL:
        return block.kind if returns or len(block.text) <= LONGEST else "paragraph"
    if returns >= 2 or (returns and PAGE_NUMBER.fullmatch(block.text)):
        return "header" if _height_on(page, block) < 0.5 else "footer"
    return block.kind


def _at_edges(page: Page) -> list[Block]:
    """The short blocks of a page's margins that a gap parts from its body. A slide's title is larger than they."""
    written = [block for block in page.blocks if block.lines]
    heights = sorted(line.size[1] for line in page.lines)
    found = [
        block
        for block in written
        if not MARGIN < _height_on(page, block) < 1 - MARGIN
        and len(block.lines) <= 3
        and block.kind not in ("table", "code", "caption", "footnote")
        and heights
        and block.lines[0].size[1] < 1.25 * heights[len(heights) // 2]
    ]
    body = [block.bounds for block in written if not any(block is edge for edge in found)]
    top, bottom = (
        min((edges[1] for edges in body), default=page.height / 2),
        max((edges[3] for edges in body), default=page.height / 2),
    )
    return [
        block
        for block in written
        if block.kind in MARGINAL
        or (
            any(block is edge for edge in found)
            and max(top - block.bounds[3], block.bounds[1] - bottom) > 0.8 * block.lines[0].size[1]
        )
    ]


def _height_on(page: Page, block: Block) -> float:
    return sum(y for _, y in block.polygon) / len(block.polygon) / page.height


def _is_same(page: Page, block: Block, other_page: Page, other: Block) -> bool:
    """But for a page number."""
    if abs(_height_on(page, block) - _height_on(other_page, other)) > 0.015:
        return False
    texts = ["".join(each.text.split()) for each in (block, other)]
    if NUMBER.sub("0", texts[0]) != NUMBER.sub("0", texts[1]):
        return False
    pairs = [(one, two) for one, two in zip(*map(NUMBER.findall, texts), strict=True) if one != two]
    counts_pages = all(len(one + two) <= 8 and int(one) - int(two) == page.page - other_page.page for one, two in pairs)
    # "Invoice 17" and "Invoice 18" count up too.
    return not pairs or (
        len(pairs) == 1 and counts_pages and (other.kind in MARGINAL or bool(PAGE_NUMBER.fullmatch(block.text)))
    )
