"""Alone in a crop, -, — and 一 can be the same dash. Its length beside the page's other text tells them apart."""

import math
import re

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo_ocr.page import PageState, ReadBox

SHORT_DASHES, LONG_DASHES = {"-", "–", "−"}, {"—", "一", "ー"}
NUMERALS = set("二三四五六七八九十")
#: A long dash is at least this share of the usual line's height.
LONG = 0.58
#: A column with less than this share of the dash's contrast is paper.
PAPER = 0.3
NEGATIVE = re.compile(rf"[{''.join(sorted(SHORT_DASHES | LONG_DASHES))}]\d[\d.,]*%?")


def pooled_confidence(line: ReadBox) -> float:
    """Of a dash, alone or before a number, that it is one at all: the dashes share its probability."""
    shared = _is_dash(line) or NEGATIVE.fullmatch(line.reading.text)
    return math.sqrt(line.mean_confidence) if shared else line.mean_confidence


def settle_dashes(page: PageState) -> list[ReadBox]:
    lines = page.lines
    others = [line for line in lines if line.reading.text and not _is_dash(line)]
    if len(others) in (0, len(lines)):
        return lines
    usual = float(np.quantile([box_size(line.box)[1] for line in others], 0.75))  # Of a line with tall letters.
    chinese = any("\u4e00" <= mark <= "\u9fff" for line in others for mark in line.reading.text)
    numerals = [line.box for line in others if line.reading.text in NUMERALS]

    def settled(line: ReadBox) -> ReadBox:
        text = line.reading.text
        if _ink_length(page, line.box) < LONG * usual:
            text = text if text in SHORT_DASHES else "-"
        elif any(_in_one_column(line.box, numeral) for numeral in numerals):
            text = "一"
        elif text in SHORT_DASHES or not chinese:
            text = "—"
        return line.with_text(text)

    return [settled(line) if _is_dash(line) else line for line in lines]


def _is_dash(line: ReadBox) -> bool:
    return line.reading.text in SHORT_DASHES | LONG_DASHES


def _ink_length(page: PageState, box: Array) -> int:
    """Of the dash through the box's middle, which may reach past the box."""
    along = box[1] - box[0]
    grey = page.grey_crop(box + np.array([-along, along, along, -along]))
    contrast, third = np.abs(grey - np.median(grey)).sum(axis=0), grey.shape[1] // 3
    contrast -= contrast.min()  # A rule along the row is in every column.
    peak = third + int(contrast[third : 2 * third + 1].argmax())
    paper = np.flatnonzero(np.concatenate([[True], contrast < PAPER * contrast[peak], [True]])) - 1
    return int(paper[paper > peak].min() - paper[paper < peak].max() - 1)


def _in_one_column(box: Array, other: Array) -> bool:
    along = other[1] - other[0]
    return bool(abs((box - other).mean(axis=0) @ along) < along @ along / 2)
