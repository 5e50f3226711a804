"""Pictures of results."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from zoo.arrays import Array
from zoo.geometry import box_size
from zoo.results import UNREAD, Block, Line, Polygon

__all__ = ["FONT_FILE", "draw_boxes", "draw_lines", "font"]

#: Ships with the install and covers Chinese, so that labels render on any machine.
FONT_FILE = Path(__file__).with_name("fonts") / "NotoSansSC-Subset.otf"
COLOURS = ((0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167))
#: The ink of a line that was not read in full.
UNREAD_COLOUR = (200, 0, 0)


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """`FONT_FILE` at a size in pixels."""
    return ImageFont.truetype(FONT_FILE, max(size, 6))


def draw_boxes(image: Array, polygons: Sequence[Polygon]) -> Array:
    """A copy of an RGB image with the polygons tinted and outlined."""
    return np.asarray(_boxed(Image.fromarray(image), polygons))


def _boxed(picture: Image.Image, polygons: Sequence[Polygon]) -> Image.Image:
    pen = ImageDraw.Draw(picture, "RGBA")
    for index, polygon in enumerate(polygons):
        colour, corners = COLOURS[index % len(COLOURS)], [(x, y) for x, y in polygon]
        pen.polygon(corners, fill=(*colour, 40))
        pen.line([*corners, corners[0]], fill=colour, width=max(1, min(picture.size) // 700))
    return picture


def draw_lines(image: Array, lines: Sequence[Line]) -> Array:
    """The page with its boxes and, beside it, the text that was read, each line in its place."""
    sheet = Image.new("RGB", (image.shape[1], image.shape[0]), "white")
    for line in lines:
        box = np.array(line.polygon)
        width, height = (max(1, round(side)) for side in box_size(box))
        face, text = font(round(height * 0.75)), line.text.replace(UNREAD, "?")  # The font lacks U+FFFD.
        ink = Image.new("L", (max(width, round(face.getlength(text))), height))
        ImageDraw.Draw(ink).text((0, height / 2), text, 255, face, anchor="lm")
        run, rise = box[1] - box[0]
        ink = ink.resize((width, height)).rotate(-np.degrees(np.arctan2(rise, run)), Image.Resampling.BILINEAR, True)
        x, y = box.mean(axis=0)
        colour = UNREAD_COLOUR if UNREAD in line.text else (0, 0, 0)
        sheet.paste(colour, (round(x - ink.width / 2), round(y - ink.height / 2)), ink)
    polygons = [line.polygon for line in lines]
    return np.hstack([draw_boxes(image, polygons), np.asarray(_boxed(sheet, polygons))])


def draw_blocks(image: Array, blocks: Sequence[Block]) -> Array:
    """The page with its blocks and cells outlined, and each block's number and kind above it."""
    polygons = [part.polygon for block in blocks for part in (block, *block.cells)]
    picture = _boxed(Image.fromarray(image), polygons)
    pen, face = ImageDraw.Draw(picture), font(max(10, min(picture.size) // 80))
    for number, block in enumerate(blocks, 1):
        (x, y), name = block.polygon[0], f"{number} {block.kind} {block.level or ''}"
        pen.text((x, max(y, face.size)), name, UNREAD_COLOUR, face, "ls", stroke_width=2, stroke_fill="white")
    return np.asarray(picture)
