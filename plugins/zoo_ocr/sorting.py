"""Sorts what the detector found into lines that were read, writing that was not, and things that are no writing."""

import unicodedata

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo.results import UNREAD
from zoo_ocr.dashes import pooled_confidence
from zoo_ocr.page import CONFIDENT, PageState, ReadBox

#: The detector is more confident than this of print in any script, and not of specks, ornaments or foliage.
PRINT = 0.9
#: Below that, a box needs this confidence, or this many characters, or room for twice as many, and
#: must look like strokes on paper.
LIKELY, WORD = 0.75, 3
#: A doubtful reading that fills less than this share of its box has skipped the rest.
FILLED = 0.2
#: Letters beside an unknown script need this confidence: less sure ones are that script's own, misread.
BESIDE_UNKNOWN = 0.7
#: A box under this share of the page's usual line height is a speck.
SPECK = 0.5
#: Of strokes on paper: the paper's least grey level, the least contrast, and the most of the box that ink covers.
#: Ink covers at most half that share of the box's surroundings.
PAPER, CONTRAST, COVERED = 150, 100, 0.4
#: The least share of the box's variance that lies between ink and paper, and of its ink that is in large marks.
TWO_TONED, STROKES = 0.8, 0.6
#: A large mark spans this share of the box's thickness.
LARGE = 0.4


def mark_unread(page: PageState) -> list[ReadBox]:
    """The lines that were read, then those that were not, without their readings."""
    usual, least = np.median([min(box_size(line.box)) for line in page.lines]), page.min_confidence
    read, unread = [], []
    for line in page.lines:
        confident = bool(line.reading.text) and pooled_confidence(line) >= least and not (least and _skips(line))
        if confident and not _is_unknown(line):
            read.append(line)
        elif confident or (min(box_size(line.box)) >= SPECK * usual and _is_writing(line, page)):
            unread.append(line)
    # In a picture with no text, some shape always reads as a letter or two.
    if least and not any(_is_word(line) or _is_writing(line, page) for line in read + unread):
        return []
    return [*read, *(ReadBox(line.box) for line in unread)]


def _is_unknown(line: ReadBox) -> bool:
    text = line.reading.text
    bare = all(mark == UNREAD or unicodedata.category(mark)[0] in "PZ" for mark in text)
    return UNREAD in text and (bare or line.mean_confidence < BESIDE_UNKNOWN)


def _room(line: ReadBox) -> float:
    """For how many square characters."""
    length, height = box_size(line.box)
    return length / max(height, 1)


def _skips(line: ReadBox) -> bool:
    """Of a script that it lacks, a reader may give just the digits and a stray letter."""
    text = line.reading.text
    return line.mean_confidence < CONFIDENT and UNREAD not in text and len(text) < FILLED * _room(line)


def _is_word(line: ReadBox) -> bool:
    return line.evidence > WORD / 2 or (line.found >= LIKELY and line.mean_confidence >= CONFIDENT)


def _is_writing(line: ReadBox, page: PageState) -> bool:
    if line.found > PRINT:
        return True
    likely = len(line.reading.text) >= (1 if line.found >= LIKELY else WORD) or _room(line) >= 2 * WORD
    return likely and _strokes_on_paper(page, line.box)


def _strokes_on_paper(page: PageState, box: Array) -> bool:
    grey, around = (page.grey_crop(part) for part in (box, 3 * box - 2 * box.mean(axis=0)))
    level, ink = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    share = float(ink.mean())
    if not 0 < share <= COVERED or (around <= level).mean() > COVERED / 2:
        return False
    paper = cv2.mean(grey, 1 - ink)[0]
    contrast = paper - cv2.mean(grey, ink)[0]
    marks = cv2.connectedComponentsWithStats(ink)[2][1:]
    large = marks[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) > LARGE * min(grey.shape)
    return bool(
        paper >= PAPER
        and contrast >= CONTRAST
        and share * (1 - share) * contrast**2 >= TWO_TONED * grey.var()
        and marks[large, cv2.CC_STAT_AREA].sum() >= STROKES * ink.sum()
    )
