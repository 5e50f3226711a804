"""Which of the words that were read a PDF's page lacks, and which of its own text they replace."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress
from typing import Any

import cv2
import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images.pdf import render
from zoo.results import Page, Polygon, Word, polygon_of
from zoo.tasks.pages.assembly import confirmed
from zoo.tasks.pages.pdf.annotations import drawn_annotations
from zoo.tasks.pages.pdf.objects import TEXT, bounds_of, page_matrix
from zoo.tasks.pages.pdf.page import GARBAGE, HIDDEN, ODD, SOUND, PdfPage, read_page
from zoo.tasks.pages.pdf.visibility import is_optional
from zoo.tasks.pages.writers.old_text import Fate

#: Words are compared on a grid of this many pixels.
STEP = 2
#: A change of shade that outlines ink.
EDGE = 48
#: A word belongs to an annotation if more than this share of its outline goes when the annotation does.
ANNOTATED = 0.35


def changes(page: Any, result: Page, name: str, units_per_inch: float) -> tuple[list[Fate], list[tuple[Word, Array]]]:
    """What becomes of each of the page's text objects, and the words to add, with their corners in its units.

    Those are all that it does not show as sound text, form values or comments. `page` is PDFium's, and loses these two.
    """
    own = read_page(page, name, units_per_inch)
    zoom = np.array([result.width / own.width, result.height / own.height])
    read = result.moved(lambda polygon: polygon_of(np.array(polygon) / zoom)).lines if own.odd_lines else []
    own.lines += (trusted := confirmed(own.odd_lines, read))
    own.verdicts[own.verdicts == ODD] = SOUND if trusted else GARBAGE
    fates = _fates(own, [np.array(polygon) / zoom for polygon in result.unread])
    lines = [line for line in result.lines if line.origin == "ocr" or line.polygon in result.corrected]
    neighbours = _silence_stale(own, fates, result.corrected, zoom)
    if not (lines or neighbours):
        return fates, []
    taken = np.zeros((own.height // STEP + 1, own.width // STEP + 1), np.uint8)
    for word in (word for line in own.lines for word in line.words):
        cv2.fillConvexPoly(taken, (np.array(word.polygon) / STEP).round().astype(np.int32), (1,))

    def is_present(word: Word) -> bool:
        corners = np.array(word.polygon) / zoom / STEP
        left, top, right, bottom = bounds_of((corners + corners.mean(axis=0)) / 2).clip(0).round().astype(int)
        return bool(taken[top : bottom + 1, left : right + 1].any())

    to_points = np.linalg.inv(page_matrix(page, 1) * (*np.divide((result.width, result.height), page.get_size()), 1))[
        :, :2
    ]
    is_annotation = _annotation_test(page, result)
    missing = [
        word
        for line in lines
        for word in line.words
        if line.polygon in result.corrected or not (is_present(word) or is_annotation(word))
    ]
    return fates, [(word, np.array(word.polygon) @ to_points[:2] + to_points[2]) for word in missing + neighbours]


def _fates(page: PdfPage, unread: list[Array]) -> list[Fate]:
    """Hidden text stays where it may be all that says what an unread line does, or where a viewer can show it."""
    fates: list[Fate] = []
    spared = bounds_of(np.array(unread).reshape(-1, 4, 2)) / page.scale
    for index in np.flatnonzero(page.objects.kinds == TEXT).tolist():
        verdict, middle = page.verdicts[index], page.objects.bounds[index].reshape(2, 2).mean(axis=0)
        if verdict not in (HIDDEN, GARBAGE) or ((spared[:, :2] < middle) & (middle < spared[:, 2:])).all(axis=1).any():
            fates.append("keep")
        elif verdict == GARBAGE or is_optional(int(page.objects.handles[index])):
            fates.append("silence" if verdict == GARBAGE else "keep")
        else:
            fates.append("remove")
    return fates


def _silence_stale(page: PdfPage, fates: list[Fate], corrected: list[Polygon], zoom: Array) -> list[Word]:
    """Silences the page's own text where it is corrected or partly covered. Gives the other words that go with it."""
    if not ((corrected or len(page.covered)) and page.lines):
        return []
    texts, places = np.flatnonzero(page.objects.kinds == TEXT), bounds_of(np.reshape(corrected, (-1, 4, 2)))
    bounds, sound = page.objects.bounds[texts] * page.scale * np.tile(zoom, 2), page.verdicts[texts] == SOUND
    own = (word for line in page.lines for word in line.words)
    words = [replace(word, polygon=polygon_of(np.array(word.polygon) * zoom)) for word in own]
    boxes = bounds_of(np.array([word.polygon for word in words]))
    stale, more = np.zeros(len(texts), bool), sound & (_overlap_any(bounds, places) | np.isin(texts, page.covered))
    lost = np.zeros(len(words), bool)
    # A word that is written anew must not be found in another object too, such as one that was typed over the cover.
    while more.any():
        stale, lost = stale | more, lost | _overlap_any(boxes, bounds[more])
        more = sound & ~stale & _overlap_any(bounds, boxes[lost])
    for index in np.flatnonzero(stale).tolist():
        fates[index] = "silence"
    return list(compress(words, lost & ~_overlap_any(boxes, places)))


def _overlap_any(bounds: Array, others: Array) -> Array:
    """For each box, whether it and one of the others share half of the smaller."""
    sides = np.minimum(bounds[:, None, 2:], others[:, 2:]) - np.maximum(bounds[:, None, :2], others[:, :2])
    own, other = ((boxes[:, 2:] - boxes[:, :2]).prod(axis=1) for boxes in (bounds, others))
    return np.asarray((sides.clip(0).prod(axis=2) > np.minimum(own[:, None], other) / 2).any(axis=1))


def _annotation_test(page: Any, result: Page) -> Callable[[Word], bool]:
    """By their ink, since a stamp's or a field's rectangle may also hold words of the scan beneath."""
    if not (drawn := drawn_annotations(page)):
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


def _outlines(rgb: Array, least: int = EDGE) -> Array:
    changes = cv2.morphologyEx(rgb, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return cv2.inRange(changes, np.zeros(3), np.full(3, float(least))) == 0  # type: ignore[no-any-return]
