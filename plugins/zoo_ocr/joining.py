"""Joins the pieces of a line that was found as several boxes. The lines must be in rows."""

import re
from itertools import pairwise

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo.results import Reading
from zoo_ocr.page import CONFIDENT, PageState, ReadBox

IDEOGRAPH = re.compile("[\u3400-\u9fff]")
LABEL_END = re.compile("[\u3400-\u9fff][：:]")
#: The widest gap between the spaced characters of a label and of a title, in their heights.
LABEL_GAP, TITLE_GAP = 2.5, 4
#: A title is at least this many times as high as the page's usual line.
TITLE = 1.2
#: Boxes that overlap by this share of their height are one line: it is more than their margins.
OVERLAP = 0.25
#: In heights: the gaps of one spaced line differ by less than the first, and its boxes' levels by less than the second.
EVEN, ONE_ROW = 0.5, 0.3


def join_overlapping(page: PageState) -> list[ReadBox]:
    """The detector may break a line anywhere, as in a comb field."""
    joined = page.lines[:1]
    for line in page.lines[1:]:
        last = joined[-1]
        if last.reading.text and line.reading.text and _gap(last, line) < -OVERLAP:
            [whole] = page.read([_spanning(last.box, line.box)])
            if whole.confidence > max(CONFIDENT, min(last.confidence, line.confidence)):
                joined[-1] = whole
                continue
        joined.append(line)
    return joined


def join_spaced(page: PageState) -> list[ReadBox]:
    """Chinese titles and labels are spread out to a width, as in 通　知 and 姓　名：."""
    lines = page.lines
    usual = np.median([box_size(line.box)[1] for line in lines])
    joined: list[ReadBox] = []
    start = 0
    while start < len(lines):
        end = start + 1
        while end < len(lines) and _is_lone(lines[end - 1]) and _gap(lines[end - 1], lines[end]) < TITLE_GAP:
            end += 1
        run, before, after = lines[start:end], lines[max(0, start - 1) : start], lines[end : end + 1]
        gaps = [_gap(*pair) for pair in pairwise(run)]
        if gaps and max(gaps) - min(gaps) < EVEN:
            beside = [_gap(line, run[0]) for line in before] + [_gap(run[-1], line) for line in after]
            large = box_size(run[0].box)[1] > TITLE * usual
            title = large and _is_lone(run[-1]) and np.isinf(beside).all()
            if title or (LABEL_END.match(run[-1].reading.text) and max(gaps) < LABEL_GAP):
                joined.append(_joined(run))
                start = end
                continue
        joined.append(lines[start])
        start += 1
    return joined


def _is_lone(line: ReadBox) -> bool:
    return bool(IDEOGRAPH.fullmatch(line.reading.text))


def _gap(first: ReadBox, second: ReadBox) -> float:
    """From the end of one to the start of the other, in their heights; infinite unless they are in one row."""
    along, across = _axes(first.box) @ ((second.box[0] + second.box[3]) - (first.box[1] + first.box[2])) / 2
    height = max(box_size(first.box)[1], box_size(second.box)[1])
    return float(along / height) if abs(across) < ONE_ROW * height and along > -height else np.inf


def _axes(box: Array) -> Array:
    x, y = (box[1] - box[0]) / max(box_size(box)[0], 1e-6)
    return np.array([[x, y], [-y, x]])


def _spanning(first: Array, last: Array) -> Array:
    return np.array([first[0], last[1], last[2], first[3]])


def _joined(run: list[ReadBox]) -> ReadBox:
    box = _spanning(run[0].box, run[-1].box)
    along = _axes(box)[0] / box_size(box)[0]
    spans = [(line.box[:2] - box[0]) @ along for line in run]
    offsets = [a + at * (b - a) for line, (a, b) in zip(run, spans, strict=True) for at in line.reading.offsets]
    confidence = np.prod([line.reading.confidence for line in run])
    return ReadBox(box, Reading("".join(line.reading.text for line in run), float(f"{confidence:.6g}"), offsets))
