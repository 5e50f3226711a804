"""The graph that the network sees. Lengths are in line heights, so that neither resolution nor type size matters."""

import numpy as np

from zoo.arrays import Array, Batch
from zoo_layout import wording
from zoo_layout.neighbours import NEAREST, neighbours_of
from zoo_layout.page import BOTTOM, LEFT, RIGHT, TOP, squashed
from zoo_layout.segments import Segments

NODE_FEATURES, EDGE_FEATURES = wording.SIZE + 44, 26
#: Only the largest pictures are looked at, which keeps the time linear.
MOST_PICTURES = 64


def graph_of(segments: Segments) -> Batch:
    neighbours = neighbours_of(segments.bounds, segments.heights)
    words, ems = wording.wording_of(segments.texts)
    fonts = _fonts(segments, ems)
    nodes = [words, fonts, *_places(segments), *_near_rules(segments), *_near_pictures(segments)]
    return {
        "nodes": np.column_stack(nodes).astype(np.float32),
        "edges": _edges(segments, neighbours, fonts),
        "neighbours": neighbours,
    }


def _fonts(segments: Segments, ems: Array) -> Array:
    """Three measures of the type's size against the page's usual one, then its style."""
    page, starts, ends = segments.page, segments.starts, segments.ends
    size, bold, monospace = (np.add.reduceat(page.fonts, starts) / (ends - starts)[:, None]).T
    known = size > 0
    usual = np.median(page.fonts[:, 0][page.fonts[:, 0] > 0]) if known.any() else 1
    sides = segments.bounds[:, 2:] - segments.bounds[:, :2]
    # OCR's boxes are as high as their letters happen to be, and the letters' width tells the size better.
    pitch = np.log(np.where(segments.vertical, sides[:, 1], sides[:, 0]).clip(0.5) / ems)
    pitch -= np.quantile(pitch, 0.5, weights=ems, method="inverted_cdf")
    sizes = [np.log(segments.heights / segments.unit), np.log(np.where(known, size / usual, 1)), pitch.clip(-0.7, 1.5)]
    styles = [bold, monospace, known, page.fonts[starts, 1], page.fonts[ends - 1, 1], segments.vertical]
    return np.column_stack([3 * np.column_stack(sizes).clip(-1.5, 1.5), *styles])


def _places(segments: Segments) -> list[Array]:
    page, bounds, heights = segments.page, segments.bounds, segments.heights[:, None]
    first, size = page.bounds[segments.starts], np.array([page.width, page.height])
    margins = np.hstack([bounds[:, :2] - bounds[:, :2].min(axis=0), bounds[:, 2:].max(axis=0) - bounds[:, 2:]])
    return [
        squashed((bounds[:, 2:] - bounds[:, :2]) / heights),
        squashed((first[:, [RIGHT]] - first[:, [LEFT]]) / heights),
        squashed(margins / segments.unit),
        (bounds / np.tile(size, 2)).clip(0, 1) * 2 - 1,
        squashed(np.abs(margins[:, [LEFT]] - margins[:, [RIGHT]]) / segments.unit),
        np.broadcast_to(np.log(size / segments.unit).clip(0, 5) / 2 - 1.5, (len(bounds), 2)),
    ]


def _near_rules(segments: Segments) -> list[Array]:
    """On each side: whether there is a rule, how near, and how far it reaches past either end of the segment."""
    features = []
    for rules, bounds in (
        (segments.level_rules, segments.bounds),
        (segments.upright_rules, segments.bounds[:, [1, 0, 3, 2]]),
    ):
        x, y = bounds[:, ::2].mean(axis=1), bounds[:, 1::2].mean(axis=1)
        for below in (False, True):
            found, place, ends = rules.nearest(x, y, below)
            distance = place - bounds[:, BOTTOM] if below else bounds[:, TOP] - place
            lengths = np.column_stack([distance, (ends - bounds[:, ::2]) * (-1, 1)]) / segments.unit
            features.append(np.column_stack([found, squashed(lengths) - (1, 0, 0)]) * found[:, None])
    return features


def _near_pictures(segments: Segments) -> list[Array]:
    """The size of a picture that holds the segment, and how near one is above, below and beside it."""
    pictures, bounds = segments.page.pictures, segments.bounds[:, None]
    areas = (pictures[:, 2:] - pictures[:, :2]).prod(axis=1)
    largest = np.argsort(-areas)[:MOST_PICTURES]
    pictures, shares = pictures[largest], np.sqrt(areas[largest].clip(0) / (segments.page.width * segments.page.height))
    across, down = np.moveaxis(np.maximum(pictures[:, :2] - bounds[..., 2:], bounds[..., :2] - pictures[:, 2:]), 2, 0)
    nearness = 1 / (1 + np.maximum(across, down).clip(0) / (2 * segments.unit))
    inside, above = (across < 0) & (down < 0), pictures[:, TOP] < bounds[..., TOP]
    found = [
        inside,
        inside * shares,
        *(nearness * side for side in ((down > 0) & above, (down > 0) & ~above, ~inside & (down <= 0))),
    ]
    return [one.max(axis=1, initial=0) for one in found]


def _edges(segments: Segments, neighbours: Array, fonts: Array) -> Array:
    bounds, heights = segments.bounds.astype(np.float32).T.copy(), segments.heights.astype(np.float32)
    own, other = bounds[:, :, None], bounds[:, neighbours]
    present = neighbours != np.arange(len(neighbours))[:, None]
    # Mostly the page's usual height, since that of one short word says little.
    unit = (np.minimum(heights[:, None], heights[neighbours]) + np.float32(segments.unit)) / 2
    shifts = (other - own) / unit
    shifts = np.concatenate([shifts, (shifts[:2] + shifts[2:]) / 2])
    gaps = np.maximum(other[:2] - own[2:], own[:2] - other[2:])
    shared = (-gaps / np.minimum(other[2:] - other[:2], own[2:] - own[:2]).clip(0.5)).clip(0, 1)
    below = NEAREST[3]
    pitches = shifts[5, present[:, below], below]
    pitch = np.quantile(pitches, 0.35) if len(pitches) else 1.2
    middle, other_middle = (own[:2] + own[2:]) / 2, (other[:2] + other[2:]) / 2
    crossings = [
        rules.between(place[axis], middle[1 - axis], other_middle[1 - axis])
        for axis, rules in enumerate((segments.level_rules, segments.upright_rules))
        for place in (middle, other_middle)
    ]
    style = fonts[:, :4].astype(np.float32).T
    features = np.concatenate(
        [
            squashed(shifts),
            np.exp(-5 * np.abs(shifts[[LEFT, RIGHT, 4, 5]])),
            squashed(gaps / unit),
            np.exp(-(gaps / unit).clip(0)),
            shared,
            np.tanh(2 * (np.abs(shifts[5:]) - np.float32(pitch))),
            np.sqrt(np.minimum(crossings, 3), dtype=np.float32),
            np.tanh(2 * np.abs(style[:, neighbours] - style[:, :, None])),
            present[None],
        ]
    )
    return np.ascontiguousarray(np.moveaxis(features * present, 0, 2), np.float32)
