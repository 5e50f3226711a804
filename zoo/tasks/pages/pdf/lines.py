"""Characters joined into words and lines."""

import re
import unicodedata
from array import array

import numpy as np

from zoo.arrays import Array
from zoo.geometry import WIDE
from zoo.results import UNREAD, Font, Line
from zoo.tasks.pages.pdf.bidi import logical_order, with_brackets_facing
from zoo.tasks.pages.pdf.characters import Characters

#: Lengths are in ems. A line's box reaches this far above and below its baseline.
ASCENT, DESCENT = 0.9, 0.25
#: A gap is a space from the first length, or from the second where PDFium sees one too. Chinese needs the third.
SPACE, LEAST_SPACE, WIDE_SPACE = 0.17, 0.06, 0.45
#: A longer gap ends a line, as does a longer step back, up or down.
GAP, STEP = 1.5, 0.6
#: TeX sets an accent as a character of its own, over its letter.
ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸˛", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328", strict=True)
)
SUPERSCRIPTS = dict(zip(map(ord, "0123456789-−"), map(ord, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻"), strict=True))
MOST_BARS = 400
NO_WIDTH = [0x200B, 0xFEFF]
IS_WIDE = re.compile(f"[{WIDE}]")


def lines_of(found: Characters, rules: Array, scale: float) -> tuple[list[Line], list[Array]]:
    """Lines in pixels, at `scale` to the point, and the rows of `found` that make each."""
    rows = _printing(found)
    if not len(found := found[rows]):
        return [], []
    order, known_gaps = logical_order(found) or (None, np.full(len(found), np.nan))
    if order is not None:
        found, rows = found[order], rows[order]
        found.spaces[~np.isnan(known_gaps)] = 0
    used, places = np.unique(found.codes, return_inverse=True)
    wide = np.array([bool(IS_WIDE.match(chr(code))) for code in used.tolist()])[places]
    along = _directions(found, wide)
    down = along[:, ::-1] * (-1, 1)
    start, end, base = _extents(found, along, down)

    size = np.maximum(found.sizes[1:], found.sizes[:-1])
    in_order = np.isnan(known_gaps[1:])
    gap = np.where(in_order, np.maximum(start[1:] - end[:-1], start[:-1] - end[1:]) / size, known_gaps[1:])
    step = np.abs(((found.origins[1:] - found.origins[:-1]) * down[1:]).sum(axis=1)) / size
    turned = (along[1:] * along[:-1]).sum(axis=1) < 0.999
    backwards = (start[1:] < start[:-1] - STEP * size) & in_order
    unlike = size > 2.2 * np.minimum(found.sizes[1:], found.sizes[:-1])
    parted = np.append(True, turned | backwards | (step > STEP) | (gap > GAP) | (unlike & (gap > SPACE)))
    least = np.where(wide[1:] & wide[:-1], WIDE_SPACE, np.where(found.spaces[1:], LEAST_SPACE, SPACE))
    least = np.where(wide[1:] ^ wide[:-1], np.maximum(least, 0.3), least)
    least += np.maximum(_tracking(gap, found, parted), _tracking(gap, found, parted | (found.spaces == 2)))
    spaced = np.append(False, (found.spaces[1:] == 2) | (gap > least)) & ~parted
    _set_off_superscripts(found, base, spaced, parted)
    narrow = ~(wide | np.roll(wide, 1))  # Between ideographs, such a rule is a piece of underlining.
    underscored = _underscored(found, rules, spaced & narrow & (along[:, 0] > 0.999), start, end)
    spaced &= ~underscored

    firsts = np.flatnonzero(parted | spaced | wide | np.append(False, wide[:-1]))
    starts = np.flatnonzero(parted)
    owner = np.cumsum(parted) - 1
    # A line stands where its largest type does.
    largest = np.lexsort((-found.sizes.round(1), owner))[starts]
    left, right = np.minimum.reduceat(start, starts), np.maximum.reduceat(end, starts)
    top, bottom = (base[largest] + reach * found.sizes[largest] for reach in (-ASCENT, DESCENT))
    xs, ys = np.stack([left, right, right, left], axis=1), np.stack([top, top, bottom, bottom], axis=1)
    polygons = ((xs[..., None] * along[starts, None] + ys[..., None] * down[starts, None]) * scale).round(1).tolist()
    edges = np.stack([np.minimum.reduceat(start, firsts), np.maximum.reduceat(end, firsts)], axis=1)
    edges = (edges - left[owner[firsts], None]) / np.maximum(right - left, 1e-6)[owner[firsts], None]
    middles = (firsts + np.append(firsts[1:], len(found)) - 1) // 2
    sizes = (np.maximum.reduceat(found.sizes, firsts) * scale).round(1).tolist()
    fonts = list(map(Font, sizes, found.bold[middles].tolist(), found.monospace[middles].tolist()))

    before = spaced | parted | underscored
    codes = np.insert(found.codes, np.flatnonzero(before), np.select([parted, spaced], [*b"\n "], ord("_"))[before])
    whole = codes.astype("<u4").tobytes().decode("utf-32-le")
    texts = (whole if order is None else with_brackets_facing(whole)).split("\n")[1:]
    cuts, flat = [*np.searchsorted(firsts, starts).tolist(), len(firsts)], edges.ravel().tolist()
    lines = [
        Line(
            text,
            float(UNREAD not in text),
            polygon,
            origin="pdf",
            edges=array("f", flat[2 * a : 2 * b]),
            fonts=fonts[a:b],
        )
        for text, polygon, a, b in zip(texts, polygons, cuts, cuts[1:], strict=False)
    ]
    return lines, np.split(rows, starts[1:])


def _underscored(found: Characters, rules: Array, spaced: Array, start: Array, end: Array) -> Array:
    """TeX draws an underscore as a short rule, which fills the gap before these characters."""
    mask, after = np.zeros(len(found), bool), np.flatnonzero(spaced)
    widths, em = rules[:, 2] - rules[:, 0], found.sizes[after]
    for left, top, right, _ in rules[(widths > 2) & (widths < 12) & (rules[:, 3] - rules[:, 1] < 1.2)][:MOST_BARS]:
        slack = np.stack([left - end[after - 1], start[after] - right, top - found.origins[after, 1]]) / em
        mask[after[(np.abs(slack) < 0.17).all(axis=0)]] = True
    return mask


def _set_off_superscripts(found: Characters, base: Array, spaced: Array, parted: Array) -> None:
    """A raised figure must not become part of a number, nor a note's mark part of its first word."""
    codes, sizes, joined = found.codes, found.sizes, ~(spaced | parted)
    rises = (sizes[1:] < 0.87 * sizes[:-1]) & (base[:-1] - base[1:] > 0.2 * sizes[:-1]) & joined[1:]
    falls = (sizes[:-1] < 0.87 * sizes[1:]) & (base[1:] - base[:-1] > 0.2 * sizes[1:]) & joined[1:]
    for start in (np.flatnonzero(rises) + 1).tolist():
        place, follows_digit = start, chr(codes[start - 1]).isdecimal()
        while follows_digit and place < len(codes) and joined[place] and sizes[place] < 0.87 * sizes[start - 1]:
            codes[place] = SUPERSCRIPTS.get(codes[place], codes[place])
            place += 1
    for after in (np.flatnonzero(falls) + 1).tolist():
        start = after - 1
        while joined[start] and sizes[start] < 0.87 * sizes[after]:
            start -= 1
        spaced[after] = parted[start] and sizes[start] < 0.87 * sizes[after] and chr(codes[after]).isalnum()


def _printing(found: Characters) -> Array:
    """The rows that count: an accent goes into its letter, and of glyphs printed twice for boldness one stays."""
    kept = ~np.isin(found.codes, NO_WIDTH)
    for index in np.flatnonzero(np.isin(found.codes, [*map(ord, ACCENTS)])).tolist():
        middle = found.corners[index].mean(axis=0) @ found.directions[index]
        for letter in (index + 1, index - 1):
            if 0 <= letter < len(found) and np.ptp(found.origins[[index, letter]], axis=0).max() < found.sizes[letter]:
                reach = found.corners[letter] @ found.directions[index]
                pair = chr(found.codes[letter]).replace("ı", "i") + ACCENTS[chr(found.codes[index])]
                if reach.min() < middle < reach.max() and len(joined := unicodedata.normalize("NFC", pair)) == 1:
                    found.codes[letter], kept[index] = ord(joined), False
                    found.spaces[letter] = found.spaces[min(index, letter)]
                    break
    x, y = found.origins.T
    order = np.lexsort((x, y.round(), found.codes))
    one, other = order[:-1], order[1:]
    twice = (found.codes[one] == found.codes[other]) & (found.owners[one] != found.owners[other])
    twice &= np.hypot(x[one] - x[other], y[one] - y[other]) < 0.08 * found.sizes[one]
    kept[np.maximum(one, other)[twice]] = False
    found.bold[np.minimum(one, other)[twice]] = True
    return np.flatnonzero(kept)


def _directions(found: Characters, wide: Array) -> Array:
    """The way each character's line runs. Upright Chinese characters that follow each other downwards are a column."""
    along, steps = found.directions, found.origins[1:] - found.origins[:-1]
    down = along[:, ::-1] * (-1, 1)
    ahead, below = ((steps * way[1:]).sum(axis=1) / np.maximum(found.sizes[1:], 1e-6) for way in (along, down))
    stacked = wide[1:] & wide[:-1] & (np.abs(ahead) < 0.1) & (below > 0.8) & (below < 1.15)
    level = (np.abs(below) < STEP) & (np.abs(ahead) < 1 + GAP)
    in_column = (
        (np.append(stacked, False) | np.append(False, stacked)) & ~np.append(level, False) & ~np.append(False, level)
    )
    return np.where(in_column[:, None], down, along)


def _extents(found: Characters, along: Array, down: Array) -> tuple[Array, Array, Array]:
    """Where each character starts and ends along its line, and where its baseline lies."""
    reach = found.corners[..., 0] * along[:, :1] + found.corners[..., 1] * along[:, 1:]
    low = np.minimum(np.minimum(reach[:, 0], reach[:, 1]), np.minimum(reach[:, 2], reach[:, 3]))
    high = np.maximum(np.maximum(reach[:, 0], reach[:, 1]), np.maximum(reach[:, 2], reach[:, 3]))
    start, base = (found.origins * along).sum(axis=1), (found.origins * down).sum(axis=1)
    if (column := (along != found.directions).any(axis=1)).any():
        middle = (found.corners.mean(axis=1) * down).sum(axis=1)
        base = np.where(column, middle + (ASCENT - DESCENT) / 2 * found.sizes, base)
        start = np.where(column, (low + high - found.sizes) / 2, start)
        high = np.where(column, start + found.sizes, high)
    # The box of a slanted glyph is an upright one around it, and so too long.
    slanted = np.abs(along).min(axis=1) > 0.1
    return start, np.maximum(np.where(slanted, np.minimum(high, start + 0.8 * found.sizes), high), start), base


def _tracking(gap: Array, found: Characters, parted: Array) -> Array:
    """For each gap, the room that its line or word leaves between all its letters, as a spaced-out heading does."""
    line = np.cumsum(parted)[1:]
    inside = ~parted[1:] & (found.spaces[1:] < 2)
    counts, loose = (np.bincount(line, mask, len(parted) + 1) for mask in (inside, inside & (gap > LEAST_SPACE)))
    tracking = np.zeros(len(counts))
    for number in np.flatnonzero((counts > 3) & (loose > 0.85 * counts)).tolist():
        members = slice(*np.searchsorted(line, [number, number + 1]))
        usual = np.median(gap[members][inside[members]])
        letters = "".join(map(chr, found.codes[1:][members].tolist()))
        if (
            usual < 0.4
            and sum(map(str.isalpha, letters)) > 0.7 * len(letters)
            and np.ptp(found.fonts[1:][members]) == 0
        ):
            tracking[number] = usual + LEAST_SPACE
    each: Array = tracking[line]
    return each
