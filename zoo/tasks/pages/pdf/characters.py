"""A page's characters, each with its place and its font."""

import ctypes
import re
import unicodedata
from dataclasses import dataclass, fields
from functools import cache
from itertools import repeat

import numpy as np
from pypdfium2 import raw

from zoo.arrays import Array
from zoo.results import UNREAD
from zoo.tasks.pages.pdf.calls import filled, function, returned
from zoo.tasks.pages.pdf.objects import Objects
from zoo.tasks.pages.pdf.symbols import signs_of

BOLD = re.compile(r"bold|black|heavy|demi|-medi(ital)?$|^(cm|sf|ec)(ss)?bx|^cmb\d|[-,]bd|w[6-9]$", re.IGNORECASE)
MONOSPACE = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code\b|nimbusmon|^(cm|sf|ec|tx)(sl|i)?tt", re.I
)
FIXED_PITCH, FORCE_BOLD = 1, 1 << 18
#: PDFium gives a hyphen at a line's end as this.
LINE_END_HYPHEN = 2
#: In ems: a font's own superior figures are narrower than the first, and their ink's middle is above the second.
SUPERIOR_WIDTH, SUPERIOR_MIDDLE = 0.47, 0.46


@dataclass
class Characters:
    """Each array has a row for each character, in PDFium's order. Places are in points, as those of `Objects`."""

    codes: Array
    #: Where it is in PDFium's text, and which of the page's objects paints it.
    indices: Array
    owners: Array
    #: 2 after a space, 1 where PDFium takes a gap for one, else 0.
    spaces: Array
    origins: Array
    #: The corners of the box that it takes up in its line, and the unit vector along its baseline.
    corners: Array
    directions: Array
    sizes: Array
    fonts: Array
    bold: Array
    monospace: Array
    #: Whether the PDF fails to say which character the glyph is.
    unmapped: Array

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, chosen: Array) -> "Characters":
        return Characters(*(getattr(self, field.name)[chosen] for field in fields(self)))

    def joined(self, other: "Characters") -> "Characters":
        """With those of other objects, in the order in which they are painted."""
        if not len(self):
            return other
        both = Characters(
            *(np.concatenate([getattr(self, field.name), getattr(other, field.name)]) for field in fields(self))
        )
        both.fonts[len(self) :] += self.fonts.max() + 1
        return both[np.argsort(both.owners, kind="stable")]


def characters_of(text_page: int, objects: Objects, matrix: Array) -> Characters:
    every = range(max(function("FPDFText_CountChars")(text_page), 0))
    codes = returned("FPDFText_GetUnicode", repeat(text_page), every)
    blank = np.isin(codes, [code for code in np.unique(codes).tolist() if _is_space(code)])
    gaps = np.flatnonzero(blank)
    real = returned("FPDFText_IsGenerated", repeat(text_page), gaps.tolist()) == 0
    spaces = np.zeros(len(codes) + 1, int)
    indices = np.flatnonzero(~blank)
    np.maximum.at(spaces, np.searchsorted(indices, gaps), 1 + real)
    each, count = indices.tolist(), len(indices)

    # What a text object's characters share is asked once.
    handles, first, run = np.unique(
        returned("FPDFText_GetTextObject", repeat(text_page), each), return_index=True, return_inverse=True
    )
    shapes = filled(
        "FPDFText_GetMatrix", (len(first), 6), np.float32, repeat(text_page), indices[first].tolist(), struct=True
    )
    nominal = filled("FPDFTextObj_GetFontSize", (len(first), 1), np.float32, handles.tolist())
    along, up = (np.nan_to_num(shapes[:, part] * nominal) @ matrix[:2, :2] for part in (slice(2), slice(2, 4)))
    along /= np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    sizes = np.abs(along[:, 0] * up[:, 1] - along[:, 1] * up[:, 0])[run]
    known, fonts = np.unique(returned("FPDFTextObj_GetFont", handles.tolist()), return_inverse=True)
    outlined = returned("FPDFTextObj_GetTextRenderMode", handles.tolist()) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    by_handle = np.argsort(objects.handles)
    owners = by_handle[np.searchsorted(objects.handles, handles, sorter=by_handle).clip(max=len(by_handle) - 1)]

    boxes = filled("FPDFText_GetLooseCharBox", (count, 4), np.float32, repeat(text_page), each, struct=True)
    origins = filled("FPDFText_GetCharOrigin", (count, 2), np.float64, repeat(text_page), each)
    found = Characters(
        codes[indices],
        indices,
        owners[run],
        spaces[:count],
        np.nan_to_num(origins) @ matrix[:2, :2] + matrix[2, :2],
        np.nan_to_num(boxes)[:, [[0, 1], [2, 1], [2, 3], [0, 3]]] @ matrix[:2, :2] + matrix[2, :2],
        along[run],
        sizes,
        fonts[run],
        outlined[run],
        np.zeros(count, bool),
        returned("FPDFText_HasUnicodeMapError", repeat(text_page), each) == 1,
    )
    _join_surrogates(found)
    for number, font in enumerate(known.tolist()):
        _apply_font(found, np.flatnonzero(found.fonts == number), font)
    _raise_superiors(found, text_page, matrix)
    return found


def _raise_superiors(found: Characters, text_page: int, matrix: Array) -> None:
    """A font's superior figures stand on the baseline at full size, and say that they are plain ones."""
    rows = np.flatnonzero(((found.codes >= ord("0")) & (found.codes <= ord("9"))) | (found.codes == ord("−")))
    widths = np.ptp((found.corners[rows] * found.directions[rows, None]).sum(axis=2), axis=1)
    if not len(rows := rows[widths < SUPERIOR_WIDTH * found.sizes[rows]]):
        return
    inks = filled("FPDFText_GetCharBox", (len(rows), 4), np.float64, repeat(text_page), found.indices[rows].tolist())
    middles = np.nan_to_num(inks).reshape(-1, 2, 2).mean(axis=2) @ matrix[:2, :2] + matrix[2, :2]
    up, sizes = found.directions[rows, ::-1] * (1, -1), found.sizes[rows]
    raised = ((middles - found.origins[rows]) * up).sum(axis=1) > SUPERIOR_MIDDLE * sizes
    found.origins[rows[raised]] += 0.35 * (sizes[:, None] * up)[raised]
    found.sizes[rows[raised]] *= 0.65


def _is_space(code: int) -> bool:
    return code in (9, 10, 13) or (32 <= code < 0x110000 and chr(code).isspace() and code != 0x85)


def _join_surrogates(found: Characters) -> None:
    """The second of each pair becomes a character of no width, which lines leave out."""
    codes = found.codes
    pairs = np.flatnonzero((codes[:-1] >> 10 == 0x36) & (codes[1:] >> 10 == 0x37))
    codes[pairs] = 0x10000 + ((codes[pairs] & 0x3FF) << 10) + (codes[pairs + 1] & 0x3FF)
    codes[pairs + 1] = ord("\ufeff")


def _apply_font(found: Characters, members: Array, font: int) -> None:
    buffer = ctypes.create_string_buffer(256)
    function("FPDFFont_GetBaseFontName")(font, ctypes.addressof(buffer), len(buffer))
    name, flags = buffer.value.decode("latin-1").rpartition("+")[2], max(function("FPDFFont_GetFlags")(font), 0)
    used, places = np.unique(given := found.codes[members], return_inverse=True)
    signs = signs_of(name, used.tolist())
    codes = np.array([ord(_character(code)) for code in used.tolist()])[places]
    unmapped = found.unmapped[members] | (codes == ord(UNREAD))
    for place in np.flatnonzero(unmapped).tolist() if signs else ():
        if sign := signs.get(given[place]):
            codes[place], unmapped[place] = ord(sign.strip() or "\ufeff"), False
    # Unknown glyphs keep their codes for now, which tell them apart.
    found.codes[members], found.unmapped[members] = np.where(unmapped, given, codes), unmapped
    found.bold[members] |= bool(BOLD.search(name) or flags & FORCE_BOLD)
    # Chinese fonts are of fixed pitch too, and say nothing of code.
    found.monospace[members] = bool(MONOSPACE.search(name) or (flags & FIXED_PITCH and used.max() < 0x2E80))
    # The glyphs of a Type 3 font may be of any size for its nominal one.
    if not name:
        boxes = found.corners[members]
        heights = np.ptp(
            boxes[..., 1] * found.directions[members, :1] - boxes[..., 0] * found.directions[members, 1:], axis=1
        )
        ratio = np.quantile(heights / np.maximum(found.sizes[members], 1e-9), 0.9)
        if not 0.4 < ratio < 2.5:
            found.sizes[members] *= ratio / 0.72


@cache
def _character(code: int) -> str:
    if code in (LINE_END_HYPHEN, 0xAD):
        return "-"
    if code >= 0x110000 or code in (0xFFFE, 0xFFFF) or unicodedata.category(chr(code)) in ("Cc", "Co", "Cs"):
        return UNREAD
    # A font has one glyph for an ideograph and for its radical, and browsers name the radical.
    return unicodedata.normalize("NFKC", chr(code)) if 0x2F00 <= code < 0x2FD6 else chr(code)
