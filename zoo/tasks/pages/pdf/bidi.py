"""Hebrew and Arabic, which a PDF paints in any order, put in the order in which they are read."""

import re
import unicodedata

import numpy as np

from zoo.arrays import Array
from zoo.tasks.pages.pdf.characters import Characters

FIRST_CODE = 0x590
#: In ems: characters further apart than the first are in different rows, and than the second in different lines.
STEP, GAP = 0.6, 1.5
#: A wider gap parts two numbers.
SPACE = 0.17
#: One letter for each character: right to left, left to right, a digit, or neutral. A gap is a space, or _ if wide.
CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D", "ET": "D"}
RIGHTWARDS, LEFTWARDS = re.compile(r"L[^R]*[LD]|D( (N )?D)*"), re.compile(r"R[^L]*R")
#: A closing bracket that begins a word, and later an opening one that ends a word.
INSIDE_OUT = re.compile(r"(?<!\S)([)\]])(?=\w)([^()\[\]]+)(?<=\S)([(\[])(?!\w)")


def logical_order(found: Characters) -> tuple[Array, Array] | None:
    """The rows of `found` as they are read, and the gap before each in ems, which is NaN in rows of other scripts."""
    codes = np.unique(found.codes[found.codes >= FIRST_CODE]).tolist()
    if not (leftwards := [code for code in codes if _class(code) == "R"]):
        return None
    along = found.directions
    reach = (found.corners * along[:, None]).sum(axis=2)
    start, end = reach.min(axis=1), reach.max(axis=1)
    base = found.origins[:, 1] * along[:, 0] - found.origins[:, 0] * along[:, 1]
    order, gaps = [], []
    for row in np.split(np.arange(len(found)), np.flatnonzero(np.abs(np.diff(base)) > STEP * found.sizes[1:]) + 1):
        if not np.isin(found.codes[row], leftwards).any():
            order += row.tolist()
            gaps += [np.nan] * len(row)
            continue
        row = row[np.argsort((start + end)[row], kind="stable")]
        apart = (start[row[1:]] - np.maximum.accumulate(end[row[:-1]])) / found.sizes[row[1:]]
        if (found.spaces[row] == 2).any():  # Then no other small gap is a space: some letters stand well apart.
            touching = (np.abs(np.diff(row)) == 1) & (found.spaces[np.maximum(row[1:], row[:-1])] < 2)
            apart[touching & (apart < STEP)] = 0
        cuts = np.flatnonzero(apart > GAP) + 1
        for line, between in zip(np.split(row, cuts), np.split(np.append(np.inf, apart), cuts), strict=True):
            marks = zip(np.where(between > SPACE, "_", " "), map(_class, found.codes[line].tolist()), strict=True)
            places = _reordered("".join(map("".join, marks))[1:])
            order += line[places[::2] // 2].tolist()
            gaps += [np.inf, *between[places[1::2] // 2 + 1].tolist()]
    return np.array(order), np.array(gaps)


def with_brackets_facing(text: str) -> str:
    """PDFium mirrors brackets in right-to-left text, which is wrong where the file's Unicode map has done so."""
    return INSIDE_OUT.sub(r"\3\2\1", text)


def _class(code: int) -> str:
    return CLASSES.get(unicodedata.bidirectional(chr(code)), "N")


def _reordered(classes: str) -> Array:
    """From the places of a line's characters and gaps as they are seen, from the left."""
    places = np.arange(len(classes))
    if classes.count("R") >= classes.count("L"):
        spans = [(0, len(classes))]
    else:
        spans = [found.span() for found in LEFTWARDS.finditer(classes)]
    for first, last in spans:
        for run in RIGHTWARDS.finditer(classes, first, last):
            places[run.start() : run.end()] = places[run.start() : run.end()][::-1]
        places[first:last] = places[first:last][::-1]
    return places
