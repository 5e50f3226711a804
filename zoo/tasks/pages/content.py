"""A page's lines, turned level and cut into words, as a layout model takes them."""

import math
from collections.abc import Sequence

import numpy as np

from zoo.arrays import Array
from zoo.geometry import WORD, transform
from zoo.results import Font, Line
from zoo.tasks.pages.layout import PageContent, PageWord

NO_FONT = Font(0.0, False, False)


def upright_matrix(lines: Sequence[Line] | Array, width: int, height: int) -> Array:
    """The 2×3 matrix that turns a page so that most of its lines, or boxes, run level, with its top left at 0, 0."""
    angle = 0.0
    if len(lines):
        corners = lines if isinstance(lines, np.ndarray) else np.array([line.polygon for line in lines])
        runs = corners[:, 1] - corners[:, 0]
        # A weighted median, which a stray vertical line cannot sway.
        mean = np.arctan2(*runs.sum(axis=0)[::-1])
        strays = (np.arctan2(runs[:, 1], runs[:, 0]) - mean + np.pi) % (2 * np.pi) - np.pi
        angle = mean + np.quantile(strays, 0.5, weights=np.hypot(*runs.T) + 1e-6, method="inverted_cdf")
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]).round(9)
    return np.column_stack([turn, -(_corners(np.array([[0, 0, width, height]]))[0] @ turn.T).min(axis=0)])


def turned_bounds(bounds: Array, matrix: Array) -> Array:
    return _bounds(transform(_corners(bounds), matrix))


def page_content(lines: Sequence[Line], width: int, height: int, matrix: Array) -> PageContent:
    """Without rules or pictures. The words are those of `line.words`, line after line."""
    texts = [WORD.findall(line.text) for line in lines]
    owners = np.repeat(np.arange(len(lines)), [len(words) for words in texts])
    edges = np.array([edge for line in lines for edge in line.word_edges]).reshape(-1, 2, 1)
    corners = transform(np.array([line.polygon for line in lines]).reshape(-1, 4, 2), matrix)[owners]
    top, bottom = (corners[:, [a]] + edges * (corners[:, [b]] - corners[:, [a]]) for a, b in ((0, 1), (3, 2)))
    bounds = _bounds(np.concatenate([top, bottom], axis=1)).tolist()
    fonts = [font for line, words in zip(lines, texts, strict=True) for font in line.fonts or [NO_FONT] * len(words)]
    found = zip(bounds, (word for words in texts for word in words), owners.tolist(), fonts, strict=True)
    words = [PageWord(tuple(box), text, owner, *font) for box, text, owner, font in found]
    *_, across, down = turned_bounds(np.array([[0, 0, width, height]]), matrix)[0].tolist()
    return PageContent(across, down, words)


def _corners(bounds: Array) -> Array:
    return bounds[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]


def _bounds(corners: Array) -> Array:
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])
