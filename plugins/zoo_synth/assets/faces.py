"""Turn one font file into a small static face whose character map can be trusted."""

import io
import logging
import re
from collections.abc import Sequence
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont

from zoo.files import write_atomically

from ..alphabet import LIGATURES, characters
from .glyphs import false_characters
from .manifest import Fonts

_UNUSED_TABLES = ["GSUB", "GPOS", "GDEF", "BASE", "MATH", "kern", "vhea", "vmtx", "VORG", "STAT", "gasp"]
_WEIGHTS = {"300": "Light", "400": "", "500": "Medium", "600": "SemiBold", "700": "Bold", "900": "Black"}


def install_face(name: str, data: bytes, spec: Fonts, folder: Path, subsets: Sequence[bytes] = ()) -> Path:
    """Write the face as folder/<style>/<Family>--<face>.ttf or .otf, unless it is there already.

    `subsets` are the other files that a web font is cut into.
    """
    # Old fonts have many harmless quirks, and fontTools warns of each.
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    font = _open(data, spec.index)
    path = folder / spec.style / _file_name(name, font, spec)
    if not path.exists():
        wanted = set(spec.only or characters(spec.square) | set(LIGATURES)) - set(spec.without)
        face = _merged([font, *map(_open, subsets)], wanted)
        if not spec.only:
            face = _without_false_characters(face, wanted, spec.caps)
        write_atomically(path, face)
    return path


def _open(data: bytes, index: int = 0) -> TTFont:
    return TTFont(io.BytesIO(data), fontNumber=index, lazy=True, recalcBBoxes=False, recalcTimestamp=False)


def _save(font: TTFont) -> bytes:
    font.flavor = None
    buffer = io.BytesIO()
    font.save(buffer)
    return buffer.getvalue()


def _file_name(name: str, font: TTFont, spec: Fonts) -> str:
    family = spec.family or font["name"].getBestFamilyName()
    # Web fonts cut from a variable font keep the wrong style name inside; their file name is right.
    if web := re.search(r"-(\d00)-(normal|italic)\.woff2$", name):
        face = _WEIGHTS[web[1]] + ("Italic" if web[2] == "italic" else "") or "Regular"
    else:
        face = font["name"].getBestSubFamilyName()
    stem = "--".join(re.sub(r"[^A-Za-z0-9]", "", part) for part in (family, face))
    return stem + (".otf" if "CFF " in font else ".ttf")


def _merged(fonts: list[TTFont], wanted: set[str]) -> bytes:
    """One font of the wanted characters, each from the first of `fonts` that has it."""
    parts, missing = [], set(wanted)
    for font in fonts:
        if found := missing & set(map(chr, font.getBestCmap())):
            parts.append(_subset(font, "".join(found)))
            missing -= found
    return parts[0] if len(parts) == 1 else _save(Merger().merge(list(map(io.BytesIO, parts))))


def _subset(font: TTFont, text: str) -> bytes:
    # The copyright notice and the licence (names 0, 13 and 14) must travel with the font.
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 4, 6, 13, 14])
    options.drop_tables = [*options.drop_tables, *_UNUSED_TABLES]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=text)
    subsetter.subset(font)
    return _save(font)


def _without_false_characters(data: bytes, wanted: set[str], caps: bool) -> bytes:
    font = _open(data)
    claimed = {chr(code) for code in font.getBestCmap()}
    # The subsetter adds the mirror image of each bracket, whether it is wanted or not.
    unwanted = false_characters(_open(data), caps) | (claimed - wanted)
    for table in font["cmap"].tables:
        table.cmap = {code: glyph for code, glyph in table.cmap.items() if chr(code) not in unwanted}
    return _save(font)
