"""Correlation clustering: groups in which the evidence for belonging together outweighs that against."""

from dataclasses import dataclass

import numpy as np

from zoo.arrays import Array
from zoo_layout.page import merged_bounds

#: No one edge counts for more, as a logit.
CERTAIN = 6.0


@dataclass
class Edges:
    first: Array
    second: Array
    #: A row of logits for each.
    logits: Array

    def between(self, groups: Array) -> "Edges":
        """The edges between groups of nodes, with their logits summed. A node of a negative group is left out."""
        first, second = groups[self.first], groups[self.second]
        kept = (first != second) & (first >= 0) & (second >= 0)
        low, high, count = np.minimum(first, second)[kept], np.maximum(first, second)[kept], int(groups.max()) + 1
        keys, places = np.unique(low * count + high, return_inverse=True)
        sums = [np.bincount(places, column, len(keys)) for column in self.logits[kept].T]
        return Edges(*np.divmod(keys, max(count, 1)), np.stack(sums, axis=1))

    def where(self, kept: Array) -> "Edges":
        return Edges(self.first[kept], self.second[kept], self.logits[kept])


def edges_of(neighbours: Array, logits: Array) -> Edges:
    own = np.arange(len(neighbours))
    directed = Edges(own.repeat(neighbours.shape[1]), neighbours.ravel(), logits.reshape(neighbours.size, -1))
    directed.logits = directed.logits.clip(-CERTAIN, CERTAIN)
    return directed.between(own)


def clusters(count: int, edges: Edges, relation: int, rivals: Array | None = None) -> Array:
    """Each node's group, numbered from 0. Nodes with the same number in `rivals` are evidence against one group."""
    rivals = np.arange(count) if rivals is None else rivals
    weights = edges.logits[:, relation]
    groups = _components(count, edges.where(weights > 0))
    within = groups[edges.first] == groups[edges.second]
    pairs, repeats = np.unique(rivals * count + groups, return_counts=True)
    disputed = np.isin(groups, np.append(groups[edges.first[within & (weights <= 0)]], pairs[repeats > 1] % count))
    if disputed.any():
        groups = np.where(disputed, _greedy(rivals, edges.where(within & disputed[edges.first]), relation), groups)
    return np.unique(groups, return_inverse=True)[1]


def roots(parents: Array) -> Array:
    while (parents != parents[parents]).any():
        parents = parents[parents]
    return parents


def _components(count: int, edges: Edges) -> Array:
    """The lowest node that each is connected to."""
    lowest = np.arange(count)
    while ((first := lowest[edges.first]) != (second := lowest[edges.second])).any():
        np.minimum.at(lowest, np.maximum(first, second), np.minimum(first, second))
        lowest = roots(lowest)
    return lowest


def _greedy(rivals: Array, edges: Edges, relation: int) -> list[int]:
    """A node of each node's group. Strongest first, an edge joins two groups if the sum of their edges agrees."""
    count, weights, held = len(rivals), edges.logits[:, relation], [{number} for number in rivals.tolist()]
    drawn = np.argsort(-weights, kind="stable")[: (weights > 0).sum()]
    links: list[dict[int, float]] = [{} for _ in range(count)]
    for first, second, weight in zip(edges.first.tolist(), edges.second.tolist(), weights.tolist(), strict=True):
        links[first][second] = links[second][first] = weight
    groups, members = list(range(count)), [[node] for node in range(count)]
    for first, second in zip(edges.first[drawn].tolist(), edges.second[drawn].tolist(), strict=True):
        kept, gone = groups[first], groups[second]
        if kept == gone or links[kept][gone] <= 0:
            continue
        if len(members[kept]) < len(members[gone]):
            kept, gone = gone, kept
        if len(held[kept] & held[gone]) > max(1, len(held[gone]) / 3):
            continue
        held[kept] |= held[gone]
        for node in members[gone]:
            groups[node] = kept
        members[kept] += members[gone]
        for other, weight in links[gone].items():
            del links[other][gone]
            if other != kept:
                links[kept][other] = links[other][kept] = links[kept].get(other, 0) + weight
    return groups


def members_of(groups: Array) -> list[list[int]]:
    members: list[list[int]] = [[] for _ in range(groups.max() + 1)]
    for node, group in enumerate(groups.tolist()):
        members[group].append(node)
    return members


def group_sums(values: Array, groups: Array) -> Array:
    sums = np.zeros((groups.max() + 1, *values.shape[1:]))
    np.add.at(sums, groups, values)
    return sums


def group_bounds(bounds: Array, groups: Array) -> Array:
    order = np.argsort(groups, kind="stable")
    return merged_bounds(bounds[order], np.flatnonzero(np.diff(groups[order], prepend=-1)))
