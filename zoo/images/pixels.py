"""Any decoded image as 8-bit RGB or grey, with its ink still showing against its ground."""

import math
from itertools import product

import cv2
import numpy as np
from PIL import Image

from zoo.arrays import Array

LUMINANCE = np.array([0.299, 0.587, 0.114], np.float32)
#: Other mixes of red, green and blue, the nearest to luminance first. Each leaves greys as they are.
MIXES = np.array(
    sorted(
        (np.array(fifths) / 5 for fifths in product(range(6), repeat=3) if sum(fifths) == 5),
        key=lambda mix: float(np.abs(mix - LUMINANCE).sum()),
    ),
    np.float32,
)
#: Colours are compared on a grid of about this many pixels.
SAMPLES = 40_000
#: The two sides of an edge are at least this many pixels apart, since JPEG smears colour.
EDGE_WIDTH = 3
#: Of 255. More contrast than `CLEAR` does not help a reader, and under `FAINT` it may miss the text.
CLEAR, FAINT = 96, 32
#: An edge is hidden if some colour changes by this much, and luminance by less than a third as much.
VISIBLE = 40
#: Fewer hidden edges on the grid, across or down, are specks or the rim of a shape, and not writing.
LEAST_EDGES = 24
#: How much more it costs to weaken an edge than it gains to bring one out.
LOSS_WEIGHT = 8


def as_pixels(image: Image.Image, colour: bool) -> Array:
    if image.mode.startswith(("I", "F")):
        # Deep images often use only part of their range, and Pillow's conversion clips at 255.
        deep = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        image = Image.fromarray((deep * (255 / (deep.max() or 1))).round().astype(np.uint8))
    elif image.has_transparency_data:
        image = _flatten(image.convert("RGBA"))
    if not colour and image.mode not in ("1", "L"):
        step = _grid_step(*image.size)
        size = math.ceil(image.width / step), math.ceil(image.height / step)
        grid = image.resize(size, Image.Resampling.NEAREST) if step > 1 else image
        if (mix := _mix_of_grid(np.asarray(grid.convert("RGB")), step)) is not None:
            return np.asarray(image.convert("RGB").convert("L", (*mix.tolist(), 0)))
    mode = "RGB" if colour else "L"
    return np.asarray(image if image.mode == mode else image.convert(mode))


def as_grey(rgb: Array) -> Array:
    mix = better_mix(rgb)
    return cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY) if mix is None else cv2.transform(rgb, mix[None])


def better_mix(rgb: Array) -> Array | None:
    """Weights for red, green and blue, if luminance hides writing that they show."""
    step = _grid_step(*rgb.shape[:2])
    return _mix_of_grid(rgb[::step, ::step], step)


def _grid_step(width: int, height: int) -> int:
    return max(1, round(math.sqrt(width * height / SAMPLES)))


def _mix_of_grid(grid: Array, step: int) -> Array | None:
    """`grid` is every `step`th pixel of the image, across and down."""
    reach = math.ceil(EDGE_WIDTH / step)
    if not _may_hide_edges(grid, reach):
        return None
    shades, edges = grid.astype(np.int16), []
    for far, near in ((shades[:, reach:], shades[:, :-reach]), (shades[reach:], shades[:-reach])):
        changes = (far - near).reshape(-1, 3)
        sizes = np.abs(changes)
        strength = np.maximum(np.maximum(sizes[:, 0], sizes[:, 1]), sizes[:, 2])
        changes, strength = changes[strength > FAINT], strength[strength > FAINT]
        hidden = (strength >= VISIBLE) & (np.abs(changes @ LUMINANCE) < np.minimum(FAINT, strength / 3))
        if np.count_nonzero(hidden) < LEAST_EDGES:
            return None
        edges.append(changes)
    changes = np.concatenate(edges).astype(np.float32)
    before = np.abs(changes @ LUMINANCE).clip(max=CLEAR)
    gains = np.abs(MIXES @ changes.T).clip(max=CLEAR) - before
    # Only hidden edges earn anything, and every edge can lose: a seal must not darken over the text beneath it.
    scores = np.where(gains < 0, LOSS_WEIGHT * gains, gains * (before < FAINT)).sum(axis=1)
    if scores.max() < LEAST_EDGES * VISIBLE:
        return None
    mix: Array = MIXES[np.argmax(scores >= 0.95 * scores.max())]
    return mix


def _may_hide_edges(grid: Array, reach: int) -> bool:
    """A quick count in bytes, which errs towards yes by the rounding of luminance."""
    if len(grid) <= reach:
        return False
    grey = cv2.cvtColor(grid, cv2.COLOR_RGB2GRAY)
    if cv2.norm(grid, cv2.cvtColor(grey, cv2.COLOR_GRAY2RGB), cv2.NORM_INF) < VISIBLE / 3 - 1:
        return False
    red, green, blue = cv2.split(cv2.absdiff(grid[reach:], grid[:-reach]))
    strength, change = cv2.max(cv2.max(red, green), blue), cv2.absdiff(grey[reach:], grey[:-reach])
    return int(np.count_nonzero((strength >= VISIBLE) & (change <= strength // 3 + 2))) >= LEAST_EDGES


def _flatten(image: Image.Image) -> Image.Image:
    """Lay a transparent image on a ground that its ink shows against."""
    alpha = image.getchannel("A")
    counts, opacities = image.convert("L").histogram(alpha), alpha.histogram()
    dark, light = sum(counts[:128]), sum(counts[128:])
    # A veil over the ground is fainter than the ink, and does not make the image a picture on its own paper.
    solid = sum(opacities[round(0.9 * max(np.flatnonzero(opacities))) :])
    if light <= 0.02 * dark or (dark and solid > 0.6 * image.width * image.height):
        ground = "white"
    else:
        ground = "black" if dark <= 0.02 * light else "grey"
    return Image.alpha_composite(Image.new("RGBA", image.size, ground), image)
