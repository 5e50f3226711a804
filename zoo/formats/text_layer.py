"""Invisible text for a PDF. Its font has one empty glyph, so any script costs a few hundred bytes."""

import ctypes
import io
from collections.abc import Iterable
from typing import Any

import numpy as np
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.parallel import batched
from zoo.results import Word

EM, ADVANCE, DESCENT = 1000, 500, 200
#: A line's box has margins, and may overlap its neighbours. The type fills this share of its height.
TYPE_SIZE = 0.78
#: Taken off a word before a space, in ems, because some extractors see only gaps.
SPACE = 0.12
CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end
"""


class TextLayer:
    def __init__(self, document: Any, characters: Iterable[str]) -> None:
        self.document = document
        self.codes = {character: code for code, character in enumerate(sorted({" ", *characters}), 1)}
        font, glyphs = _empty_font(), b"\0\1" * (len(self.codes) + 1)
        self.font = raw.FPDFText_LoadCidType2Font(
            document, _buffer(font), len(font), _to_unicode(self.codes), _buffer(glyphs), len(glyphs)
        )

    def add(self, page: Any, word: Word, corners: Array) -> None:
        """Stretch the word over `corners`, which are in the page's points."""
        codes = [self.codes[character] for character in word.text + " " * word.spaced]
        text = raw.FPDFPageObj_CreateTextObj(self.document, self.font, 1)
        raw.FPDFText_SetCharcodes(text, (ctypes.c_uint32 * len(codes))(*codes), len(codes))
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
        run, up = corners[2] - corners[3], (corners[0] - corners[3]) * TYPE_SIZE
        if word.spaced:
            run *= max(0.6, 1 - SPACE * np.hypot(*up) / max(np.hypot(*run), 1e-6))
        along, start = run * EM / (ADVANCE * len(word.text)), (corners[0] + corners[3]) / 2 - up * (0.5 - DESCENT / EM)
        if abs(along[1]) < 0.03 * abs(along[0]):  # Viewers break up a line that is not quite level.
            start[1] += (corners[2, 1] - corners[3, 1]) / 2
            along, up = along * (1, 0), up * (0, 1)
        raw.FPDFPageObj_Transform(text, *np.concatenate([along, up, start]))
        raw.FPDFPage_InsertObject(page, text)

    def close(self) -> None:
        raw.FPDFFont_Close(self.font)


def _buffer(content: bytes) -> Any:
    return (ctypes.c_uint8 * len(content)).from_buffer_copy(content)


def _to_unicode(codes: dict[str, int]) -> bytes:
    pairs = (f"<{code:04X}> <{character.encode('utf-16-be').hex()}>\n" for character, code in codes.items())
    blocks = (f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in batched(pairs, 100))
    return CMAP.format("".join(blocks)).encode()


def _empty_font() -> bytes:
    # Two lone points draw nothing, and give the glyph the extent that PDFium needs to find and select it.
    pen = TTGlyphPen(None)
    pen.moveTo((0, -DESCENT))
    pen.lineTo((ADVANCE, EM - DESCENT))
    pen.closePath()
    glyph, names = pen.glyph(), [".notdef", "empty"]
    builder = FontBuilder(EM, isTTF=True)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(" "): "empty"})
    builder.setupGlyf(dict.fromkeys(names, glyph))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (ADVANCE, 0)))
    builder.setupHorizontalHeader(ascent=EM - DESCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": "Invisible", "styleName": "Regular", "psName": "Invisible"})
    builder.setupPost()
    file = io.BytesIO()
    builder.save(file)
    return file.getvalue()
