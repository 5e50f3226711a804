"""Test-time augmentation: other views of a doubtful line, and the choice among their readings."""

from collections import defaultdict
from dataclasses import replace

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import resize
from zoo.results import Reading
from zoo_crnn.preprocess import HEIGHT, MIN_WIDTH, SHORT_LINE, STRIDE, natural_width, normalise

WHITE_PAPER = 200
#: Bands of the image to read, as their height, slope and arch: tight, loose, rising, falling and arched.
BANDS = ((0.75, 0, 0), (1.3, 0, 0), (0.65, 1, 0), (0.65, -1, 0), (0.6, 0, 1))
#: With no more readings than this, a majority means nothing.
FEW = 3


def other_views(image: Array, line: Array, many: bool) -> list[Array]:
    """`line` with more frames, and with ink and paper swapped: heavy lettering misleads the guess at which is which."""
    if line.shape[1] >= SHORT_LINE or np.median(image) > WHITE_PAPER:  # Scans gain nothing for the time.
        return []
    views = [widened(image, line), cv2.bitwise_not(line)]
    if many:
        bands = [_band(image, *band) for band in BANDS]
        views += [widened(image, line, 0.72), *(normalise(band, natural_width(band)) for band in bands)]
    return views


def widened(image: Array, line: Array, factor: float = 1.4) -> Array:
    return normalise(image, max(MIN_WIDTH, STRIDE * round(factor * line.shape[1] / STRIDE)))


def _band(image: Array, share: float, slope: float, arch: float) -> Array:
    height = 3 * HEIGHT // 2
    width, rows = max(STRIDE, round(image.shape[1] * height / image.shape[0])), round(share * height)
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(rows, dtype=np.float32))
    along = 2 * x / width - 1
    y += (height - rows) / 2 * (1 + slope * along + arch * (2 * along**2 - 1))
    return cv2.remap(resize(image, width, height), x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def elected(readings: list[Reading]) -> Reading:
    """Of a few, the most confident. Many vote, and the winner is at most as confident as its share of the vote."""
    if len(readings) <= FEW:
        return max(readings, key=lambda reading: reading.confidence)
    spellings = defaultdict(list)
    for reading in readings:
        spellings["".join(filter(str.isalnum, reading.text)).casefold()].append(reading)

    def votes(group: list[Reading]) -> float:
        return sum(reading.confidence ** (4 / max(1, len(reading.text))) for reading in group)

    winners = max(spellings.values(), key=votes)
    best = max(winners, key=lambda reading: reading.confidence)
    return replace(best, confidence=float(f"{best.confidence * votes(winners) / (votes(readings) or 1):.6g}"))
