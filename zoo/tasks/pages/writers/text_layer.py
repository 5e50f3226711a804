"""Invisible text for a PDF. Its font has one empty glyph, so any script costs a few hundred bytes."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, count

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name

from zoo.arrays import Array
from zoo.drawing import FONT_FILE
from zoo.parallel import batched
from zoo.results import Page, Word

INVISIBLE_FONT = FONT_FILE.with_name("Invisible.ttf")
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
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.pdf, self.font = pdf, pdf.make_indirect(Dictionary())
        self.codes: dict[str, int] = {}

    def add(self, page: pikepdf.Page, words: Iterable[tuple[Word, Array]]) -> None:
        """Stretch each word over its corners, which are in the page's units."""
        if not (words := list(words)):
            return
        fonts = page.resources.get("/Font", Dictionary())
        names = (Name(f"/Invisible{number}") for number in count())
        name = next(name for name in names if name not in fonts or fonts[name].objgen == self.font.objgen)
        page.add_resource(self.font, Name.Font, name)
        text = self.content(name, words)
        # The page's own streams are never edited. They may leave the coordinates changed, so they go between q and Q.
        if _is_balanced(page):
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(b"\nQ\n" + text)
        else:
            page.contents_add(text, prepend=True)

    def content(self, font: Name, words: Iterable[tuple[Word, Array]]) -> bytes:
        shown = b"".join(self._show(word, corners) for word, corners in words)
        return b"q BT 3 Tr %s 1 Tf\n%sET Q\n" % (font.unparse(), shown)

    def _show(self, word: Word, corners: Array) -> bytes:
        text = word.text + " " * word.spaced
        codes = "".join(f"{self.codes.setdefault(character, len(self.codes) + 1):04X}" for character in text)
        run, up = corners[2] - corners[3], (corners[0] - corners[3]) * TYPE_SIZE
        if word.spaced:
            run *= max(0.6, 1 - SPACE * np.hypot(*up) / max(np.hypot(*run), 1e-6))
        along, start = run * EM / (ADVANCE * len(word.text)), (corners[0] + corners[3]) / 2 - up * (0.5 - DESCENT / EM)
        if abs(along[1]) < 0.03 * abs(along[0]):  # Viewers break up a line that is not quite level.
            start[1] += (corners[2, 1] - corners[3, 1]) / 2
            along, up = along * (1, 0), up * (0, 1)
        matrix = " ".join(f"{value:.3f}" for value in (*along, *up, *start))
        return f"{matrix} Tm <{codes}> Tj\n".encode()

    def finish(self) -> None:
        """Define the font, now that its characters are known."""
        file = INVISIBLE_FONT.read_bytes()
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=Name.Invisible,
            Flags=5,  # Of fixed pitch, and not in a standard encoding.
            FontBBox=[0, -DESCENT, ADVANCE, EM - DESCENT],
            ItalicAngle=0,
            Ascent=EM - DESCENT,
            Descent=-DESCENT,
            CapHeight=EM - DESCENT,
            StemV=80,
            FontFile2=self.pdf.make_stream(file, Length1=len(file)),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=Name.Invisible,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=self.pdf.make_indirect(descriptor),
            DW=ADVANCE,
            CIDToGIDMap=self.pdf.make_stream(b"\0\1" * (len(self.codes) + 1)),
        )
        self.font.Type, self.font.Subtype, self.font.BaseFont = Name.Font, Name.Type0, Name.Invisible
        self.font.Encoding = Name("/Identity-H")
        self.font.DescendantFonts = pikepdf.Array([self.pdf.make_indirect(glyphs)])
        self.font.ToUnicode = self.pdf.make_stream(_to_unicode(self.codes))


def placed_words(result: Page, size: Array) -> Iterator[tuple[Word, Array]]:
    """Each word with its corners, on a page of this width and height."""
    step = size / (result.width, -result.height)
    return ((word, np.array(word.polygon) * step + (0, size[1])) for line in result.lines for word in line.words)


def _is_balanced(page: pikepdf.Page) -> bool:
    """Whether each q has its Q. A stray one would pair with those put around it, and change the page."""
    try:
        steps = [1 if str(step.operator) == "q" else -1 for step in pikepdf.parse_content_stream(page, "q Q")]
    except (pikepdf.PikepdfError, TypeError):
        return False
    return sum(steps) == 0 and min(accumulate(steps), default=0) >= 0


def _to_unicode(codes: dict[str, int]) -> bytes:
    pairs = (f"<{code:04X}> <{character.encode('utf-16-be').hex()}>\n" for character, code in codes.items())
    blocks = (f"{len(block)} beginbfchar\n{''.join(block)}endbfchar\n" for block in batched(pairs, 100))
    return CMAP.format("".join(blocks)).encode()
