"""Varies a real line a little, as another scan and another box around it would."""

import cv2
import numpy as np

from zoo.arrays import Array, Rng
from zoo.augment import add_noise
from zoo.geometry import resize


def jitter(line: Array, rng: Rng) -> Array:
    if rng.random() < 0.15:
        return line
    height, width = line.shape
    # Each corner moves by itself, mostly outwards, so that no character is cut off.
    outwards = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    shared = rng.uniform((-0.05, -0.07), (0.2, 0.1), (2, 2))[[0, 0, 1, 1]]
    moved = corners + outwards * (shared + rng.uniform(-0.04, 0.04, (4, 2))) * height
    stretched = max(2, round(width * rng.uniform(0.85, 1.2)))
    matrix = cv2.getPerspectiveTransform(
        moved.astype(np.float32), (corners * (stretched / width, 1)).astype(np.float32)
    )
    line = cv2.warpPerspective(line, matrix, (stretched, height), borderValue=(float(np.median(line)),))

    effect = rng.random()
    if effect < 0.3:  # Heavier or fainter ink.
        changed = (cv2.erode if effect < 0.15 else cv2.dilate)(line, np.ones((2, 2), np.uint8))
        line = cv2.addWeighted(line, 0.4, changed, 0.6, 0)
    elif effect < 0.5:  # A coarser scan.
        low = int(rng.integers(16, 26))
        line = resize(line, max(2, stretched * low // height), low)
    elif effect < 0.7:  # Faded patches.
        fading = resize(rng.random((6, max(2, 6 * stretched // height)), np.float32) ** 3, stretched, height)
        line = (line + 0.8 * fading * (np.median(line) - line)).astype(np.uint8)
    return add_noise(line, rng.uniform(0, 8), rng) if rng.random() < 0.3 else line
