"""Which characters a viewer shows. Plain dark text is taken as seen, and the rest is drawn small to find out."""

import ctypes
import math
from itertools import repeat
from typing import Any

import cv2
import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images.pdf import render
from zoo.tasks.pages.pdf.calls import children, filled, function, returned
from zoo.tasks.pages.pdf.characters import Characters
from zoo.tasks.pages.pdf.objects import PATH, TEXT, Objects, bounds_of, show

UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
#: Nobody can read smaller type than this, in points.
LEAST_SIZE = 1.0
#: Ink darker than the first shade shows on any ground lighter than the second.
DARK, LIGHT = 140, 175
#: Pixels for each point of the trial drawing, its most pixels, and the least change of shade that is seen in it.
SCALE, MOST_PIXELS, SEEN = 1.25, 2_000_000, 6
#: The shade that PDFium gives for a pattern, and the least side, in points, of one that may hold writing.
PATTERN, PATTERN_SIDE = 191, 16
#: Objects are compared in batches of this many pairs.
PAIRS = 1_000_000


def visible(
    page: Any, text_page: int, found: Characters, objects: Objects, solid: Array, matrix: Array, size: Array
) -> Array:
    """A mask of `found`. `solid` is a mask of the objects that paint areas."""
    texts, owners = np.unique(found.owners, return_inverse=True)
    modes = returned("FPDFTextObj_GetTextRenderMode", objects.handles[texts].tolist())
    centres = found.corners.mean(axis=1)
    seen: Array = ((centres >= 0) & (centres <= size)).all(axis=1) & (found.sizes >= LEAST_SIZE)
    seen &= ~np.isin(modes, UNPAINTED)[owners]
    # Text with different reasons for doubt is drawn apart, since a correction lies just where the covered text does.
    doubts = _doubts(texts, modes, objects, solid)[owners] * seen
    if not (doubted := np.flatnonzero(doubts)).size:
        return seen
    each = found.indices[doubted].tolist()
    edges = filled("FPDFText_GetCharBox", (len(each), 4), np.float64, repeat(text_page), each)
    inks = bounds_of(np.nan_to_num(edges)[:, [[0, 2], [1, 3]]] @ matrix[:2, :2] + matrix[2, :2])
    inks += np.tile(inks[:, 2:] - inks[:, :2], 2) * (0.2, 0.2, -0.2, -0.2)  # A cover may leave a glyph's tips out.
    all_texts = objects.handles[objects.kinds == TEXT]
    show(all_texts, False)
    start, end = np.maximum(inks[:, :2].min(axis=0) - 2, 0), np.minimum(inks[:, 2:].max(axis=0) + 2, size)
    scale = min(SCALE, math.sqrt(MOST_PIXELS / size.prod()))
    ground, corner = draw_part(page, np.concatenate([start, end]), size, scale, True)
    for doubt in np.unique(doubts[doubted]):
        members = doubts[doubted] == doubt
        show(handles := objects.handles[np.unique(found.owners[doubted[members]])], True)
        change = cv2.absdiff(draw_part(page, np.concatenate([start, end]), size, scale, True)[0], ground)
        show(handles, False)
        sums = cv2.integral(cv2.bitwise_not(cv2.inRange(change, np.zeros(3), np.full(3, SEEN - 1.0))) // 255)
        boxes = np.floor(inks[members] * scale - np.tile(corner, 2) + (0, 0, 1, 1))
        left, top, right, bottom = boxes.clip(0, np.tile(ground.shape[1::-1], 2)).astype(int).T
        seen[doubted[members]] = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left] > 0
    show(all_texts, True)
    return _with_faint_marks(seen, found, doubted[(inks[:, 2:] - inks[:, :2]).min(axis=1) * scale < 1.5])


def _with_faint_marks(seen: Array, found: Characters, thin: Array) -> Array:
    """A point or a hairline may be lost in so small a drawing. It shows if the character before it does."""
    for index in thin[~seen[thin]].tolist():
        beside = index + 1 if found.spaces[index] or not index else index - 1
        seen[index] = beside < len(seen) and seen[beside] and found.owners[beside] == found.owners[index]
    return seen


def patterned(page: Any, objects: Objects, size: Array) -> Array:
    """The paths that a pattern fills, which may be a picture. PDFium calls them grey, so only drawing them tells."""
    sides = (objects.bounds[:, 2:] - objects.bounds[:, :2]).min(axis=1)
    suspects = np.flatnonzero(
        (objects.kinds == PATH) & (np.abs(objects.shades - PATTERN) < 0.1) & (sides > PATTERN_SIDE)
    )
    if not len(suspects):
        return suspects
    show(others := np.delete(objects.handles, suspects), False)
    scale = min(1, math.sqrt(MOST_PIXELS / size.prod()))
    pixels = draw_part(page, np.append([0, 0], size), size, scale, False)[0]
    show(others, True)
    margins = np.tile(objects.bounds[suspects, 2:] - objects.bounds[suspects, :2], 2) * (1, 1, -1, -1) / 8
    middles = ((objects.bounds[suspects] + margins) * scale).clip(0).astype(int).tolist()
    parts = (pixels[top:bottom, left:right] for left, top, right, bottom in middles)
    return suspects[[bool((np.abs(part - float(PATTERN)) > SEEN).any()) for part in parts]]


def draw_part(page: Any, bounds: Array, size: Array, scale: float, colour: bool) -> tuple[Array, Array]:
    """Part of a page whose size is given in points, at `scale` pixels to the point, and its top left pixel."""
    zoom = scale * size[0] / page.get_width()
    whole = np.ceil(np.array(page.get_size()) * zoom)
    start = np.floor(bounds[:2] * scale).clip(0, whole - 1)
    (left, top), (right, bottom) = start, whole - np.ceil(bounds[2:] * scale).clip(start + 1, whole)
    crop = (np.array([left, bottom, right, top]) - 0.5).clip(0) / zoom  # pypdfium2 rounds these up.
    return render(page, zoom, colour, crop=crop.tolist()), start


def _doubts(texts: Array, modes: Array, objects: Objects, solid: Array) -> Array:
    """For each text object, a bit for each reason why it might not show."""
    handles, areas = objects.handles[texts].tolist(), np.flatnonzero(solid)
    covered, on_dark = np.zeros((2, len(texts)), bool)
    inner = objects.bounds[texts] + (0.5, 0.5, -0.5, -0.5)
    for start in range(0, len(areas), step := PAIRS // max(len(texts), 1) + 1):
        part = areas[start : start + step]
        left, top, right, bottom = objects.bounds[part].T
        meets = (inner[:, :1] < right) & (inner[:, 2:3] > left) & (inner[:, 1:2] < bottom) & (inner[:, 3:] > top)
        later = part > texts[:, None]
        covered |= (meets & later).any(axis=1)
        on_dark |= (meets & ((objects.kinds[part] != PATH) | (objects.shades[part] < LIGHT))).any(axis=1)
    pale = (objects.shades[texts] > DARK) | (modes != raw.FPDF_TEXTRENDERMODE_FILL)
    veiled = returned("FPDFPageObj_HasTransparency", handles) > 0
    clipped = returned("FPDFClipPath_CountPaths", returned("FPDFPageObj_GetClipPath", handles).tolist()) > 0
    optional = np.array([is_optional(handle) for handle in handles], bool)
    doubts: Array = 1 * covered + 2 * (pale | veiled) + 4 * (optional | objects.in_form[texts])
    return np.where((doubts == 0) & (on_dark | clipped), 8, doubts)


def is_optional(handle: int) -> bool:
    """Whether an object is on a layer, which may be switched off."""
    for mark in children(handle, "FPDFPageObj_CountMarks", "FPDFPageObj_GetMark"):
        name, length = ctypes.create_string_buffer(6), ctypes.c_ulong()
        function("FPDFPageObjMark_GetName")(mark, ctypes.addressof(name), len(name), ctypes.addressof(length))
        if name.raw == "OC\0".encode("utf-16-le"):
            return True
    return False
