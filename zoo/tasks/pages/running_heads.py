"""Running heads and page numbers, known by their coming back in the same place."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from zoo.results import UNREAD, Block, Page
from zoo.results.blocks import MARGINAL, Kind

#: Pages this far apart are compared, since facing ones have different heads.
REACH = 2
#: They lie within the first share of the page's height from its edge, and little else lies within the second.
MARGIN, EDGE = 0.13, 0.075
NUMBER = re.compile(r"\d+")
NO_UNIT = "(?!.*[$€£¥￥₹₩₽%°])"
PAGE_NUMBER = re.compile(
    rf"{NO_UNIT}\W*((page|seite|p\.|第)\s*)?(\d{{1,4}}|[ivxl]{{1,6}})(\s*(/|of|von)\s*\d+)?\s*[页頁]?\W*",
    re.IGNORECASE,
)
#: One at either end of a head.
OWN_NUMBER = re.compile(
    NO_UNIT
    + r"^\W*(?:page |第 ?|[A-Z]-)?(\d{1,4}|[ivxl]{1,6})(?:\t| ?[|页]| ?/ ?\d+$| of |\W*$)|(?:\t|page |\| )(\d{1,4})\b",
    re.IGNORECASE,
)
#: A longer text must come back to count as a head.
LONGEST = 160
#: On a page of fewer lines, such as a ticket, a bare number may be what matters most.
FEW_LINES = 8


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
        return block.kind if returns or _is_likely(page, block) else "paragraph"
    # On the first page, what later pages repeat is the title or the letterhead.
    enough = 1 if not EDGE < _height_on(page, block) < 1 - EDGE else 2
    if (returns >= enough and page.page > 1) or (returns and PAGE_NUMBER.fullmatch(block.text)):
        return "header" if _height_on(page, block) < 0.5 else "footer"
    return block.kind


def _is_likely(page: Page, block: Block) -> bool:
    """Markdown leaves a header out, so a letter's date or a shop's name must not pass for one."""
    text, height = block.text, _height_on(page, block)
    if PAGE_NUMBER.fullmatch(text):
        is_doubtful = text.isdigit() and text != str(page.page) and len(page.lines) < FEW_LINES
        return not (is_doubtful or 0.25 < height < 0.75)
    if len(text) > LONGEST or MARGIN < height < 1 - 1.5 * MARGIN:
        return False
    # A head may change with the chapter. A page that is numbered, and not the first, is one of a longer document.
    numbers = (OWN_NUMBER.search(own.text) for own in page.blocks if own.kind in MARGINAL)
    return any(found and (found[1] or found[2]) not in ("1", "i") for found in numbers)


def _at_edges(page: Page) -> list[Block]:
    """The short blocks of a page's margins that a gap parts from its body. A slide's title is larger than they."""
    heights = sorted(line.size[1] for line in page.lines) or [0]
    tallest = heights[len(heights) // 2] * (1.25 if page.width > page.height else 2.5)
    edges, body = list[Block](), list[Block]()
    for block in filter(lambda block: block.lines, page.blocks):
        is_short = (
            len(block.lines) <= 3
            and block.lines[0].size[1] < tallest
            and block.kind not in ("table", "code", "footnote")
        )
        is_outer = not MARGIN < _height_on(page, block) < 1 - MARGIN
        (edges if block.kind in MARGINAL or (is_short and is_outer) else body).append(block)
    spans = [block.bounds[1::2] for block in body] or [(page.height // 2,) * 2]
    top, bottom = min(start for start, _ in spans), max(end for _, end in spans)
    return [
        block
        for block in edges
        if block.kind in MARGINAL or max(top - block.bounds[3], block.bounds[1] - bottom) > 0.5 * block.lines[0].size[1]
    ]


def _height_on(page: Page, block: Block) -> float:
    return sum(y for _, y in block.polygon) / len(block.polygon) / page.height


def _is_same(page: Page, block: Block, other_page: Page, other: Block) -> bool:
    """But for a page number."""
    if abs(_height_on(page, block) - _height_on(other_page, other)) > 0.015 or UNREAD in block.text:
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
