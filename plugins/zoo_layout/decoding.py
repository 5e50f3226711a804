"""From the network's logits to blocks."""

from dataclasses import dataclass, field

import numpy as np

from zoo import KINDS, LayoutBlock, LayoutCell, around
from zoo.arrays import Array
from zoo_layout.clustering import CERTAIN, Edges, clusters, edges_of, group_bounds, group_sums, members_of, roots
from zoo_layout.outputs import (
    CAPTION,
    FIGURE,
    HEADING,
    KIND,
    LEVEL,
    PARAGRAPH,
    SAME_BLOCK,
    SAME_CELL,
    SAME_LINE,
    SPANS,
    TABLE,
)
from zoo_layout.page import BOTTOM, LEFT, RIGHT, TOP
from zoo_layout.segments import Segments
from zoo_layout.tables import Place, grid_of, up_to_borders

#: Segments, line by line.
Lines = list[list[int]]
#: A smaller picture, in line heights, is an icon or a bullet.
LEAST_FIGURE = 2.5
#: A block lies within another if this share of its area does.
WITHIN = 0.7
#: In their heights, more space than prose leaves between its lines.
SPARSE = 1.5


@dataclass
class Draft:
    """A block, made of segments."""

    kind: int
    bounds: Array
    lines: Lines
    level: int = 0
    cells: dict[Place, Lines] = field(default_factory=dict)


def drafts_of(segments: Segments, neighbours: Array, node_logits: Array, edge_logits: Array) -> list[Draft]:
    count, edges = len(neighbours), edges_of(neighbours, edge_logits)
    blocks = clusters(count, edges, SAME_BLOCK)
    weighted = node_logits * np.sqrt(segments.ends - segments.starts)[:, None]
    blocks, strays = _without_overlaps(segments, edges, blocks, group_sums(weighted[:, KIND], blocks).argmax(axis=1))
    votes = group_sums(weighted * ~strays[:, None], blocks)
    kinds, levels = votes[:, KIND].argmax(axis=1), votes[:, LEVEL].argmax(axis=1) + 1
    edges, in_table = edges.where(blocks[edges.first] == blocks[edges.second]), kinds[blocks] == TABLE
    # Outside tables, a whole block is one cell.
    cells = np.where(in_table, clusters(count, edges.where(in_table[edges.first]), SAME_CELL), count + blocks)
    cells = np.unique(cells, return_inverse=True)[1]
    lines = _lines(segments, edges.where(cells[edges.first] == cells[edges.second]), cells)
    bounds, spans = group_bounds(segments.bounds, cells), group_sums(node_logits[:, SPANS], cells)
    owners = np.zeros(len(bounds), int)
    owners[cells] = blocks
    cell_edges, drafts = edges.between(cells), []
    for block, (own, box) in enumerate(zip(members_of(owners), group_bounds(bounds, owners), strict=True)):
        if kinds[block] != TABLE:
            drafts.append(Draft(kinds[block], box, lines[own[0]], int(levels[block]) * (kinds[block] == HEADING)))
            continue
        kept = cell_edges.where(owners[cell_edges.first] == block)
        local = Edges(np.searchsorted(own, kept.first), np.searchsorted(own, kept.second), kept.logits)
        grid = up_to_borders(grid_of(bounds[own], spans[own], local), bounds[own], segments.level_rules)
        placed = {place: _merged(segments, [lines[own[cell]] for cell in some]) for place, some in grid.items()}
        drafts += _table(segments, placed, box)
    return labels_with_values(segments.bounds, drafts)


def labels_with_values(bounds: Array, drafts: list[Draft]) -> list[Draft]:
    """Lines too far apart to be prose, each level with one line on their right, are a form's rows."""
    stacks = {
        index: np.array([around(bounds[line]) for line in draft.lines])
        for index, draft in enumerate(drafts)
        if draft.kind != TABLE and draft.lines
    }
    rows, used = [], set[int]()
    for left, labels in stacks.items():
        gaps = labels[1:, TOP] - labels[:-1, BOTTOM]
        if not len(gaps) or gaps.min() < SPARSE * (labels[:, BOTTOM] - labels[:, TOP]).max():
            continue
        middles = labels[:, 1::2].mean(axis=1)
        beside = {}  # For each block that holds nothing but values, the label of each of its lines.
        for right, boxes in stacks.items():
            values = boxes.T[:, :, None]
            level = (values[TOP] < middles) & (middles < values[BOTTOM]) & (values[LEFT] > labels[:, RIGHT])
            if (level.sum(axis=1) == 1).all():
                beside[right] = level.argmax(axis=1).tolist()
        pairs = sorted(pair for right, own in beside.items() for pair in zip(own, drafts[right].lines, strict=True))
        if [label for label, _ in pairs] == list(range(len(labels))) and used.isdisjoint([left, *beside]):
            used.update([left, *beside])
            rows += [label + value for label, (_, value) in zip(drafts[left].lines, pairs, strict=True)]
    kept = [draft for index, draft in enumerate(drafts) if index not in used]
    return kept + [Draft(PARAGRAPH, np.array(around(bounds[row])), [row]) for row in rows]


def _without_overlaps(segments: Segments, edges: Edges, blocks: Array, kinds: Array) -> tuple[Array, Array]:
    """What lies within a table, and a line that lies within other text, joins it, or it would be read out of turn.

    Also gives the segments that have moved. A figure or its caption may lie in the corner that a paragraph leaves.
    """
    bounds, near = group_bounds(segments.bounds, blocks), edges.between(blocks)
    sides = (bounds[:, 2:] - bounds[:, :2]).clip(0.5)
    areas = sides.prod(axis=1)
    first_is_smaller = areas[near.first] < areas[near.second]
    guest, host = np.where(first_is_smaller, [near.first, near.second], [near.second, near.first])
    shared = np.minimum(bounds[guest, 2:], bounds[host, 2:]) - np.maximum(bounds[guest, :2], bounds[host, :2])
    is_line = (sides[guest, 1] < 1.6 * segments.unit) & ~np.isin(kinds[guest], (FIGURE, CAPTION))
    joins = (shared.clip(0).prod(axis=1) > WITHIN * areas[guest]) & ((kinds[host] == TABLE) | is_line)
    hosts = np.arange(len(bounds))
    hosts[guest[joins]] = host[joins]
    hosts = roots(hosts)
    return np.unique(hosts[blocks], return_inverse=True)[1], hosts[blocks] != blocks


def _lines(segments: Segments, edges: Edges, cells: Array) -> list[Lines]:
    """Each cell's lines."""
    first, second = segments.bounds[edges.first], segments.bounds[edges.second]
    drop = np.abs((first - second)[:, 1::2].mean(axis=1)) / segments.heights[[edges.first, edges.second]].max(axis=0)
    edges.logits[drop < 0.3, SAME_LINE] = CERTAIN
    edges.logits[drop > 1, SAME_LINE] = -10 * CERTAIN
    groups = clusters(len(cells), edges, SAME_LINE)
    bounds, members = group_bounds(segments.bounds, groups), members_of(groups)
    lefts = segments.bounds[:, LEFT].tolist()
    # Upright columns of Chinese are read from the right, and text that was turned on its side from the left.
    upright = np.array([segments.vertical[line[0]] for line in members])
    square = np.array([segments.texts[line[0]] > "\u2e80" for line in members])
    places = np.where(upright, np.where(square, -bounds[:, RIGHT], bounds[:, LEFT]), bounds[:, TOP] + bounds[:, BOTTOM])
    lines: list[Lines] = [[] for _ in range(cells.max() + 1)]
    for group in np.argsort(places, kind="stable").tolist():
        line = members[group]
        lines[cells[line[0]]].append(line if upright[group] else sorted(line, key=lefts.__getitem__))
    return lines


def _merged(segments: Segments, cells: list[Lines]) -> Lines:
    """The lines of cells that turned out to share a place."""
    if len(cells) == 1:
        return cells[0]
    middles, merged = segments.bounds[:, 1::2].mean(axis=1), list[list[int]]()
    for line in sorted((line for lines in cells for line in lines), key=lambda line: middles[line[0]]):
        if merged and middles[line[0]] - middles[merged[-1][0]] < segments.heights[line[0]] / 2:
            merged[-1] = sorted(merged[-1] + line, key=lambda index: segments.bounds[index, LEFT])
        else:
            merged.append(line)
    return merged


def _table(segments: Segments, cells: dict[Place, Lines], bounds: Array) -> list[Draft]:
    """What has only one row or one column is text."""
    rows, columns = (len({place[axis] for place in cells}) for axis in range(2))
    if rows > 1 and columns > 1:
        return [Draft(TABLE, bounds, [line for lines in cells.values() for line in lines], cells=cells)]
    parts = list(cells.values())
    if rows == 1 and all(len(lines) == 1 for lines in parts):
        parts = [[[index for lines in parts for index in lines[0]]]]
    return [Draft(PARAGRAPH, np.array(around(segments.bounds[flat(lines)])), lines) for lines in parts]


def flat(lines: Lines) -> list[int]:
    return [index for line in lines for index in line]


def with_pictures(drafts: list[Draft], pictures: Array, unit: float) -> list[Draft]:
    """A picture joins the figure whose words it touches. With none, it is a figure, unless it is the ground of text."""
    bounds = np.array([draft.bounds for draft in drafts]).reshape(-1, 4)
    is_figure, alone = np.array([draft.kind == FIGURE for draft in drafts], bool), []
    for picture in pictures[(pictures[:, 2:] - pictures[:, :2]).min(axis=1) > LEAST_FIGURE * unit]:
        shared = (np.minimum(bounds[:, 2:], picture[2:]) - np.maximum(bounds[:, :2], picture[:2])).clip(0).prod(axis=1)
        if shared[~is_figure].sum() > 0.15 * (picture[2:] - picture[:2]).prod():
            continue
        if (shared * is_figure).any():
            draft = drafts[int((shared * is_figure).argmax())]
            draft.bounds = np.array(around(np.array([draft.bounds, picture])))
        else:
            alone.append(Draft(FIGURE, picture, []))
    return drafts + alone


def finished(draft: Draft, starts: list[int], ends: list[int]) -> LayoutBlock:
    """With words in the place of segments."""

    def worded(lines: Lines) -> Lines:
        return [[word for index in line for word in range(starts[index], ends[index])] for line in lines]

    cells = [LayoutCell(*place, worded(lines)) for place, lines in draft.cells.items()]
    lines = [line for cell in cells for line in cell.lines] if cells else worded(draft.lines)
    return LayoutBlock(KINDS[draft.kind], around(draft.bounds[None]), lines, int(draft.level), cells)
