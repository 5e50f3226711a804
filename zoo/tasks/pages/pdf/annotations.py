"""What a viewer shows over a page: form values, comments and stamps."""

import ctypes
from typing import Any, NamedTuple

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
#: Flags of a text field. A comb has a box for each character.
COMB, PASSWORD = 1 << 24, raw.FPDF_FORMFLAG_TEXT_PASSWORD


class Field(NamedTuple):
    """One whose drawing would be misread: ticks are drawn in many ways, and a comb's characters stand apart."""

    text: str
    #: Two corners, in the page's own units.
    corners: Array


def drawn_annotations(page: Any) -> list[int]:
    """The places of those that a viewer shows and that may add words."""
    drawn = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) not in MARKUP and not raw.FPDFAnnot_GetFlags(annotation) & UNSEEN:
            drawn.append(index)
        raw.FPDFPage_CloseAnnot(annotation)
    return drawn


def _string(getter: Any, *arguments: Any) -> str:
    letters = (ctypes.c_ushort * (getter(*arguments, None, 0) // 2))()
    getter(*arguments, letters, ctypes.sizeof(letters))
    return bytes(letters).decode("utf-16-le", "replace").rstrip("\0")


def _field(document: Any, page: Any, index: int) -> Field | None:
    """A check box or a radio button that is on, or a comb that is filled."""
    annotation, box, text = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF(), ""
    if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET and raw.FPDFAnnot_GetRect(annotation, box):
        form = document.formenv
        if _string(raw.FPDFAnnot_GetStringValue, annotation, b"AS") not in ("", "Off"):
            text = "☑"
        elif form and raw.FPDFAnnot_GetFormFieldFlags(form, annotation) & (COMB | PASSWORD) == COMB:
            text = " ".join(_string(raw.FPDFAnnot_GetFormFieldValue, form, annotation).split())
    raw.FPDFPage_CloseAnnot(annotation)
    return Field(text, np.array([[box.left, box.bottom], [box.right, box.top]])) if text else None


def flattened(document: Any, number: int) -> tuple[Any, list[Field]]:
    """A page with those as part of its own content, and the fields left out. Only the document in memory changes."""
    page = document[number]
    if not (drawn := set(drawn_annotations(page))) or min(page.get_size()) <= 0:
        return page, []
    fields = {index: field for index in sorted(drawn) if (field := _field(document, page, index))}
    render(page, 16 / max(page.get_size()), False)  # Drawing gives an appearance to those that lack one.
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        if index not in drawn or index in fields:
            raw.FPDFPage_RemoveAnnot(page, index)
    # Flattening takes a page that inherits its size for one of letter size.
    page.set_mediabox(*(box := page.get_bbox()))
    page.set_cropbox(*box)
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()
    return document[number], list(fields.values())
