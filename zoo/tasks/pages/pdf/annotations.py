"""What a viewer shows over a page: form values, comments and stamps."""

from typing import Any

from pypdfium2 import raw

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


def flattened(document: Any, number: int) -> Any:
    """A page with those as part of its own content. Only the document in memory changes."""
    page = document[number]
    if not (drawn := set(drawn_annotations(page))) or min(page.get_size()) <= 0:
        return page
    render(page, 16 / max(page.get_size()), False)  # Drawing gives an appearance to those that lack one.
    for index in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        if index not in drawn:
            raw.FPDFPage_RemoveAnnot(page, index)
    # Flattening takes a page that inherits its size for one of letter size.
    page.set_mediabox(*(box := page.get_bbox()))
    page.set_cropbox(*box)
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    page.close()
    return document[number]
