"""Rebuilds the font of searchable PDFs, which has one empty glyph."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from zoo.tasks.pages.writers.text_layer import ADVANCE, DESCENT, EM, INVISIBLE_FONT


def main() -> None:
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
    builder.save(INVISIBLE_FONT)


if __name__ == "__main__":
    main()
