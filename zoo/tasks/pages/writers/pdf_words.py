"""Which of the words that were read a PDF's page lacks, and where on the page they lie."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import cv2
import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images.pdf import render
from zoo.results import Page, Word

#: Annotations that mark a page's words and add none.
MARKUP = (
    raw.FPDF_ANNOT_LINK,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
)
#: A change of shade that outlines ink.
EDGE = 48
#: A word belongs to an annotation if more than this share of its outline goes when the annotation does.
ANNOTATED = 0.35


def missing_words(page: Any, result: Page) -> Iterator[tuple[Word, Array]]:
    """Each word with its corners in the page's units, less those that it holds as text, form values or comments.

    `page` is PDFium's, and loses its annotations.
    """
    to_points, present = _pixels_to_points(page, result), page.get_textpage()
    is_annotation = _annotation_test(page, result)
    for word in (word for line in result.lines for word in line.words):
        corners = np.array(word.polygon) @ to_points[:2] + to_points[2]
        middle = (corners + corners.mean(axis=0)) / 2
        if not (present.get_text_bounded(*middle.min(axis=0), *middle.max(axis=0)).strip() or is_annotation(word)):
            yield word, corners


def _annotation_test(page: Any, result: Page) -> Callable[[Word], bool]:
    """By their ink, since a stamp's or a field's rectangle may also hold words of the scan beneath."""
    drawn = [index for index in range(raw.FPDFPage_GetAnnotCount(page)) if _subtype(page, index) not in MARKUP]
    if not drawn:
        return lambda _: False
    scale = max(result.width, result.height) / max(page.get_size())
    shown = _outlines(render(page, scale, True))
    for index in reversed(drawn):
        raw.FPDFPage_RemoveAnnot(page, index)
    added = shown & ~_outlines(render(page, scale, True, may_draw_forms=False), EDGE // 2)

    def test(word: Word) -> bool:
        left, top, right, bottom = (max(0, edge) for edge in word.bounds)
        return bool(added[top:bottom, left:right].sum() > ANNOTATED * shown[top:bottom, left:right].sum())

    return test


def _subtype(page: Any, index: int) -> int:
    annotation = raw.FPDFPage_GetAnnot(page, index)
    subtype: int = raw.FPDFAnnot_GetSubtype(annotation)
    raw.FPDFPage_CloseAnnot(annotation)
    return subtype


def _outlines(rgb: Array, least: int = EDGE) -> Array:
    changes = cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return cv2.inRange(changes, np.zeros(3), np.full(3, float(least))) == 0  # type: ignore[no-any-return]


def _pixels_to_points(page: Any, result: Page) -> Array:
    """Where a step along x, a step along y and the origin land. A page may be turned or cropped."""

    def landing(x: int, y: int) -> Array:
        across, up = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, result.width, result.height, 0, x, y, across, up)
        return np.array([across.value, up.value])

    origin = landing(0, 0)
    steps = (landing(result.width, 0) - origin) / result.width, (landing(0, result.height) - origin) / result.height
    return np.array([*steps, origin])
