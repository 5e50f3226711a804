"""Training batches: the graphs of several pages side by side, with what the network should say of them."""

from dataclasses import dataclass

import numpy as np

from zoo import KINDS, LayoutBlock, LayoutCell
from zoo.arrays import Array, Batch, Rng
from zoo_layout.clustering import group_bounds, members_of
from zoo_layout.features import graph_of
from zoo_layout.noise import varied
from zoo_layout.order import block_graph
from zoo_layout.outputs import FIGURE, HEADING, LEVELS, PARAGRAPH, TABLE
from zoo_layout.page import PageArrays
from zoo_layout.segments import Segments, segments_of

#: The columns of a page's labels, which have a row for each word. The last four are a cell's first and last lanes.
BLOCK, CELL, LINE, KIND, LEVEL, ROW, COLUMN, LAST_ROW, LAST_COLUMN = range(9)
#: A loss leaves out this class.
IGNORED = -100
#: Of a page with more blocks, the order of so many is learnt at a time.
MOST_ORDERED = 110


@dataclass
class Labels:
    words: Array
    #: The number and the bounds of each figure that has no words.
    pictures: list[tuple[int, Array]]


def labels_of(blocks: list[LayoutBlock], count: int) -> Labels:
    words, cells, lines = np.full((count, 9), -1, np.int32), 0, 0
    for number, block in enumerate(blocks):
        for cell in block.cells or [LayoutCell(0, 0, 1, 1, block.lines)]:
            place = (cell.row, cell.column, cell.row + cell.row_span - 1, cell.column + cell.column_span - 1)
            cells += 1
            for line in cell.lines:
                lines += 1
                words[line] = (number, cells, lines, KINDS.index(block.kind), min(block.level, LEVELS) - 1, *place)
    return Labels(words, [(number, np.array(block.bounds)) for number, block in enumerate(blocks) if not block.lines])


def batch_of(pages: list[tuple[PageArrays, Labels]], rng: Rng) -> Batch:
    examples = [_example(page, labels, rng) for page, labels in pages]
    start = 0
    for example in examples:
        example["neighbours"] += start
        start += len(example["nodes"])
    return {name: np.concatenate([example[name] for example in examples]) for name in examples[0]}


def _example(page: PageArrays, labels: Labels, rng: Rng) -> Batch:
    changed, kept = varied(page, rng)
    segments = segments_of(changed)
    graph, own = graph_of(segments), labels.words[kept[(segments.starts + segments.ends - 1) // 2]]
    in_table = own[:, KIND] == TABLE
    first, second = own[:, None], own[graph["neighbours"]]
    same = first[..., :KIND] == second[..., :KIND]
    lanes = (first[..., ROW:LAST_ROW] <= second[..., LAST_ROW:]) & (second[..., ROW:LAST_ROW] <= first[..., LAST_ROW:])
    gridded, present = same[..., BLOCK] & in_table[:, None], graph["edges"][..., -1]
    asked = np.stack([np.ones_like(gridded), gridded, same[..., CELL], gridded, gridded], axis=2)
    # A page of many segments counts for more than one of few, but not in proportion.
    weights = np.full(len(own), (len(own) + 20) ** -0.5, np.float32)
    # The pictures move as the words did.
    shift = np.tile(np.median((changed.bounds - page.bounds[kept])[:, :2], axis=0), 2)
    return (
        graph
        | _order_example(segments, own, [(number, box + shift) for number, box in labels.pictures], rng)
        | {
            "kinds": own[:, KIND].astype(np.int64),
            "levels": np.where((own[:, KIND] == HEADING) & (own[:, LEVEL] >= 0), own[:, LEVEL], IGNORED).astype(
                np.int64
            ),
            "spans": (own[:, LAST_ROW:] > own[:, ROW:LAST_ROW]).astype(np.float32),
            "relations": np.concatenate([same, lanes], axis=2).astype(np.float32),
            "asked": asked * present[..., None],
            "weights": weights,
        }
    )


def _order_example(segments: Segments, own: Array, pictures: list[tuple[int, Array]], rng: Rng) -> Batch:
    """The blocks in order, some of them broken or of the wrong kind, as the first network may give them."""
    order = np.lexsort((segments.bounds[:, 0], own[:, LINE]))
    kinds, new_line = own[order, KIND], np.diff(own[order, LINE], prepend=-1) != 0
    breaks = new_line & (kinds != TABLE) & (kinds != FIGURE) & (rng.random(len(own)) < rng.choice((0, 0, 0.05, 0.2)))
    # The parts of a line that has wide gaps are read from the left, even if they are taken for blocks.
    alone = np.bincount(own[:, BLOCK][order], new_line)[own[order, BLOCK]] == 1
    breaks |= (
        alone
        & (np.diff(segments.bounds[order][:, ::2].ravel(), prepend=0)[::2] > 2 * segments.unit)
        & (rng.random() < 0.3)
    )
    starts = (np.diff(own[order, BLOCK], prepend=-1) != 0) | breaks
    groups = np.cumsum(starts) - 1
    members = [order[some].tolist() for some in members_of(groups)] + [[] for _ in pictures]
    bounds = np.vstack([group_bounds(segments.bounds[order], groups), *(box for _, box in pictures)])
    kinds = np.append(kinds[starts], [FIGURE] * len(pictures)).astype(int)
    kinds = np.where(
        rng.random(len(kinds)) < 0.06, rng.choice((PARAGRAPH, PARAGRAPH, HEADING, FIGURE), len(kinds)), kinds
    )
    chosen = np.argsort(np.append(own[order, BLOCK][starts], [number for number, _ in pictures]), kind="stable")
    chosen = chosen[rng.integers(max(1, len(chosen) - MOST_ORDERED)) :][:MOST_ORDERED]
    # Shuffled, since ties in the features are broken by position.
    ranks = rng.permutation(len(chosen))
    chosen = chosen[ranks]
    graph = block_graph(segments, bounds[chosen], kinds[chosen], [members[index] for index in chosen])
    pairs = graph["pairs"]
    return graph | {"pairs": pairs.reshape(-1, pairs.shape[2]), "ranks": ranks, "block_counts": np.array([len(ranks)])}
