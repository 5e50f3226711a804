"""Reading order. The network says of each two blocks which comes first, and what stands above a block precedes it."""

import numpy as np

from zoo import KINDS
from zoo.arrays import Array, Batch
from zoo_layout.outputs import FIGURE
from zoo_layout.page import BOTTOM, LEFT, RIGHT, TOP, squashed
from zoo_layout.segments import Segments

BLOCK_FEATURES, PAIR_FEATURES = len(KINDS) + 16, 25
#: A page of more blocks is ordered in bands of this many, since the time goes with the square of their number.
MOST_BLOCKS = 320
#: In line heights, how far a line stands from others of its column if it is alone.
LONE = 3
FLOATS = [KINDS.index(kind) for kind in ("figure", "caption", "header", "footer", "footnote")]


def block_graph(segments: Segments, bounds: Array, kinds: Array, members: list[list[int]]) -> Batch:
    """`members` lists each block's segments in order. A picture has none."""
    unit, ends = segments.unit, np.array([(one[0], one[-1]) if one else (0, 0) for one in members]).T
    worded = np.array([bool(one) for one in members])
    first, last = segments.bounds[ends]
    extent = np.tile(bounds[:, 2:].max(axis=0) - bounds[:, :2].min(axis=0), 2).clip(1)
    text = [
        np.log(segments.heights[ends[0]] / unit) * 2,
        squashed((first[:, LEFT] - bounds[:, LEFT]) / unit),
        squashed((bounds[:, RIGHT] - last[:, RIGHT]) / unit),
        segments.vertical[ends[0]],
        [segments.texts[index][:1].islower() for index in ends[0]],
        [segments.texts[index][:1].isdigit() for index in ends[0]],
        [segments.texts[index][-1:] in ".。!！?？”" for index in ends[1]],
        [segments.texts[index][-1:] in ":：" for index in ends[1]],
        np.log1p([len(one) for one in members]) / 2,
    ]
    blocks = [
        np.eye(len(KINDS))[kinds],
        (bounds - np.tile(bounds[:, :2].min(axis=0), 2)) / extent * 2 - 1,
        squashed((bounds[:, 2:] - bounds[:, :2]) / unit),
        worded,
        np.column_stack(text) * worded[:, None],
    ]
    return {"blocks": np.column_stack(blocks).astype(np.float32), "pairs": _pairs(segments, bounds)}


def _cores(bounds: Array, unit: float) -> Array:
    margins = np.minimum(0.25 * unit, 0.3 * (bounds[:, 2:] - bounds[:, :2]))
    return np.hstack([bounds[:, :2] + margins, bounds[:, 2:] - margins]).astype(np.float32)


def _pairs(segments: Segments, bounds: Array) -> Array:
    cores = _cores(bounds, segments.unit)
    own, other, unit = cores.T[:, :, None], cores.T[:, None], np.float32(segments.unit)
    shifts, gaps = (other - own) / unit, np.maximum(other[:2] - own[2:], own[:2] - other[2:])
    shared = (-gaps / (other[2:] - other[:2]).clip(0.5)).clip(0, 1)
    middle, other_middle = (own[:2] + own[2:]) / 2, (other[:2] + other[2:]) / 2
    over = (gaps[0] < 0) & (middle[1] < other_middle[1])
    before = (gaps[1] < 0) & (middle[0] < other_middle[0])
    # Whether a third block stands between two, over or under both, or between two that are side by side.
    upper, left = over.astype(np.float32), before.astype(np.float32)
    through, shaded, carried, apart = (
        one > 0 for one in (upper @ upper, upper.T @ upper, upper @ upper.T, left @ left)
    )
    cuts = [_ranks(cores, axis) for axis in range(2)]
    signed = [over & ~through, through, before & ~apart, *(ranks[:, None] < ranks for ranks in cuts)]
    features = [
        *squashed(shifts),
        *np.exp(-np.abs(shifts)),
        *squashed(gaps / unit),
        *shared,
        *shared.transpose(0, 2, 1),
        *(one.astype(np.float32) - one.T for one in signed),
        *(np.abs(ranks[:, None] - ranks) == 1 for ranks in cuts),
        shaded,
        carried,
        segments.level_rules.between(middle[0], middle[1], other_middle[1]) > 0,
        segments.upright_rules.between(middle[1], middle[0], other_middle[0]) > 0,
    ]
    return np.stack(features, axis=2, dtype=np.float32)


def _ranks(bounds: Array, first_axis: int) -> Array:
    """Each block's place after a recursive XY-cut, which prefers one axis and else takes the widest gap."""
    boxes, order, pending = bounds.tolist(), [], [list(range(len(bounds)))]
    while pending:
        members = pending.pop()
        for axis in (first_axis, 1 - first_axis) if len(members) > 1 else ():
            members.sort(key=lambda index, axis=axis: boxes[index][axis])  # type: ignore[misc]
            reached, gaps = boxes[members[0]][axis + 2], {}
            for place, index in enumerate(members):
                if boxes[index][axis] > reached:
                    gaps[place] = boxes[index][axis] - reached
                reached = max(reached, boxes[index][axis + 2])
            if gaps:
                cuts = [0, *(gaps if axis == first_axis else [max(gaps, key=gaps.__getitem__)]), len(members)]
                pending += [members[start:end] for start, end in zip(cuts[-2::-1], cuts[:0:-1], strict=True)]
                break
        else:
            order += sorted(members, key=lambda index: boxes[index][TOP])
    return np.argsort(order)


def _must_follow(cores: Array, unit: float) -> Array:
    """Whether each block must come after each other, whatever the network says."""
    own, other = cores.T[:, :, None], cores.T[:, None]
    shared = np.minimum(own[RIGHT], other[RIGHT]) - np.maximum(own[LEFT], other[LEFT])
    stacked = shared > np.minimum(own[RIGHT] - own[LEFT], other[RIGHT] - other[LEFT]) / 2
    gaps = np.maximum(other[TOP] - own[BOTTOM], own[TOP] - other[BOTTOM])
    level, below = gaps < 0, other[BOTTOM] < own[TOP]
    # Where no blocks stand side by side and a wide one shows that there is one column, alignment does not matter.
    paired = np.sort(cores[level.sum(axis=1) > 1, TOP])
    first, last = np.searchsorted(paired, cores[:, TOP]), np.searchsorted(paired, cores[:, TOP], "right")
    in_stretch = (first[:, None] == first) & (first == last) & (first == last)[:, None]
    linked = (stacked & in_stretch).astype(np.float32)
    follows: Array = below & (stacked | (linked @ linked > 0) | (not len(paired)))
    # A lone remark at the end of a line, such as a date, belongs to that line and is no column.
    is_line = (cores[:, BOTTOM] - cores[:, TOP] < unit) & (level.sum(axis=1) == 2)
    for start, end in np.argwhere(level & is_line & is_line[:, None] & (own[RIGHT] < other[LEFT])):
        if (stacked[end] & ~stacked[start] & (gaps[end] < LONE * unit)).sum() == 1:
            follows[:, end] |= follows[:, start]
    return follows


def _after_text(cores: Array, kinds: Array) -> Array:
    """A figure set into the bottom left corner of a column follows the text beside it, as a footnote would."""
    follows, is_text = np.zeros((len(cores),) * 2, bool), ~np.isin(kinds, FLOATS)
    for figure in np.flatnonzero(kinds == FIGURE).tolist():
        left, top, right, _ = cores[figure]
        in_line = is_text & (cores[:, LEFT] < right) & (left < cores[:, RIGHT])
        if in_line.any() and (last := cores[in_line][cores[in_line, BOTTOM].argmax()])[BOTTOM] < top:
            follows[figure] = (
                is_text & (cores[:, BOTTOM] > top) & (right < cores[:, LEFT]) & (cores[:, LEFT] < last[RIGHT])
            )
    return follows


def reading_order(precedes: Array, bounds: Array, unit: float, kinds: Array | None = None) -> list[int]:
    """From the logit that each block precedes each other: next comes the one that the fewest others should precede."""
    follows = _must_follow(cores := _cores(bounds, unit), unit)
    if kinds is not None:
        follows |= _after_text(cores, kinds)
    costs = np.logaddexp(0, -precedes.astype(float)) + 1e4 * follows
    totals, order = costs.sum(axis=1), []
    for _ in range(len(bounds)):
        order.append(best := int(totals.argmin()))
        totals -= costs[:, best]
        totals[best] = np.inf
    return order
