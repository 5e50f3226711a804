"""Line images as the network takes them: 32 rows of light ink on black, at full contrast."""

import cv2
import numpy as np

from zoo import ZooError
from zoo.arrays import Array
from zoo.geometry import resize

HEIGHT = 32
FRAME = 4
#: Widths are multiples of the network's coarsest stride.
STRIDE = 8
MIN_WIDTH = 16
#: Lines narrower than SHORT_LINE are widened by up to this share: a tilted or curved word needs the frames.
WIDENING = 0.5
SHORT_LINE = 320
MAX_ASPECT = 1000
#: Contrast is not stretched from less than this, or blank paper would become noise.
MIN_CONTRAST = 40
WHITE_PAPER = 200


def natural_width(image: Array) -> int:
    height, width = image.shape[:2]
    if width > MAX_ASPECT * height:
        raise ZooError(f"A line may be at most {MAX_ASPECT} times as wide as it is high.")
    scaled = HEIGHT * width / height
    scaled *= 1 + WIDENING * max(0, 1 - scaled / SHORT_LINE)
    return max(MIN_WIDTH, int(STRIDE * round(scaled / STRIDE)))


def normalise(image: Array, width: int) -> Array:
    line = resize(image, width, HEIGHT)
    darkest, lightest, _, _ = cv2.minMaxLoc(line)
    gain = 255 / max(lightest - darkest, MIN_CONTRAST)
    # Paper covers more of a line than ink does, so it is the shade nearer the mean.
    if cv2.mean(line)[0] >= darkest + 0.42 * (lightest - darkest):
        return cv2.addWeighted(line, -gain, line, 0, lightest * gain)
    return cv2.addWeighted(line, gain, line, 0, -darkest * gain)


def other_views(image: Array, line: Array) -> list[Array]:
    """`line` with more frames, and with ink and paper swapped: heavy lettering misleads the guess at which is which."""
    if line.shape[1] >= SHORT_LINE or np.median(image) > WHITE_PAPER:  # Scans gain nothing for the time.
        return []
    return [widened(image, line), cv2.bitwise_not(line)]


def widened(image: Array, line: Array) -> Array:
    return normalise(image, STRIDE * round(1.4 * line.shape[1] / STRIDE))


def stack(lines: list[Array], width: int) -> Array:
    """(lines, 1, 32, width), padded with paper."""
    images = np.zeros((len(lines), 1, HEIGHT, width), np.uint8)
    for image, line in zip(images, lines, strict=True):
        image[0, :, : line.shape[1]] = line
    return images
