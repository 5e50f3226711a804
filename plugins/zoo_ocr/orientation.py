"""Reads each box the right way up. The recogniser's confidence decides, so no further model is needed."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_part, box_size, turn_box
from zoo.results import Reading
from zoo.tasks.recognition import is_drawing
from zoo_ocr.page import CONFIDENT, PageState, ReadBox, Reader
from zoo_ocr.sorting import PRINT

#: So many lines, of about this aspect, are tried upside down: long enough to judge, and quick to read again.
PROBE_LINES, PROBE_ASPECT = 5, 10
#: The page is turned if they then give this many times the evidence, and have this confidence.
TURN_GAIN, TURN_CONFIDENCE = 1.5, 0.75
#: A box less wide than this, for its height, is also tried on its side. Under the second, it is likely to lie so.
#: Under the third, it cannot be one upright ideograph.
SQUARE, NARROW, COLUMN = 1.1, 0.625, 0.4
#: On its side it needs this much evidence (less, if it is narrow and doubtful), and this much more than upright.
SIDE_EVIDENCE, NARROW_EVIDENCE, SIDE_GAIN = 1.6, 1.2, 0.5
#: At each end of a column: a share of its thickness, and at most this share of its length.
COLUMN_MARGIN, MAX_MARGIN = 0.15, 0.25
FIRST_SQUARE = "\u3000"
LONG_WORD = re.compile("[A-Za-z]{5}")


def turn_page(page: PageState) -> list[ReadBox]:
    """A few lines are read first, so that an upside-down page is not read twice."""
    lines, aspects = list(page.lines), aspects_of(page.lines)
    nearest = np.argsort(np.abs(np.log(aspects / PROBE_ASPECT)))[:PROBE_LINES]
    places = [index for index in nearest.tolist() if aspects[index] > 1]
    probes = page.read([lines[index].box for index in places])
    if probes and (flipped := _upside_down(probes, page.read)):
        lines, probes = [ReadBox(turn_box(line.box, 2), found=line.found) for line in lines], flipped
    for index, probe in zip(places, probes, strict=True):
        lines[index] = replace(probe, found=lines[index].found)
    return lines


def _upside_down(probes: list[ReadBox], read: Reader) -> list[ReadBox]:
    """Their readings the other way up, if that is how they lie."""
    # Two whole words outweigh any doubt of the others, which may be a chart's marks.
    if np.median([line.confidence for line in probes]) >= CONFIDENT or sum(map(_is_confident_word, probes)) >= 2:
        return []
    boxes, most = [turn_box(line.box, 2) for line in probes], len(probes) // 2 + 1
    flipped = read(boxes[:most])
    if max(line.confidence for line in flipped) <= TURN_CONFIDENCE:  # The rest could not lift the median.
        return []
    flipped += read(boxes[most:])
    better = sum(line.evidence for line in flipped) > TURN_GAIN * sum(line.evidence for line in probes) + 1
    return flipped if better and np.median([line.confidence for line in flipped]) > TURN_CONFIDENCE else []


def read_lines(page: PageState) -> list[ReadBox]:
    read = iter(page.read([line.box for line in page.lines if not line.reading.text]))
    return [line if line.reading.text else replace(next(read), found=line.found) for line in page.lines]


def turn_lines(page: PageState) -> list[ReadBox]:
    """A tall box may be a line that runs across the others. So may a square one: a label of two or three characters."""
    lines, aspects = list(page.lines), aspects_of(page.lines)
    across = [
        index
        for index in np.flatnonzero(aspects < SQUARE).tolist()
        if aspects[index] < COLUMN or not _is_confident_ideograph(lines[index])
        if lines[index].found > PRINT or not is_drawing(lines[index].box, page.pixels)  # A chart's bars.
    ]
    # A label nearly always reads upwards. One that makes long words that way is not tried the other.
    rivals = dict(zip(across, page.read([turn_box(lines[index].box, 3) for index in across]), strict=True))
    unsettled = [index for index, rival in rivals.items() if not _is_confident_word(rival)]
    for index, other in zip(unsettled, page.read([turn_box(lines[index].box, 1) for index in unsettled]), strict=True):
        rivals[index] = max(other, rivals[index], key=lambda line: line.evidence)
    for index, rival in rivals.items():
        line = lines[index]
        doubtful = aspects[index] < NARROW and line.confidence < CONFIDENT
        if rival.evidence > max(NARROW_EVIDENCE if doubtful else SIDE_EVIDENCE, line.evidence + SIDE_GAIN):
            lines[index] = replace(rival, found=line.found)
    return lines


def _is_confident_word(line: ReadBox) -> bool:
    return line.confidence >= CONFIDENT and bool(LONG_WORD.search(line.reading.text))


def _is_confident_ideograph(line: ReadBox) -> bool:
    """Turned, 二 would be read as 11, and as confidently."""
    return line.reading.text >= FIRST_SQUARE and line.confidence >= CONFIDENT


def reread_columns(page: PageState) -> list[ReadBox]:
    """Vertical writing reaches the recogniser on its side. If that leaves doubt, read its characters upright."""
    return [_reread_column(line, page.read) for line in page.lines]


def _reread_column(line: ReadBox, read: Reader) -> ReadBox:
    text, (run, drop) = line.reading.text, line.box[1] - line.box[0]
    if drop <= abs(run) or len(text) < 2 or min(text) < FIRST_SQUARE:
        return line
    # The characters share the length between the margins equally.
    length, thickness = box_size(line.box)
    margin = min(MAX_MARGIN, COLUMN_MARGIN * thickness / length)
    count = max(len(text), _places(line.reading.offsets, 1 - 2 * margin))
    if count == len(text) and line.reading.confidence >= CONFIDENT:
        return line
    cuts = np.linspace(margin, 1 - margin, count + 1)
    cells = read([turn_box(box_part(line.box, start, end), -1) for start, end in pairwise(cuts)])
    confidence = math.prod(cell.reading.confidence * (len(cell.reading.text) == 1) for cell in cells)
    # A reading that skipped a character is wrong, however confident.
    if confidence <= (line.reading.confidence if count == len(text) else CONFIDENT**count):
        return line
    upright, middles = "".join(cell.reading.text for cell in cells), (cuts[:-1] + cuts[1:]) / 2
    return replace(line, reading=Reading(upright, float(f"{confidence:.6g}"), middles.tolist()))


def _places(offsets: Sequence[float], span: float) -> int:
    """How many evenly set characters fit in `span`, given where some were read; 0 if too few were to tell."""
    gaps = np.diff(offsets)
    if len(gaps) < 3 or gaps.min() <= 0:
        return 0
    return round(float(span * np.round(gaps / np.median(gaps)).sum() / gaps.sum()))


def aspects_of(lines: list[ReadBox]) -> Array:
    return np.array([max(width, 1) / max(height, 1) for width, height in (box_size(line.box) for line in lines)])
