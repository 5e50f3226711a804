"""Cuts lines that run on into the next column. A newspaper's gutters are no wider than the space after a comma."""

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_part, box_size
from zoo_ocr.page import PageState, ReadBox

#: Lengths are in the boxes' heights. The least width of a gutter and of a column.
GUTTER, COLUMN = 0.45, 6
#: So many lines must start at a gutter, within this distance above and below, and with none between that crosses it.
STARTS, REACH = 4, 5
#: What is left of a gutter on either side of a cut.
MARGIN = 0.15
#: Where a box's shade varies by less than this share of its contrast, it is blank.
BLANK = 0.3


def split_at_gutters(page: PageState) -> list[ReadBox]:
    """The parts are read again, since the reader may have taken the gutter for a full stop."""
    lines = page.lines
    boxes, sizes = np.array([line.box for line in lines]), np.array([box_size(line.box) for line in lines]).clip(1)
    heights, long = sizes[:, 1], np.flatnonzero(sizes[:, 0] > COLUMN * sizes[:, 1])
    found = [(index, *gap) for index in long.tolist() for gap in _gaps(page.grey_crop(boxes[index]))]
    if not found:
        return lines
    # Places are complex numbers, on the page as it would be if it were level.
    starts, ends = (boxes[:, side].mean(axis=1) @ (1, 1j) for side in ([0, 3], [1, 2]))
    starts, ends = np.array([starts, ends]) / np.exp(1j * np.angle((ends - starts).sum()))
    owners, firsts, lasts, telling = map(np.array, zip(*found, strict=True))
    lefts, rights = (starts[owners] + shares * (ends - starts)[owners] for shares in (firsts, lasts))
    edges = np.append((rights - MARGIN * heights[owners])[telling], starts[long])
    cuts: dict[int, list[float]] = {}
    for owner, first, last, left, right in zip(owners.tolist(), firsts, lasts, lefts, rights, strict=True):
        reach, drops = REACH * heights[owner], edges.imag - right.imag
        drops = drops[(np.abs(drops) < reach) & (left.real < edges.real) & (edges.real < right.real)]
        if len(drops) < STARTS:
            continue
        crosses = (starts.real < left.real - heights) & (right.real + heights < ends.real)
        crosses[owners[(lefts.real < right.real) & (left.real < rights.real)]] = False
        bars = starts.imag[crosses] - right.imag
        if ((bars[bars < 0].max(initial=-reach) < drops) & (drops < bars[bars > 0].min(initial=reach))).sum() >= STARTS:
            margin = MARGIN * heights[owner] / sizes[owner, 0]
            cuts.setdefault(owner, []).extend((first + margin, last - margin))
    return [part for index, line in enumerate(lines) for part in _parts(line, cuts.get(index), page)]


def _gaps(grey: Array) -> list[tuple[float, float, bool]]:
    """Each wide gap's ends, as shares of the line's length, and whether no comma explains it, as in a poem."""
    height, length = grey.shape
    core = grey[height // 7 : height - height // 7]
    level = BLANK * np.ptp(core)
    inked = np.flatnonzero(np.ptp(core, axis=0) > level)
    wide = np.flatnonzero((np.diff(inked) > GUTTER * height) & (inked[:-1] > COLUMN * height))
    return [
        (first / length, last / length, np.ptp(core[: len(core) // 2 + 1, first - height // 6 - 1 : first]) > level)
        for first, last in zip((inked[wide] + 1).tolist(), inked[wide + 1].tolist(), strict=True)
    ]


def _parts(line: ReadBox, cuts: list[float] | None, page: PageState) -> list[ReadBox]:
    if not (cuts and line.reading.text):
        return [line]
    parts = page.read([box_part(line.box, start, end) for start, end in np.reshape([0, *cuts, 1], (-1, 2)).tolist()])
    return parts if all(part.reading.text and part.mean_confidence >= page.min_confidence for part in parts) else [line]
