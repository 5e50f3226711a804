"""Makes a typeset page's words what OCR, or another maker's PDF, would have given."""

import re
from dataclasses import replace

import numpy as np

from zoo.arrays import Array, Rng
from zoo.results import UNREAD
from zoo_layout.page import BOTTOM, LEFT, RIGHT, TOP, PageArrays, merged_bounds

ASCENDING, DESCENDING = re.compile(r"[^acemnopqrsuvwxyzg .,:;–—=-]"), re.compile(r"[gjpqy(),;/\[\]@\u2e80-\uffff]")
#: Marks that OCR often misses.
FAINT = re.compile(r"[.·•▪◦–—*†=-]+")
#: What a bullet becomes in a symbol font that does not say so, or in OCR.
FALSE_BULLETS = (*"·.-nlvüqeØ§ｲ", UNREAD)


def varied(page: PageArrays, rng: Rng) -> tuple[PageArrays, Array]:
    """The page, and which of its words are left. A page that OCR has read already gets only the lighter changes."""
    unit = float(np.median(page.bounds[:, BOTTOM] - page.bounds[:, TOP]))
    page, kept = replace(page, bounds=page.bounds.copy(), fonts=page.fonts.copy()), np.arange(len(page.bounds))
    if rng.random() < 0.15:
        page.texts = np.where(page.texts == "•", str(rng.choice(FALSE_BULLETS)), page.texts)
    scanned = bool(page.fonts.any()) and rng.random() < 0.5
    if scanned:
        page, kept = _as_read(page, unit, rng)
        if rng.random() < 0.3:
            order = _run_across(page, unit, rng)
            page, kept = page.only(order), kept[order]
    else:
        page.fonts[:, 1:] *= rng.random(2) < 0.85  # Many fonts do not say that they are bold, or monospaced.
    page.lines = np.cumsum((np.diff(page.lines, prepend=-1) != 0) | (rng.random(len(kept)) < rng.choice((0, 0, 0.01))))
    page.rules, page.pictures = _varied_rules(page, unit, scanned, rng), _varied_pictures(page, unit, rng)
    return _reframed(page, unit, rng), kept


def _as_read(page: PageArrays, unit: float, rng: Rng) -> tuple[PageArrays, Array]:
    faint = np.array([len(text) < 3 or text[2] in ".-=*" for text in page.texts])
    faint[faint] = [bool(FAINT.fullmatch(text)) for text in page.texts[faint]]
    missed = np.where(faint, rng.choice((0, 0.3, 1)), rng.choice((0, 0, 0.005)))
    kept = np.flatnonzero(rng.random(len(faint)) >= missed)
    page = page.only(kept := kept if len(kept) else np.arange(len(faint)))
    bounds, heights = page.bounds, page.bounds[:, BOTTOM] - page.bounds[:, TOP]
    gaps = (bounds[:, LEFT] - np.roll(bounds[:, RIGHT], 1)) / heights
    new_line = (np.diff(page.lines, prepend=-1) != 0) | (
        gaps > rng.uniform(0.6, 1.4) + rng.normal(0, 0.15, len(gaps)).clip(-0.1)
    )
    # A headline that runs down is found as one line, or in pieces.
    stacked = np.abs(bounds - np.roll(bounds, 1, axis=0) - np.outer(heights, (0, 1, 0, 1))).max(axis=1) < 0.15 * heights
    alone = new_line & np.roll(new_line, -1) & (page.texts > "\u2e80") & (heights > 1.2 * unit)
    new_line[1:] &= ~(stacked & alone & np.roll(alone, 1) & (rng.random(len(gaps)) < rng.choice((1, 1, 0.6))))[1:]
    starts, page.lines = np.flatnonzero(new_line), np.cumsum(new_line) - 1
    texts = ["".join(words) for words in np.split(page.texts, starts[1:])]
    # A detector's box follows the ink more or less closely, with a margin.
    tight = rng.uniform(0.2, 1)
    above = np.array([0.14 if ASCENDING.search(text) else 0.14 + 0.2 * tight for text in texts])
    below = np.array([0.04 if DESCENDING.search(text) else 0.04 + 0.17 * tight for text in texts])
    margin, shake = rng.uniform(0.06, 0.3), rng.uniform(0.01, 0.06)
    moves = np.column_stack([above - margin, margin - below]) + rng.normal(0, shake, (len(texts), 2))
    bounds[:, 1::2] += moves[page.lines] * heights[:, None]
    # Within a line, a word's ends are guessed from where its letters were seen, and reach into the spaces.
    grown = np.minimum(rng.uniform(0.08, 0.28), rng.uniform(0.25, 0.4) * gaps.clip(0)) * ~new_line
    spread = np.column_stack([-grown, np.roll(grown, -1)])
    sideways = spread * rng.uniform(0.6, 1.3, spread.shape)
    sideways += rng.normal(0, shake, spread.shape) * np.column_stack([new_line, np.roll(new_line, -1)])
    sideways += rng.uniform(0.05, 0.32) * np.column_stack([-1 * new_line, np.roll(new_line, -1)])
    overshoots = rng.uniform(0, 0.7, spread.shape) * (rng.random(spread.shape) < rng.choice((0, 0.02, 0.1)))
    sideways += overshoots * np.column_stack([-1 * new_line, np.roll(new_line, -1)])
    bounds[:, ::2] += sideways * heights[:, None]
    if rng.random() < 0.6:  # What is left of a tilt or a curl once the page is levelled.
        x, y = (bounds[:, :2] - (page.width / 2, page.height / 2)).T
        tilt, lean, curl = rng.normal(0, (0.003, 0.003, 0.004))
        bounds += np.tile(np.column_stack([lean * y, (tilt + curl * x / page.width) * x]), 2)
    bounds[:, 2:] = np.maximum(bounds[:, 2:], bounds[:, :2] + 0.1 * unit)
    page.fonts[:] = 0
    page.texts[(rng.random(len(starts)) < rng.choice((0, 0, 0, 0.03)))[page.lines]] = UNREAD
    return page, kept


def _run_across(page: PageArrays, unit: float, rng: Rng) -> Array:
    """Joins a few long lines to those across a narrow gutter, and gives the words' new order."""
    starts = np.flatnonzero(np.diff(page.lines, prepend=-1))
    boxes = merged_bounds(page.bounds, starts)
    long = np.flatnonzero(boxes[:, RIGHT] - boxes[:, LEFT] > 8 * unit)
    for line in rng.permutation(long)[: len(long) // 30]:
        apart = np.abs(boxes[long][:, [LEFT, TOP]] - boxes[line, [RIGHT, TOP]]) / unit
        for beside in long[(apart < (0.9, 0.3)).all(axis=1) & (long > line)][:1]:
            page.bounds[starts[line + 1] - 1, RIGHT] = boxes[beside, LEFT]
            page.lines[page.lines == beside] = page.lines[starts[line]]
    return np.argsort(page.lines, kind="stable")


def _varied_rules(page: PageArrays, unit: float, scanned: bool, rng: Rng) -> Array:
    rules = page.rules
    if scanned:
        rules = rules[
            rng.random(len(rules)) >= rng.choice((0, 0, 0, 0.03, 0.15, 1), p=(0.25, 0.25, 0.2, 0.15, 0.1, 0.05))
        ]
        rules = rules + np.tile(rng.normal(0, 0.03 * unit, (len(rules), 2)), 2)
    words = page.bounds[rng.integers(len(page.bounds), size=rng.choice((0, 0, 0, 2, 5)))]
    added = [words[:, [LEFT, BOTTOM, RIGHT, BOTTOM]] - (0, 0.12 * unit, 0, 0.1 * unit)]  # Underlining.
    size = np.array([page.width, page.height])
    if rng.random() < 0.2:  # A frame, or the paper's edges.
        low, high = page.bounds[:, :2].min(axis=0), page.bounds[:, 2:].max(axis=0)
        frame = np.append(low * rng.uniform(0, 0.95), high + (size - high) * rng.uniform(0.05, 1))
        added.append(frame[[[0, 1, 2, 1], [0, 3, 2, 3], [0, 1, 0, 3], [2, 1, 2, 3]]][rng.random(4) < 0.8])
    if scanned and rng.random() < 0.25:  # Folds, streaks, and edges in pictures.
        starts = rng.random((count := rng.integers(1, 8), 2)) * size
        lengths = np.eye(2)[rng.integers(2, size=count)] * unit * rng.uniform(1.2, 7, (count, 1))
        added.append(np.hstack([starts, starts + lengths]))
    return np.concatenate([rules, *added]).astype(np.float32)


def _varied_pictures(page: PageArrays, unit: float, rng: Rng) -> Array:
    pictures = page.pictures[rng.random(len(page.pictures)) > 0.15]
    if rng.random() < 0.15:  # Shading, a seal or a watermark, taken for a picture.
        start = rng.integers(len(page.bounds))
        ground = merged_bounds(page.bounds[start : start + rng.integers(5, 200)], np.array([0]))
        pictures = np.concatenate([pictures, ground + unit * np.array([-1, -1, 1, 1], np.float32) / 2])
    return pictures


def _reframed(page: PageArrays, unit: float, rng: Rng) -> PageArrays:
    """With other margins, and wider or narrower type."""
    shift, stretch = np.zeros(2), np.array([np.exp(rng.normal(-0.02, 0.1)), 1])
    size = np.array([page.width, page.height])
    if rng.random() < 0.2:
        widest = rng.choice((2, 8, 30)) * unit
        shift = rng.uniform(0, widest, 2) - page.bounds[:, :2].min(axis=0)
        size = page.bounds[:, 2:].max(axis=0) + shift + rng.uniform(0, widest, 2)
    page.width, page.height = (size * stretch).clip(1).tolist()
    page.bounds, page.rules, page.pictures = (
        ((one + np.tile(shift, 2)) * np.tile(stretch, 2)).astype(np.float32)
        for one in (page.bounds, page.rules, page.pictures)
    )
    return page
