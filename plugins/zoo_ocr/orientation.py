"""Reads each box the right way up. The recogniser's confidence decides, so no further model is needed."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo.results import Reading

#: A box this many times as long as it is thick shows which way its line runs.
ELONGATED = 2.0
#: Text read this surely is not tried another way up.
SURE = 0.93
PROBE_LINES = 5


@dataclass
class ReadBox:
    #: From the text's top left.
    box: Array
    reading: Reading

    @property
    def sureness(self) -> float:
        """The geometric mean of the characters' probabilities."""
        return math.pow(self.reading.confidence, 1 / max(1, len(self.reading.text)))

    @property
    def evidence(self) -> float:
        """Roughly, how many letters were read surely."""
        return sum(map(str.isalnum, self.reading.text)) * self.sureness**4


Reader = Callable[[list[Array]], list[ReadBox]]


def read_upright(boxes: list[Array], read: Reader) -> list[ReadBox]:
    if not boxes:
        return []
    aspects = np.array([max(width, 1) / max(height, 1) for width, height in map(box_size, boxes)])
    sideways = (1 / aspects[aspects < 1 / (1.5 * ELONGATED)]).sum() > aspects[aspects > ELONGATED].sum()
    if sideways:
        boxes, aspects = [_turned(box, 1) for box in boxes], 1 / aspects
    lines = read(boxes)

    # Middling lines make the best probes: long enough to judge, and quick to read again.
    probes = [index for index in np.argsort(np.abs(np.log(aspects / 10)))[:PROBE_LINES] if aspects[index] > 1]
    if probes and np.median([lines[index].sureness for index in probes]) < SURE:
        flipped = read([_turned(boxes[index], 2) for index in probes])
        better = sum(line.evidence for line in flipped) > 1.5 * sum(lines[index].evidence for index in probes) + 1
        if better and np.median([line.sureness for line in flipped]) > 0.75:
            boxes = [_turned(box, 2) for box in boxes]
            lines = read(boxes)

    across = np.flatnonzero(aspects < 1.25 / ELONGATED).tolist()  # Lines that may run across the others.
    rivals = read([_turned(boxes[index], turns) for index in across for turns in (1, 3)])
    for place, index in enumerate(across):
        rival = max(rivals[2 * place : 2 * place + 2], key=lambda line: line.evidence)
        if rival.evidence > max(1.2, lines[index].evidence + 0.5):
            lines[index] = rival
    return lines


def _turned(box: Array, quarter_turns: int) -> Array:
    """The same box for text that is turned clockwise."""
    return np.roll(box, -quarter_turns, axis=0)
