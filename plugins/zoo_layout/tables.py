"""Puts a table's cells on a grid. Rows and columns are found alike, and are both called lanes here."""

from itertools import product

import numpy as np

from zoo.arrays import Array
from zoo_layout.clustering import Edges, clusters, group_sums
from zoo_layout.outputs import SAME_COLUMN, SAME_ROW
from zoo_layout.rules import Rules

#: A row and a column, and how many of each are spanned.
Place = tuple[int, int, int, int]
TRIES = 3
#: A cell that is level with the middles of so many rows spans them.
PASSED = 3


def grid_of(bounds: Array, spans: Array, edges: Edges) -> dict[Place, list[int]]:
    """The cells at each place, row by row. `spans` holds the logits that each spans rows, and columns."""
    rows, spanning = _rows(bounds[:, 1::2], spans[:, 0] > 0, edges), spans[:, 1] > 0
    # Columns that lie far apart have no edges to keep them so, but cells of one row tell as much.
    first_rows = np.array([lanes[0] for lanes in rows])
    for _ in range(TRIES):
        grid = _placed(rows, _lanes(bounds[:, ::2], spanning, edges, SAME_COLUMN, first_rows))
        # Where each row is divided in its own way, as in a form, there are too few columns until these make more.
        crowded = [cell for cells in grid.values() if len(cells) > 1 for cell in cells if spanning[cell]]
        if not crowded:
            break
        spanning[crowded] = False
    return grid


def up_to_borders(grid: dict[Place, list[int]], bounds: Array, rules: Rules) -> dict[Place, list[int]]:
    """A cell that spans rows takes the empty places above it, where the rule between the rows stops short of it."""
    if not (tall := [place for place in grid if place[2] > 1]):
        return grid
    taken = {
        (y, x)
        for top, left, down, across in grid
        for y, x in product(range(top, top + down), range(left, left + across))
    }
    middles = (bounds[:, :2] + bounds[:, 2:]) / 2
    plain = {place[0]: middles[cells[0]] for place, cells in grid.items() if place[2] == 1}
    for row, column, down, across in tall:
        cells = grid.pop((row, column, down, across))
        while {row, row - 1} <= plain.keys() and taken.isdisjoint(product([row - 1], range(column, column + across))):
            (x, above), (_, below) = plain[row - 1], plain[row]
            own, beside = rules.between(np.array([middles[cells[0], 0], x]), np.full(2, above), np.full(2, below))
            if own or not beside:
                break
            row, down = row - 1, down + 1
        grid[row, column, down, across] = cells
    return dict(sorted(grid.items()))


def _rows(extents: Array, spanning: Array, edges: Edges) -> list[list[int]]:
    """A cell whose text runs down past several rows spans them, whatever the network says."""
    rows = _lanes(extents, spanning, edges, SAME_ROW)
    single = np.array([len(lanes) == 1 for lanes in rows])
    lanes = np.unique([lanes[0] for lanes in rows if len(lanes) == 1], return_inverse=True)[1]
    if not len(lanes):
        return rows
    middles = np.sort(group_sums(extents[single].mean(axis=1), lanes) / np.bincount(lanes))
    tall = single & (np.diff(np.searchsorted(middles, extents))[:, 0] >= PASSED)
    return _lanes(extents, spanning | tall, edges, SAME_ROW) if tall.any() else rows


def _placed(rows: list[list[int]], columns: list[list[int]]) -> dict[Place, list[int]]:
    owners: dict[tuple[int, int], Place] = {}
    grid: dict[Place, list[int]] = {}
    for cell in sorted(range(len(rows)), key=lambda cell: len(rows[cell]) * len(columns[cell])):
        if len(rows[cell]) == len(columns[cell]) == 1:
            only = (rows[cell][0], columns[cell][0])
            grid.setdefault(owners.setdefault(only, (*only, 1, 1)), []).append(cell)
            continue
        # A spanning cell gives up the lanes that others hold, the least likely first.
        free = [(row, column) for row, column in product(rows[cell], columns[cell]) if (row, column) not in owners]
        if not free:
            grid[owners[rows[cell][0], columns[cell][0]]].append(cell)
            continue
        row, column = free[0]
        across = _run(column, {one for other, one in free if other == row})
        down = _run(row, {one for one in rows[cell] if all((one, other) not in owners for other in across)})
        place = (down.start, across.start, len(down), len(across))
        grid[place] = [cell]
        owners.update(dict.fromkeys(product(down, across), place))
    return dict(sorted(grid.items()))


def _run(start: int, allowed: set[int]) -> range:
    low = high = start
    while low - 1 in allowed:
        low -= 1
    while high + 1 in allowed:
        high += 1
    return range(low, high + 1)


def _lanes(
    extents: Array, spanning: Array, edges: Edges, relation: int, rivals: Array | None = None
) -> list[list[int]]:
    """Each cell's lanes, the likeliest first. Those that do not span make the lanes, and the others join them."""
    spanning = spanning & ~spanning.all()
    while True:
        single = np.flatnonzero(~spanning)
        groups = clusters(len(extents), edges.where(~spanning[edges.first] & ~spanning[edges.second]), relation, rivals)
        lanes = np.full(len(extents), -1)
        lanes[single], lane_extents = _in_order(extents[single], np.unique(groups[single], return_inverse=True)[1])
        wide = np.flatnonzero(spanning)
        votes = np.zeros((len(wide), len(lane_extents)))
        for own, other in ((edges.first, edges.second), (edges.second, edges.first)):
            kept = spanning[own] & ~spanning[other]
            np.add.at(votes, (np.searchsorted(wide, own[kept]), lanes[other[kept]]), edges.logits[kept, relation])
        votes += 3 * _shares(extents[wide, None], lane_extents)
        if not (homeless := votes.max(axis=1) <= 0).any():
            break
        spanning[wide[homeless]] = False
    found = [[lane] for lane in lanes.tolist()]
    for cell, row in zip(wide.tolist(), votes, strict=True):
        first, *_, last = np.flatnonzero(row > 0).repeat(2).tolist()
        found[cell] = sorted(range(first, last + 1), key=(-row).__getitem__)
    return found


def _shares(first: Array, second: Array) -> Array:
    """How much of the shorter of two extents the other covers."""
    shared = np.minimum(first[..., 1], second[..., 1]) - np.maximum(first[..., 0], second[..., 0])
    shares: Array = shared.clip(0) / np.minimum(np.diff(first)[..., 0], np.diff(second)[..., 0]).clip(0.5)
    return shares


def _in_order(extents: Array, groups: Array) -> tuple[Array, Array]:
    """Groups as lanes, numbered by position, and the lanes' extents. Groups that lie in line are one lane."""
    sizes = np.bincount(groups)[:, None]
    means = group_sums(extents, groups) / sizes
    order = np.argsort(means.sum(axis=1), kind="stable")
    lanes = np.empty(len(order), int)
    lanes[order] = np.cumsum(np.append(False, _shares(means[order[1:]], means[order[:-1]]) < 0.6))
    return lanes[groups], group_sums(means * sizes, lanes) / group_sums(sizes, lanes)
