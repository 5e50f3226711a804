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
#: A margin is wide from these shares of the ink's height: on every side, or above and below together.
WIDE_AROUND, WIDE_ABOVE_AND_BELOW = 0.3, 1.2
#: What `trim` leaves around the ink, as a share of its height.
MARGIN = 0.2
#: Low, so that faint words beside strong ones stay.
FAINTEST_EDGE = 10


def trim(image: Array) -> tuple[Array, int]:
    """The line without its wide margin, if it has one, and the column at which it starts."""
    height, width = image.shape
    if height <= HEIGHT or _fills_height(image):  # If it is not shrunk, its margin costs no detail.
        return image, 0
    # Edges, not shades, so that uneven light is no ink and a patterned ground is no margin.
    edges = cv2.morphologyEx(cv2.blur(image, (3, 3)), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    grain = min(3 * np.median(edges[::4, ::4]), edges.max() / 4)
    ink = _without_specks((edges > max(FAINTEST_EDGE, grain)).view(np.uint8))
    left, top, across, down = cv2.boundingRect(ink)
    left, top, right, bottom, down = left + 2, top + 2, left + across - 2, top + down - 2, down - 4  # Less the blur.
    if down < 5 or right <= left:
        return image, 0
    around = min(left, top, width - right, height - bottom)
    if around < WIDE_AROUND * down + 4 and height - down < WIDE_ABOVE_AND_BELOW * down + 8:
        return image, 0
    inside = image[top:bottom, left:right]
    # A line on a ground of its own, such as a sign, has its margin already.
    framed = right - left > down and ink[[top, bottom - 1], left:right].mean() > 0.8
    if framed and np.ptp(inside[down // 2]) > MIN_CONTRAST and down > HEIGHT / 3:
        return inside, left
    margin = round(MARGIN * down)
    start = max(0, left - margin)
    line = image[max(0, top - margin) : bottom + margin, start : right + margin]
    return (image, 0) if _only_dashes(line) else (line, start)


def _fills_height(image: Array) -> bool:
    """A quick answer for the tight crops that a detector cuts: two thirds of the rows cross strong edges."""
    if image.shape[1] <= 3:
        return True
    steps = cv2.absdiff(image[::2, 3:], image[::2, :-3]).max(axis=1)
    return bool(np.count_nonzero(steps > steps.max() / 2) > 2 / 3 * len(steps))


def _without_specks(mask: Array) -> Array:
    """Small marks stay where they are about level with the large ones, as dots and accents are."""
    count, pieces, stats, _ = cv2.connectedComponentsWithStats(mask)
    if count <= 2:
        return mask
    tops, heights = stats[1:, 1], stats[1:, 3]
    large = heights >= heights.max() / 2
    top, bottom = tops[large].min(), (tops + heights)[large].max()
    reach = (bottom - top) / 2
    kept: Array = np.array([0, *((tops + heights > top - reach) & (tops < bottom + reach))], np.uint8).take(
        pieces.view(np.int32)
    )
    return kept


def _only_dashes(line: Array) -> bool:
    """Whether no mark is much higher than it is thick. Dashes and dots are told apart by their place in the image."""
    ink = cv2.absdiff(line, np.full_like(line, line[0, 0]))
    mask = (ink > ink.max() / 2).view(np.uint8)
    highest = cv2.connectedComponentsWithStats(mask)[2][1:, 3].max(initial=0)
    # A dash is about four times as high as the mean depth of its ink, and a dot six.
    return bool(highest < 7.5 * cv2.mean(cv2.distanceTransform(mask, cv2.DIST_L2, 3), mask)[0])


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


def stack(lines: list[Array], width: int) -> Array:
    """(lines, 1, 32, width), padded with paper."""
    images = np.zeros((len(lines), 1, HEIGHT, width), np.uint8)
    for image, line in zip(images, lines, strict=True):
        image[0, :, : line.shape[1]] = line
    return images
