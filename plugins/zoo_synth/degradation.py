"""What printers, copiers and cameras do to ink. `em` is the text's size in pixels, which scales each effect."""

from typing import Literal, TypeAlias

import cv2
import numpy as np

from zoo.arrays import Array
from zoo.augment import add_noise, gaussian_field
from zoo.geometry import resize
from zoo_synth.dice import Dice

Degradation: TypeAlias = Literal["none", "scanner", "fax", "thermal", "camera"]


def smooth_field(shape: tuple[int, ...], grain: float, dice: Dice) -> Array:
    """Noise with mean 128 whose blobs are about `grain` pixels across."""
    if grain <= 1:
        return gaussian_field(shape, dice)
    coarse = gaussian_field((int(shape[0] / grain) + 2, int(shape[1] / grain) + 2), dice)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_LINEAR)


def blur(image: Array, sigma: float) -> Array:
    side = 2 * int(2 * sigma + 0.5) + 1
    return cv2.GaussianBlur(image, (side, side), sigma) if side > 1 else image


def degrade_ink(ink: Array, degradation: Degradation, em: float, dense: bool, dice: Dice) -> Array:
    """Ink as it was printed and copied. `dense` text, such as Chinese, stays legible under less."""
    if degradation == "thermal":
        return _thermal(ink, em, dense, dice)
    if degradation == "fax":
        return _fax(ink, em, dense, dice)
    if degradation == "scanner" and dice.chance(0.7):
        ink = _respread(ink, em, dice.uniform(0.01, 0.025 if dense else 0.035), dice.scale(3, 30), dense, dice)
        return _fade(ink, em, dice) if dice.chance(0.2) else ink
    if dice.chance(0.2):  # Emboldened by the word processor.
        return cv2.dilate(ink, np.ones((dice.randint(1, 2), 2), np.uint8)) if em > 24 else ink
    return ink


def _respread(ink: Array, em: float, spread: float, sharpness: float, dense: bool, dice: Dice) -> Array:
    """Blur, add grain and threshold: strokes swell, thin, join and break, as in every scan."""
    blurred = blur(ink, spread * em)
    peak = cv2.minMaxLoc(blurred)[1]
    grain = dice.scale(0.06, 0.6 if dense else 0.85) * peak / 255
    noisy = cv2.addWeighted(
        blurred, 1, smooth_field(ink.shape, dice.uniform(0.03, 0.08) * em, dice), grain, -128 * grain
    )
    level = max(peak * dice.uniform(0.25 if dense else 0.16, 0.58 if dense else 0.68), 62 * grain)
    before = cv2.mean(ink)[0]
    if em < 16:  # Text this small was thresholded at a finer resolution, so its edges are grey.
        sharpness = min(sharpness, 2.2)
    for _ in range(3):
        result = cv2.addWeighted(noisy, sharpness, noisy, 0, 128 - min(level * sharpness, 1e4) - 128 / sharpness)
        if cv2.mean(result)[0] > (0.8 if dense else 0.62) * before:
            break
        level *= 0.7  # A thin face would vanish and leave its label untrue.
    return result


def _fax(ink: Array, em: float, dense: bool, dice: Dice) -> Array:
    height, width = ink.shape
    across = min(1, dice.uniform(26 if dense else 18, 40) / em)
    down = across * (dice.uniform(0.5, 0.7) if em > 24 and not dense and dice.chance(0.3) else 1)
    coarse = resize(ink, max(1, round(width * across)), max(1, round(height * down)))
    coarse = _respread(coarse, em * across, dice.uniform(0.015, 0.03 if dense else 0.045), 40, dense, dice)
    if dice.chance(0.35):  # Dust and dropouts.
        specks = smooth_field(coarse.shape, dice.uniform(1, 2.2), dice)
        coarse = cv2.max(coarse, cv2.threshold(specks, dice.uniform(190, 225), 255, cv2.THRESH_BINARY)[1])
        coarse = cv2.min(coarse, cv2.threshold(specks, dice.uniform(40, 75), 255, cv2.THRESH_BINARY)[1])
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_NEAREST)


def _thermal(ink: Array, em: float, dense: bool, dice: Dice) -> Array:
    height, width = ink.shape
    dots = dice.uniform(22, 32) if dense else dice.scale(12, 30)
    if dots < em and dice.chance(0.7):  # The printer's own coarse grid.
        grid = max(1, round(width * min(1, dots / em * dice.uniform(1, 1.5)))), max(1, round(height * dots / em))
        coarse = cv2.resize(ink, grid, interpolation=cv2.INTER_AREA)
        level = cv2.minMaxLoc(coarse)[1] * dice.uniform(0.28, 0.48)
        if np.count_nonzero(coarse > level) < 0.8 * coarse.sum() / 255:  # Thin strokes still get their dots.
            level /= 2
        coarse = cv2.threshold(coarse, level, 255, cv2.THRESH_BINARY)[1]
        ink = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
        if dots < em / 2 and dice.chance(0.45):  # Separate pins.
            rows = np.arange(height) * grid[1] % height < height * dice.uniform(0.55, 0.8)
            columns = np.arange(width) * grid[0] % width < width * dice.uniform(0.6, 1.2)
            ink = ink * rows[:, None] * columns
        ink = blur(ink, dice.uniform(0.01, 0.025) * em)
    if dice.chance(0.6):
        ink = _respread(ink, em, dice.uniform(0.01, 0.025), dice.scale(1.5, 8), dense, dice)
    if dice.chance(0.3):  # Weak elements of the print head leave pale streaks down the paper.
        streaks = smooth_field((1, width), dice.uniform(0.03, 0.08) * em, dice)[:1]
        strength = cv2.addWeighted(streaks, 6, streaks, 0, -dice.uniform(200, 430))
        ink = cv2.multiply(ink, cv2.repeat(strength, height, 1), scale=1 / 255)
    return _fade(ink, em, dice) if dice.chance(0.5) else ink


def _fade(ink: Array, em: float, dice: Dice) -> Array:
    patches = smooth_field(ink.shape, dice.scale(0.08, 2) * em, dice)
    depth = dice.uniform(0.6, 2)
    return cv2.multiply(ink, cv2.addWeighted(patches, depth, patches, 0, 205 - 128 * depth), scale=1 / 255)


def capture(image: Array, degradation: Degradation, em: float, contrast: float, dice: Dice) -> Array:
    """The finished grey image as a sensor and a file format leave it."""
    if degradation == "none":
        return image
    if degradation == "camera":
        light = smooth_field(image.shape, dice.uniform(2, 12) * em, dice)
        image = cv2.multiply(image, cv2.addWeighted(light, 0.5, light, 0, 165), scale=1 / 255)
        if dice.chance(0.2) and em > 16:
            image = cv2.blur(image, dice.choice(((round(em / 10), 1), (1, round(em / 12)))))
    if dice.chance(0.7 if degradation == "camera" else 0.3):
        image = blur(image, dice.uniform(0.01, 0.055 if degradation == "camera" else 0.04) * em)
    elif dice.chance(0.2):  # The scanner's sharpening.
        image = cv2.addWeighted(image, 1.7, blur(image, 1), -0.7, 0)
    if degradation != "fax" and dice.chance(0.5):
        image = add_noise(image, dice.scale(0.005, 0.07) * contrast, dice)
    if degradation != "fax" and dice.chance(0.4):
        quality = dice.randint(25 if em > 16 and contrast > 90 else 55, 92)
        jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, quality))[1]
        decoded = cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)
        image = image if decoded is None else decoded
    return image
