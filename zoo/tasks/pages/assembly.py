"""A page put together from its own text and what OCR reads in its patches, and then laid out."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.results import Block, Line, Page
from zoo.tasks.pages.blocks import laid_out
from zoo.tasks.pages.content import page_content, turned_bounds, upright_matrix
from zoo.tasks.pages.drawings import without_drawings
from zoo.tasks.pages.inputs import PageInput, Patch
from zoo.tasks.pages.layout import LayoutBlock, PageContent
from zoo.tasks.pages.ruling import find_graphics

#: A line read in a picture repeats the page's own text if this share of its box lies under that.
REPEATED = 0.6
#: A picture is a scan of text, such as a table, if so many lines cover this share of it.
SCAN_LINES, SCAN_COVER = 4, 0.08
MOST_SEEN = 32
#: OCR contradicts a line if its characters are on average this likely, and the texts are less alike, in per cent.
SURE, ALIKE = 0.85, 60


def assemble(
    page: PageInput, read: Callable[[Array], list[Line]], lay_out: Callable[[PageContent], list[LayoutBlock]]
) -> Page:
    """`read` gives the lines in some pixels, an unread one as U+FFFD."""
    lines, content, matrix = gather(page, read)
    if not lines:
        return Page(page.width, page.height, [])
    # The upright box of a watermark covers much of the page, and would join whatever it crosses.
    marks = _watermarks(lines, matrix)
    if apart := list(compress(lines, marks)):
        lines = list(compress(lines, ~marks))
        content.words = page_content(lines, page.width, page.height, matrix).words
    result = laid_out(Page(page.width, page.height, lines), content, lay_out(content), matrix)
    _lay_out_sideways(result, content, matrix, lay_out)
    if apart:
        result.set_blocks([*result.blocks, *(Block("figure", line.polygon, [line]) for line in apart)])
    return result


def _lay_out_sideways(
    page: Page, content: PageContent, matrix: Array, lay_out: Callable[[PageContent], list[LayoutBlock]]
) -> None:
    """A table that runs across the page's other text came out transposed. It is laid out again, turned its own way."""

    def is_sideways(block: Block) -> bool:
        runs = np.array([line.polygon[:2] for line in block.lines]).reshape(-1, 2, 2)
        along, down = np.abs((runs[:, 1] - runs[:, 0]) @ matrix[:, :2].T).sum(axis=0)
        return bool(down > 3 * along)

    if not any(block.cells and is_sideways(block) for block in page.blocks):
        return
    turned = [block.kind != "figure" and is_sideways(block) for block in page.blocks]
    lines = [line for block in compress(page.blocks, turned) for line in block.lines]
    own = upright_matrix(lines, page.width, page.height)
    part = page_content(lines, page.width, page.height, own)
    part.rules = turned_bounds(turned_bounds(content.rules, cv2.invertAffineTransform(matrix)), own)
    blocks = [block for block, is_turned in zip(page.blocks, turned, strict=True) if not is_turned]
    place = turned.index(True)
    blocks[place:place] = laid_out(Page(page.width, page.height, lines), part, lay_out(part), own).blocks
    page.set_blocks(blocks)


def _watermarks(lines: list[Line], matrix: Array) -> Array:
    """A mask of the large lines that run aslant."""
    corners = np.array([line.polygon for line in lines])
    runs, heights = (
        np.abs((corners[:, 1] - corners[:, 0]) @ matrix[:, :2].T),
        np.hypot(*(corners[:, 3] - corners[:, 0]).T),
    )
    marks: Array = (runs.min(axis=1) > 0.25 * runs.max(axis=1)) & (heights > 1.2 * heights.min())
    marks &= heights > 1.2 * np.median(heights[~marks])
    return marks


def gather(page: PageInput, read: Callable[[Array], list[Line]]) -> tuple[list[Line], PageContent, Array]:
    """A page's lines, what a layout model is told of them, and the matrix from the page's pixels to the model's."""
    found = [[_moved(line, patch) for line in _read_once(patch.pixels, page, read)] for patch in page.patches]
    known = [*page.lines, *confirmed(page.odd_lines, [line for own in found for line in own])]
    # A picture may show the page's own text again, as its shadow or its scan.
    found = [[line for line, is_old in zip(own, _lie_on(own, known), strict=True) if not is_old] for own in found]
    lines = [*known, *(line for own in found for line in own)]
    matrix = upright_matrix(lines, page.width, page.height)
    content = page_content(lines, page.width, page.height, matrix)
    content.rules, content.pictures = turned_bounds(page.rules, matrix), turned_bounds(page.pictures, matrix)
    for patch, own in zip(page.patches, found, strict=True):
        cover = sum(np.prod(line.size) for line in own) / np.prod(patch.pixels.shape[:2]) / patch.zoom**2
        if not known or (len(own) >= SCAN_LINES and cover > SCAN_COVER):
            _add_graphics(content, patch, matrix)
    return lines, content, matrix


def _read_once(pixels: Array, page: PageInput, read: Callable[[Array], list[Line]]) -> list[Line]:
    if not page.lines:
        return read(pixels)
    key = hashlib.sha256(np.ascontiguousarray(pixels).data).digest() + str(pixels.shape).encode()
    if (lines := page.seen.get(key)) is None:
        lines = without_drawings(read(pixels), pixels)
        if len(page.seen) < MOST_SEEN:
            page.seen[key] = lines
    return lines


def _moved(line: Line, patch: Patch) -> Line:
    _, left, top, zoom = patch
    return replace(line, polygon=[[round(x * zoom + left, 1), round(y * zoom + top, 1)] for x, y in line.polygon])


def confirmed(odd: list[Line], read: list[Line]) -> list[Line]:
    """A PDF's odd lines, unless OCR is sure of other text in the place of most."""
    if not odd:
        return []
    from rapidfuzz import fuzz

    kept, middles = [], np.array([np.mean(line.polygon, axis=0) for line in read]).reshape(-1, 2)
    for line in odd:
        left, top, right, bottom = line.bounds
        there = [
            read[index] for index in np.flatnonzero(((middles > (left, top)) & (middles < (right, bottom))).all(axis=1))
        ]
        text = "".join(other.text for other in there).replace(" ", "")
        is_sure = there and all(other.confidence ** (1 / len(other.text)) > SURE for other in there)
        if not is_sure or fuzz.partial_ratio(text.lower(), line.text.replace(" ", "").lower()) >= ALIKE:
            kept.append(line)
    return odd if 2 * sum(len(line.text) for line in kept) > sum(len(line.text) for line in odd) else []


def _lie_on(lines: list[Line], known: list[Line]) -> list[bool]:
    if not (known and lines):
        return [False] * len(lines)
    polygons = np.array([line.polygon for line in known]).round().astype(np.int32)
    taken = np.zeros(np.max([line.bounds for line in lines], axis=0)[:1:-1] + 1, np.uint8)
    for polygon in polygons:
        cv2.fillConvexPoly(taken, polygon, (1,))
    cores = (
        taken[top + (bottom - top) // 4 : bottom - (bottom - top) // 4, left:right]
        for left, top, right, bottom in np.array([line.bounds for line in lines]).clip(0)
    )
    return [bool(core.sum() > REPEATED * core.size) for core in cores]


def _add_graphics(content: PageContent, patch: Patch, matrix: Array) -> None:
    """The rules and pictures in a patch's pixels take the place of the picture that it is."""
    grey = patch.pixels if patch.pixels.ndim == 2 else cv2.cvtColor(patch.pixels, cv2.COLOR_RGB2GRAY)
    matrix = np.column_stack([matrix[:, :2] * patch.zoom, matrix @ (patch.left, patch.top, 1)])
    rules, pictures = find_graphics(grey, matrix, np.array([word.bounds for word in content.words]))
    [whole] = turned_bounds(np.array([[0, 0, *grey.shape[::-1]]]), matrix)
    inside = (content.pictures[:, :2] >= whole[:2] - 1).all(axis=1) & (content.pictures[:, 2:] <= whole[2:] + 1).all(
        axis=1
    )
    content.rules = np.concatenate([content.rules, rules])
    content.pictures = np.concatenate([content.pictures[~inside], pictures])
