"""Alone in a crop, -, — and 一 can be the same bar. Its length beside the page's other text tells them apart."""

import math
import re
from dataclasses import replace

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size, crop_box
from zoo_ocr.orientation import SURE, ReadBox

SHORT_BARS, LONG_BARS = {"-", "–", "−"}, {"—", "一", "ー"}
NUMERALS = set("二三四五六七八九十")
#: A long bar is at least this share of the usual line's height.
LONG = 0.58
NEGATIVE = re.compile(rf"[{''.join(sorted(SHORT_BARS | LONG_BARS))}]\d[\d.,]*%?")


def sureness(line: ReadBox) -> float:
    """Of a bar, alone or before a number, that it is one at all: the bars share its probability."""
    shared = _is_bar(line) or NEGATIVE.fullmatch(line.reading.text)
    return math.sqrt(line.mean_confidence) if shared else line.mean_confidence


def settle_minus(line: ReadBox) -> ReadBox:
    """A doubtful bar before a number is its sign."""
    text = line.reading.text
    if line.sureness < SURE and NEGATIVE.fullmatch(text) and text[0] != "−":
        return replace(line, reading=replace(line.reading, text=f"-{text[1:]}"))
    return line


def settle_bars(lines: list[ReadBox], page: Array) -> list[ReadBox]:
    others = [line for line in lines if not _is_bar(line)]
    if len(others) in (0, len(lines)):
        return lines
    usual = float(np.quantile([box_size(line.box)[1] for line in others], 0.75))  # Of a line with tall letters.
    chinese = any("\u4e00" <= mark <= "\u9fff" for line in others for mark in line.reading.text)
    numerals = [line.box for line in others if line.reading.text in NUMERALS]

    def settled(line: ReadBox) -> ReadBox:
        text = line.reading.text
        if _ink_length(page, line.box) < LONG * usual:
            text = text if text in SHORT_BARS else "-"
        elif any(_in_one_column(line.box, numeral) for numeral in numerals):
            text = "一"
        elif text in SHORT_BARS or not chinese:
            text = "—"
        return replace(line, reading=replace(line.reading, text=text))

    return [settled(line) if _is_bar(line) else line for line in lines]


def _is_bar(line: ReadBox) -> bool:
    return line.reading.text in SHORT_BARS | LONG_BARS


def grey_crop(page: Array, box: Array) -> Array:
    crop = crop_box(page, box)
    return crop if crop.ndim == 2 else cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)


def _ink_length(page: Array, box: Array) -> int:
    """Of the bar through the box's middle, which may reach past the box."""
    along = box[1] - box[0]
    grey = grey_crop(page, box + np.array([-along, along, along, -along]))
    contrast, third = np.abs(grey - np.median(grey)).sum(axis=0), grey.shape[1] // 3
    contrast -= contrast.min()  # A rule along the row is in every column.
    peak = third + int(contrast[third : 2 * third + 1].argmax())
    paper = np.flatnonzero(np.concatenate([[True], contrast < 0.3 * contrast[peak], [True]])) - 1
    return int(paper[paper > peak].min() - paper[paper < peak].max() - 1)


def _in_one_column(box: Array, other: Array) -> bool:
    along = other[1] - other[0]
    return bool(abs((box - other).mean(axis=0) @ along) < along @ along / 2)
