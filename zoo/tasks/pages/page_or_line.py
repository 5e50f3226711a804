"""Tells a page from one line by its ink alone."""

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.geometry import resize

LONGEST_SIDE = 1600
LEAST_MARKS = 20


def holds_several_lines(image: Array, characters_read: int) -> bool:
    """Whether a grey image has far more marks of a letter's size than were read, and they lie along no one line."""
    if (excess := max(image.shape) / LONGEST_SIDE) > 1:
        image = resize(image, *(max(1, round(side / excess)) for side in image.shape[::-1]))
    if np.median(image) < image.mean():  # Light on dark.
        image = cv2.bitwise_not(image)
    ink = cv2.adaptiveThreshold(image, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 41, 20)
    _, _, stats, centres = cv2.connectedComponentsWithStats(ink)
    widths, heights, areas = stats[1:, 2:].T
    # Frames and rules are no letters.
    letters = (heights >= 5) & (widths < 8 * heights) & (areas > 0.15 * widths * heights)
    if letters.sum() < LEAST_MARKS:
        return False
    size = np.percentile(heights[letters], 80)
    marks = centres[1:][letters & (heights > size / 2)]
    if len(marks) < max(LEAST_MARKS, 2 * characters_read):
        return False
    spread_across = np.sqrt(max(0, np.linalg.eigvalsh(np.cov(marks.T))[0]))
    return bool(spread_across > 0.6 * size)
