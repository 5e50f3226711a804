"""What a viewer shows over a page: form values, comments and stamps."""

import ctypes
from typing import Any

import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.images.pdf import render

#: Annotations that mark a page's words and add none.
MARKUP = (
    raw.FPDF_ANNOT_LINK,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
)
UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


def drawn_annotations(page: Any) -> list[int]:
    """The places of those that a viewer shows and that may add words."""
    drawn = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) not in MARKUP and not raw.FPDFAnnot_GetFlags(annotation) & UNSEEN:
            drawn.append(index)
        raw.FPDFPage_CloseAnnot(annotation)
    return drawn


def _tick(page: Any, index: int) -> list[list[float]] | None:
    """Two corners of a check box or a radio button that is on."""
    annotation, state, box = raw.FPDFPage_GetAnnot(page, index), (ctypes.c_ushort * 4)(), raw.FS_RECTF()
    length = raw.FPDFAnnot_GetStringValue(annotation, b"AS", state, ctypes.sizeof(state))
    is_on = length > 2 and bytes(state).decode("utf-16-le") != "Off\0"
    is_on &= raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET and raw.FPDFAnnot_GetRect(annotation, box)
    raw.FPDFPage_CloseAnnot(annotation)
    return [[box.left, box.bottom], [box.right, box.top]] if is_on else None


def flattened(document: Any, number: int) -> tuple[Any, Array]:
    """A page with those as part of its own content. Only the document in memory changes.

    Ticks are drawn in many ways that no reader knows, so their boxes are given apart, in the page's own units.
    """
    page = document[number]
    if not (drawn := set(drawn_annotations(page))) or min(page.get_size()) <= 0:
        return page, np.zeros((0, 2, 2))
    ticks = {index: box for index in sorted(drawn) if (box := _tick(page, index))}
    render(page, 16 / max(page.get_size()), False)  # Drawing gives an appearance to those that lack one.
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        if index not in drawn or index in ticks:
            raw.FPDFPage_RemoveAnnot(page, index)
    # Flattening takes a page that inherits its size for one of letter size.
    page.set_mediabox(*(box := page.get_bbox()))
    page.set_cropbox(*box)
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()
    return document[number], np.array([*ticks.values()]).reshape(-1, 2, 2)
