"""Reads each box the right way up. The recogniser's confidence decides, so no further model is needed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.augment import warp
from zoo.geometry import box_part, box_size, transform, turn_box
from zoo.images import MAX_PIXELS
from zoo.results import UNREAD, Box, Reading

#: A box this many times as long as it is thick shows which way its line runs.
ELONGATED = 2.0
#: A box less wide than this, for its height, is also tried on its side.
SQUARE = 1.1
#: Text read this surely is not tried another way up.
SURE = 0.93
PROBE_LINES = 5
#: A page tilted by fewer degrees is read as it lies.
LEVEL = 3


@dataclass
class ReadBox:
    #: From the text's top left.
    box: Array
    reading: Reading
    #: The detector's confidence that the box holds writing.
    found: float = 1.0

    @property
    def mean_confidence(self) -> float:
        """The geometric mean of the characters' probabilities, lenient to a lone one: 一, - and — look alike."""
        return math.pow(self.reading.confidence, 1 / max(2, len(self.reading.text)))

    @property
    def sureness(self) -> float:
        """The same, of the share that was read: text that lies the wrong way may surely be in no known script."""
        marks = self.reading.text.replace(" ", "")
        return self.mean_confidence * (1 - marks.count(UNREAD) / max(1, len(marks)))

    @property
    def evidence(self) -> float:
        """Roughly, how many letters were read surely."""
        return sum(map(str.isalnum, self.reading.text)) * self.sureness**4


Reader = Callable[[list[Array]], list[ReadBox]]


def detect_level(page: Array, detect: Callable[[Array], list[Box]]) -> tuple[list[Array], list[float]]:
    """The page's boxes and their confidences. Sideways or tilted lines are found better once they are level."""
    boxes, confidences = _unpacked(detect(page))
    if not boxes:
        return [], []
    aspects, edges = _aspects(boxes), np.array([box[1] - box[0] for box in boxes])
    tilts = np.degrees(np.arctan2(edges[:, 1], edges[:, 0]))
    degrees = float(np.median(tilts)) + 90 * _lies_sideways(aspects)
    if abs(degrees) < LEVEL:
        return boxes, confidences
    matrix = cv2.getRotationMatrix2D((0, 0), 90 if abs(degrees - 90) < LEVEL else degrees, 1)
    # Only the part with text in it: a tilted page's corners would cost time and resolution.
    corners = transform(np.array(boxes), matrix).reshape(-1, 2)
    slack = 0.04 * np.ptp(corners, axis=0).max() + 16
    start, end = np.floor(corners.min(axis=0) - slack), np.ceil(corners.max(axis=0) + slack)
    matrix[:, 2] -= start
    width, height = (end - start).astype(int).tolist()
    if width * height > MAX_PIXELS:
        return [turn_box(box, _lies_sideways(aspects)) for box in boxes], confidences
    back, limits = cv2.invertAffineTransform(matrix), page.shape[1::-1]
    boxes, confidences = _unpacked(detect(warp(page, matrix, (width, height))))
    return [transform(box, back).clip(0, limits) for box in boxes], confidences


def _unpacked(found: list[Box]) -> tuple[list[Array], list[float]]:
    return [np.array(box.polygon, np.float32) for box in found], [box.confidence for box in found]


def read_upright(boxes: list[Array], read: Reader) -> list[ReadBox]:
    if not boxes:
        return []
    aspects = _aspects(boxes)
    lines = read(boxes)

    # Middling lines make the best probes: long enough to judge, and quick to read again.
    probes = [index for index in np.argsort(np.abs(np.log(aspects / 10)))[:PROBE_LINES] if aspects[index] > 1]
    if probes and np.median([lines[index].sureness for index in probes]) < SURE:
        flipped = read([turn_box(boxes[index], 2) for index in probes])
        better = sum(line.evidence for line in flipped) > 1.5 * sum(lines[index].evidence for index in probes) + 1
        if better and np.median([line.sureness for line in flipped]) > 0.75:
            boxes = [turn_box(box, 2) for box in boxes]
            lines = read(boxes)

    # A tall box may be a line that runs across the others. So may a square one: a label of two or three characters.
    across = [
        index
        for index in np.flatnonzero(aspects < SQUARE).tolist()
        if aspects[index] < 0.8 / ELONGATED or not _is_sure_ideograph(lines[index])
    ]
    rivals = read([turn_box(boxes[index], turns) for index in across for turns in (1, 3)])
    for place, index in enumerate(across):
        rival = max(rivals[2 * place : 2 * place + 2], key=lambda line: line.evidence)
        doubtful = aspects[index] < 1.25 / ELONGATED and lines[index].sureness < SURE
        if rival.evidence > max(1.2 if doubtful else 1.6, lines[index].evidence + 0.5):
            lines[index] = rival
    return [_reread_column(line, read) for line in lines]


def _is_sure_ideograph(line: ReadBox) -> bool:
    """Turned, 二 would be read as 11, and as surely."""
    return line.reading.text >= "\u3000" and line.sureness >= SURE


def _reread_column(line: ReadBox, read: Reader) -> ReadBox:
    """Vertical Chinese reaches the recogniser on its side. If that leaves doubt, read its characters upright."""
    text, (run, drop) = line.reading.text, line.box[1] - line.box[0]
    if drop <= abs(run) or len(text) < 2 or min(text) < "\u3000":
        return line
    # The characters share the length between the margins equally.
    length, thickness = box_size(line.box)
    margin = min(0.25, 0.15 * thickness / length)
    count = max(len(text), _places(line.reading.offsets, 1 - 2 * margin))
    if count == len(text) and line.reading.confidence >= SURE:
        return line
    cuts = np.linspace(margin, 1 - margin, count + 1)
    cells = read([turn_box(box_part(line.box, start, end), -1) for start, end in pairwise(cuts)])
    confidence = math.prod(cell.reading.confidence * (len(cell.reading.text) == 1) for cell in cells)
    # A reading that skipped a character is wrong, however confident.
    if confidence <= (line.reading.confidence if count == len(text) else SURE**count):
        return line
    upright, middles = "".join(cell.reading.text for cell in cells), (cuts[:-1] + cuts[1:]) / 2
    return ReadBox(line.box, Reading(upright, float(f"{confidence:.6g}"), middles.tolist()))


def _places(offsets: Sequence[float], span: float) -> int:
    """How many evenly set characters fit in `span`, given where some were read; 0 if too few were to tell."""
    gaps = np.diff(offsets)
    if len(gaps) < 3 or gaps.min() <= 0:
        return 0
    return round(float(span * np.round(gaps / np.median(gaps)).sum() / gaps.sum()))


def _aspects(boxes: list[Array]) -> Array:
    return np.array([max(width, 1) / max(height, 1) for width, height in map(box_size, boxes)])


def _lies_sideways(aspects: Array) -> bool:
    return bool((1 / aspects[aspects < 1 / (1.5 * ELONGATED)]).sum() > aspects[aspects > ELONGATED].sum())
