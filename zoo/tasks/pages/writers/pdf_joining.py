"""Several inputs as one searchable PDF, in which each keeps its pages, forms, bookmarks, layers and attachments."""

import io
from pathlib import Path
from typing import Any

import numpy as np
import pikepdf
from pikepdf import Name

from zoo.errors import ZooError
from zoo.images import frames_of, is_pdf, source_name
from zoo.images.pdf import opened_pdf, page_units
from zoo.results import Document
from zoo.tasks.pages.writers.old_text import replace_old_text
from zoo.tasks.pages.writers.pdf_words import changes
from zoo.tasks.pages.writers.scan_pages import add_scan
from zoo.tasks.pages.writers.text_layer import TextLayer, placed_words


class JoinedPdf:
    def __init__(self, invalidate_signatures: bool) -> None:
        self.invalidate_signatures = invalidate_signatures
        self.output = pikepdf.new()
        self.layer = TextLayer(self.output)
        #: Kept open, since their streams are copied only on saving.
        self.originals: list[pikepdf.Pdf] = []

    def add(self, source: Any, document: Document) -> None:
        if is_pdf(source):
            self._add_pdf(source, document)
        else:
            self._add_scans(source, document)

    def _add_scans(self, source: Any, document: Document) -> None:
        frames = frames_of(source)
        for result in document.pages:
            page = add_scan(self.output, source, frames[result.page - 1])
            size = np.array([float(side) for side in page.mediabox.as_list()[2:]])
            self.layer.add(page, placed_words(result, size))

    def _add_pdf(self, source: Any, document: Document) -> None:
        self.originals.append(original := open_original(source, self.invalidate_signatures))
        if start := len(self.output.pages):
            _append(self.output, original)
        else:  # Added to in place, so that it keeps its metadata, tags and scripts as well.
            self.output, self.layer = original, TextLayer(original)
        pages = list(self.output.pages[start:])
        units = page_units(source)
        for result in document.pages:
            number, name = result.page - 1, f"page {result.page} of {source_name(source)}"
            with opened_pdf(source) as shown:  # For each page anew, since PDFium keeps the images that it draws.
                fates, words = changes(shown[number], result, name, units[number])
            replace_old_text(self.output, pages[number], fates, name)
            self.layer.add(pages[number], words)

    def finish(self) -> bytes:
        """Streams and permissions stay as they are, and the same pages give the same bytes."""
        self.layer.finish()
        file = io.BytesIO()
        self.output.save(
            file,
            min_version=max(pdf.pdf_version for pdf in (self.output, *self.originals)),
            fix_metadata_version=False,
            stream_decode_level=None if self.output.is_encrypted else pikepdf.StreamDecodeLevel.none,
            encryption=self.output.is_encrypted,
            deterministic_id=not self.output.is_encrypted,
        )
        return file.getvalue()


def open_original(source: Any, invalidate_signatures: bool) -> pikepdf.Pdf:
    """In memory, since a thousand inputs would be too many open files."""
    with opened_pdf(source) as shown:
        count = len(shown)
    damaged = ZooError(f"The PDF {source_name(source)} is too damaged to add text to. Save a copy from a viewer.")
    try:
        pdf = pikepdf.open(io.BytesIO(source if isinstance(source, bytes) else Path(source).read_bytes()))
    except pikepdf.PikepdfError:
        raise damaged from None
    if len(pdf.pages) != count:  # The two libraries repaired it differently, so text would land on other pages.
        raise damaged
    # A signature field that nobody has signed yet does not count.
    if signed := [field for field in pdf.acroform.fields if field.field_type == "/Sig" and field.value is not None]:
        if not invalidate_signatures:
            raise ZooError(
                f"{source_name(source)} is digitally signed, and its searchable copy would not be. "
                "To allow that: zoo predict --invalidate-signatures"
            )
        marks = [mark.obj for field in signed for mark in pdf.acroform.get_annotations_for_field(field)]
        pdf.acroform.disable_digital_signatures()  # Or viewers would report the copy as tampered with.
        for mark in marks:  # What a signature drew still shows without its field.
            mark.Subtype = Name.Stamp
    return pdf


def _append(output: pikepdf.Pdf, other: pikepdf.Pdf) -> None:
    output.add_pages_from(other)
    if other.acroform.needs_appearances and output.acroform.exists:  # Its values show only if the viewer draws them.
        output.Root.AcroForm.NeedAppearances = True
    if other.attachments:
        names = output.Root.Names = output.Root.get("/Names", pikepdf.Dictionary())
        if Name.EmbeddedFiles not in names:
            output.Root.Names.EmbeddedFiles = pikepdf.NameTree.new(output).obj
        files = pikepdf.NameTree(output.Root.Names.EmbeddedFiles)
        for name, file in other.attachments.items():
            while name in files:
                name += "_"
            files[name] = output.copy_foreign(file.obj if file.obj.is_indirect else other.make_indirect(file.obj))
