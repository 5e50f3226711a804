"""A layout model's blocks, which name words, as a page's blocks, which hold lines."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, groupby

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import WORD, transform
from zoo.results import Block, Cell, Line, Page, Polygon
from zoo.results.paragraphs import pitch
from zoo.tasks.pages.cut_words import mark_cut_words
from zoo.tasks.pages.layout import Bounds, LayoutBlock, LayoutCell, PageContent


def laid_out(page: Page, content: PageContent, blocks: Sequence[LayoutBlock], matrix: Array) -> Page:
    """`content` holds the words of `page.all_lines`. A line that runs across blocks or cells is cut there."""
    sources, words = page.all_lines, content.words
    firsts = [0, *accumulate(np.bincount([word.line for word in words], minlength=len(sources)).tolist())]
    placed: list[tuple[Polygon, Bounds]] = []

    def lines_of(rows: list[list[int]]) -> list[Line]:
        runs: list[list[int]] = []
        for row in rows:
            # A model puts a line's pieces in order from the left, which Hebrew and Arabic are not.
            ordered = (word for _, own in groupby(row, lambda word: words[word].line) for word in sorted(own))
            for place, word in enumerate(ordered):
                if place and word == runs[-1][1] and words[word].line == words[word - 1].line:
                    runs[-1][1] += 1
                else:
                    runs.append([word, word + 1])
        return [
            _part(sources[line], start - firsts[line], end - firsts[line], firsts[line + 1] - firsts[line])
            for start, end in runs
            for line in [words[start].line]
        ]

    def polygon_for(bounds: Bounds) -> Polygon:
        """Filled in below, for all at once."""
        placed.append(([], bounds))
        return placed[-1][0]

    def around(rows: list[list[int]]) -> Bounds:
        lefts, tops, rights, bottoms = zip(*(words[word].bounds for row in rows for word in row), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def cell_of(cell: LayoutCell) -> Cell:
        lines = lines_of(cell.lines)
        if 1 < len(lines) == len(cell.lines):
            mark_cut_words(lines, [around([row]) for row in cell.lines], np.reshape(content.rules, (-1, 4)))
        return Cell(cell.row, cell.column, cell.row_span, cell.column_span, polygon_for(around(cell.lines)), lines)

    made = []
    for block in blocks:
        cells = [cell_of(cell) for cell in block.cells if any(cell.lines)]
        lines = [line for cell in cells for line in cell.lines] if cells else lines_of(block.lines)
        if block.kind == "code":
            lines = [_aligned(line, width) for width in [pitch(lines)] for line in lines]
        made.append(Block(block.kind, polygon_for(block.bounds), lines, block.level, cells))
    corners = np.array([bounds for _, bounds in placed]).reshape(-1, 4)[:, [[0, 1], [2, 1], [2, 3], [0, 3]]]
    corners = transform(corners, cv2.invertAffineTransform(matrix)).clip(0, (page.width, page.height))
    for (polygon, _), points in zip(placed, corners.astype(float).round(1).tolist(), strict=True):
        polygon += points
    page = replace(page)
    page.set_blocks(made)
    return page


def _part(line: Line, start: int, end: int, count: int) -> Line:
    """The words from `start` up to `end`, of a line that has `count`."""
    if end - start == count:
        return line
    spans, edges = [word.span() for word in WORD.finditer(line.text)], line.word_edges[2 * start : 2 * end]
    first, last, low, high = spans[start][0], spans[end - 1][1], min(edges), max(edges)
    a, b, c, d = (complex(*point) for point in line.polygon)
    corners = (a + low * (b - a), a + high * (b - a), d + high * (c - d), d + low * (c - d))

    def within(places: Sequence[float]) -> Sequence[float]:
        return array("f", [(place - low) / max(high - low, 1e-6) for place in places])

    return replace(
        line,
        text=line.text[first:last],
        polygon=[[round(corner.real, 1), round(corner.imag, 1)] for corner in corners],
        offsets=within(line.offsets[first:last]),
        edges=within(edges),
        fonts=line.fonts[start:end],
    )


def _aligned(line: Line, width: float) -> Line:
    """A line of code from a PDF, with as many spaces between its words as there is room for."""
    if not (line.fonts and all(font.monospace for font in line.fonts)):
        return line
    text, edges, length = "", line.word_edges, line.size[0]
    for place, word in enumerate(WORD.finditer(line.text)):
        if place and line.text[word.start() - 1] == " ":
            text += " " * max(1, round((edges[2 * place] - edges[2 * place - 1]) * length / width))
        text += word[0]
    return replace(line, text=text)
