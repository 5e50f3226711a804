"""How a page lies, for `--rotate-pages` and `--deskew`."""

import math
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from ocrmypdf import OrientationConfidence

import zoo
from zoo.arrays import Array
from zoo.geometry import crop_box, turn_box
from zoo.images import read_image
from zoo.results import Line
from zoo.tasks.recognition import upright_matrix

#: The confidence in a full page whose lines all agree, and how many letters earn half of it. OCRmyPDF turns from 14.
FULL_CONFIDENCE, HALF_LETTERS = 30, 12
#: So many of a page's ideographs are tried as vertical writing.
PROBES = 15
FIRST_SQUARE = "\u3040"


def orientation(model: zoo.Model[Any], image: Path) -> OrientationConfidence:
    """How far the page is turned clockwise, as Tesseract gives it, by a vote of the letters that were read."""
    pixels, votes = read_image(image, colour=model.colour), Counter[int]()
    lines = model.predict(pixels).lines
    vertical = _is_vertical_writing(model.parts.get("recognizer", model), pixels, lines)
    for line in lines:
        quarters = round(_slope(np.array(line.polygon)) / 90) - (vertical and max(line.text) >= FIRST_SQUARE)
        votes[quarters % 4 * 90] += sum(map(str.isalnum, line.text))
    [(angle, letters)] = votes.most_common(1) or [(0, 0)]
    lead = max(0, 2 * letters - votes.total())
    return OrientationConfidence(angle, FULL_CONFIDENCE * lead / (votes.total() + HALF_LETTERS))


def skew(model: zoo.Model[Any], image: Path) -> float:
    """The degrees to turn it anticlockwise so that its lines are level, or plumb. Finding them is enough."""
    found = model.parts["detector"].predict(image).boxes if "detector" in model.parts else model.predict(image).lines
    boxes = np.array([one.polygon for one in found]).reshape(-1, 4, 2)
    level = np.array([turn_box(box, -round(_slope(box) / 90)) for box in boxes])
    cosine, sine, _ = upright_matrix(level, 1, 1)[0]
    return math.degrees(math.atan2(sine, cosine))


def _slope(box: Array) -> float:
    """In degrees, clockwise."""
    run, drop = box[1] - box[0]
    return math.degrees(math.atan2(drop, run))


def _is_vertical_writing(recognizer: zoo.Model[Any], pixels: Array, lines: list[Line]) -> bool:
    """A column runs as a line on a turned page does, but its characters stand across it."""
    squares = [word for line in lines for word in line.words if len(word.text) == 1 and word.text >= FIRST_SQUARE]
    probes = squares[:: len(squares) // PROBES + 1]
    across = recognizer.predict([crop_box(pixels, turn_box(np.array(word.polygon), -1)) for word in probes])
    return 2 * sum(reading.text == word.text for reading, word in zip(across, probes, strict=True)) > len(probes)
