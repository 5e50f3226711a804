"""Reading order: running text column by column, and everything else row by row."""

from itertools import groupby

import numpy as np

from zoo.arrays import Array
from zoo.geometry import rectangle
from zoo.tasks.pages.layout import LayoutBlock, PageContent

LEFT, TOP, RIGHT, BOTTOM = range(4)
#: A line of running text is at least this many times as long as it is high.
PROSE_ASPECT = 7
#: A gutter needs this many such lines on each side.
COLUMN_LINES = 3


def blocks_by_rules(content: PageContent) -> list[LayoutBlock]:
    """A paragraph for each line."""
    blocks = []
    for _, group in groupby(range(len(content.words)), lambda word: content.words[word].line):
        words = list(group)
        lefts, tops, rights, bottoms = zip(*(content.words[word].bounds for word in words), strict=True)
        blocks.append(LayoutBlock("paragraph", (min(lefts), min(tops), max(rights), max(bottoms)), [words]))
    return [blocks[index] for index in reading_order([rectangle(*block.bounds) for block in blocks])]


def reading_order(boxes: list[Array]) -> list[int]:
    """The boxes' indices in order. Each box starts at its text's top left, so the page may lie any way."""
    if not boxes:
        return []
    corners = np.array(boxes)
    runs = corners[:, 1] - corners[:, 0]
    lengths = np.hypot(*runs.T)
    # The direction that most of the text runs in: a weighted median, which a stray vertical line cannot sway.
    mean = np.arctan2(*runs.sum(axis=0)[::-1])
    strays = (np.arctan2(runs[:, 1], runs[:, 0]) - mean + np.pi) % (2 * np.pi) - np.pi
    angle = mean + np.quantile(strays, 0.5, weights=lengths + 1e-6, method="inverted_cdf")
    level = corners @ np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    spans = np.hstack([level.min(axis=1), level.max(axis=1)])
    # Without their margins, the boxes of neighbouring lines do not overlap.
    sizes = (spans[:, 2:] - spans[:, :2]).min(axis=1, keepdims=True)
    spans += sizes * (0.15, 0.2, -0.15, -0.2)

    prose, order = _is_prose(spans), []
    pending = [np.arange(len(spans))]
    while pending:
        members = pending.pop()
        if parts := _split_at_gutter(spans[members], prose[members]):
            pending += [members[part] for part in reversed(parts) if part.any()]
        else:
            order += members[_by_cells(spans[members])].tolist()
    return order


def _line_heights(spans: Array) -> Array:
    """With the margins that `reading_order` took off."""
    heights: Array = (spans[:, BOTTOM] - spans[:, TOP]) / 0.6
    return heights


def _is_prose(spans: Array) -> Array:
    """Long lines that have a line of about the same extent just above or below."""
    width, height = spans[:, RIGHT] - spans[:, LEFT], _line_heights(spans)
    long = np.flatnonzero(width > PROSE_ASPECT * height)
    prose = np.zeros(len(spans), bool)
    for index in long:
        apart = np.abs(spans[long] - spans[index])
        stacked = (apart[:, TOP] > 0.4 * height[index]) & (apart[:, TOP] < 1.9 * height[index])
        aligned = (apart[:, LEFT] < 2.2 * height[index]) & (apart[:, RIGHT] < max(height[index], 0.15 * width[index]))
        prose[index] = (stacked & aligned).any()
    return prose


def _split_at_gutter(spans: Array, prose: Array) -> list[Array] | None:
    """Masks, in reading order, of what is above, on each side of and below the best gutter."""
    if prose.sum() < 2 * COLUMN_LINES:
        return None
    bands = _bands(spans)
    best, most = None, 0.0
    margin = float(np.median(spans[:, BOTTOM] - spans[:, TOP]))
    beside = np.concatenate([spans[prose, LEFT] / margin - 1, spans[prose, RIGHT] / margin + 1])
    for x in np.unique(beside.round()) * margin:
        left, right = spans[:, RIGHT] <= x, spans[:, LEFT] >= x
        blocked = np.unique(bands[~(left | right)])
        stretch = np.where(np.isin(bands, blocked), -1, np.searchsorted(blocked, bands))
        for number in np.unique(stretch[prose & (stretch >= 0)]):
            inside = stretch == number
            if (strength := _gutter_strength(spans, prose, inside & left, inside & right)) > most:
                best, most = (inside, left), strength
    if best is None:
        return None
    inside, left = best
    first, last = _without_margins(spans, bands, inside, prose, margin)
    between = (bands >= first) & (bands <= last)
    # Columns read from the left, but running text goes on before the labels of a figure beside it.
    leading = ~left if most < 1 and prose[inside & ~left].sum() > prose[inside & left].sum() else left
    return [bands < first, between & leading, between & ~leading, bands > last]


def _gutter_strength(spans: Array, prose: Array, left: Array, right: Array) -> float:
    """Over 1 between two columns, under 1 between a column and a figure's labels, else 0."""
    width = spans[:, RIGHT] - spans[:, LEFT]
    lines = [(prose & side).sum() * (width[prose & side].sum() > 0.4 * width[side].sum()) for side in (left, right)]
    if min(lines) >= COLUMN_LINES:
        return float(min(lines))
    column, aside = (spans[left], spans[right]) if lines[0] > lines[1] else (spans[right], spans[left])
    aside = aside[
        (aside[:, BOTTOM] > column[:, TOP].min(initial=np.inf))
        & (aside[:, TOP] < column[:, BOTTOM].max(initial=-np.inf))
    ]
    if max(lines) < 2 * COLUMN_LINES or len(aside) < 2:
        return 0
    # Prices and other cells are many, share their rows with the text, and keep to one edge. Two of these will do.
    height = np.median(column[:, BOTTOM] - column[:, TOP])
    offsets = np.abs(aside[:, None, [TOP, BOTTOM]].mean(axis=2) - column[:, [TOP, BOTTOM]].mean(axis=1)).min(axis=1)
    signs = (
        len(aside) > 0.2 * len(column),
        np.mean(offsets < 0.3 * height) >= 0.7,
        np.ptp(aside[:, [LEFT, RIGHT]], axis=0).min() < height,
    )
    return 0 if sum(map(bool, signs)) >= 2 else 1 - 1 / float(max(lines))


def _without_margins(spans: Array, bands: Array, inside: Array, prose: Array, margin: float) -> tuple[int, int]:
    """The columns' first and last band, less a row above or below that stands apart, such as a running head."""
    first, last = int(bands[inside].min()), int(bands[inside].max())

    def apart(band: int, upper: int) -> bool:
        gap = spans[bands == upper + 1, TOP].min() - spans[bands == upper, BOTTOM].max()
        one_row = np.ptp(spans[bands == band][:, [TOP, BOTTOM]]) < 2.5 * margin
        return bool(gap > 2 * margin and one_row and not prose[bands == band].any())

    if first == 0 and last > first and apart(first, first):
        first += 1
    if last > first and apart(last, last - 1):
        last -= 1
    return first, last


def _bands(spans: Array) -> Array:
    """For each box, the number of its band: bands are parted by blank strips right across."""
    order = np.argsort(spans[:, TOP])
    reached = np.maximum.accumulate(spans[order, BOTTOM])
    bands = np.empty(len(spans), int)
    bands[order] = np.cumsum(np.append(False, spans[order[1:], TOP] > reached[:-1]))
    return bands


def _by_cells(spans: Array) -> list[int]:
    """Row by row, keeping a cell's two lines together."""
    below = _wrapped_cells(spans)
    cells = np.setdiff1d(np.arange(len(spans)), list(below.values()))
    places = spans.copy()
    for upper, lower in below.items():
        places[upper] = spans[[upper, lower]].mean(axis=0)
    return [
        line for cell in cells[_by_rows(places[cells])].tolist() for line in (cell, below.get(cell)) if line is not None
    ]


def _wrapped_cells(spans: Array) -> dict[int, int]:
    """Upper to lower line of each close pair that stands alone, level with a single line centred beside it."""
    middles, heights = spans[:, [TOP, BOTTOM]].mean(axis=1), _line_heights(spans)
    by_height = np.argsort(middles)
    reach = np.searchsorted(middles[by_height], (middles + 1.5 * heights)[by_height])
    lefts, rights, order = spans[:, LEFT].tolist(), spans[:, RIGHT].tolist(), by_height.tolist()
    pairs = [
        (upper, lower)
        for place, (upper, end) in enumerate(zip(order, reach.tolist(), strict=True))
        for lower in order[place + 1 : end]
        if lefts[lower] < rights[upper] and lefts[upper] < rights[lower]
    ]
    partners = np.bincount(np.array(pairs, int).ravel(), minlength=len(spans))
    single = middles[partners == 0]
    return {
        upper: lower
        for upper, lower in pairs
        if partners[upper] == partners[lower] == 1
        and (np.abs(2 * single - middles[upper] - middles[lower]) < 0.4 * (middles[lower] - middles[upper])).any()
    }


def _by_rows(spans: Array) -> list[int]:
    lefts, rights = spans[:, LEFT].tolist(), spans[:, RIGHT].tolist()
    middles, heights = spans[:, [TOP, BOTTOM]].mean(axis=1).tolist(), (spans[:, BOTTOM] - spans[:, TOP]).tolist()

    def belongs(index: int, row: list[int]) -> bool:
        drop = middles[index] - sum(middles[other] for other in row) / len(row)
        shared = max(min(rights[other], rights[index]) - max(lefts[other], lefts[index]) for other in row)
        tallest = max(heights[other] for other in row)
        return bool(drop < 0.75 * min(heights[index], tallest) and shared < 2 * heights[index])

    rows: list[list[int]] = []
    for index in np.argsort(middles).tolist():
        if rows and belongs(index, rows[-1]):
            rows[-1].append(index)
        else:
            rows.append([index])
    return [index for row in rows for index in sorted(row, key=lefts.__getitem__)]
