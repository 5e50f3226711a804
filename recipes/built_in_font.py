"""Rebuilds the font in the install: Noto Sans CJK cut to the alphabet, with what it lacks from other Noto faces."""

import io
from pathlib import Path

import platformdirs
from fontTools import subset
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont

from zoo.drawing import FONT_FILE
from zoo_synth.alphabet import CHARACTERS, LIGATURES
from zoo_synth.assets.archives import read_files
from zoo_synth.assets.fetch import fetch
from zoo_synth.assets.manifest import Package

SIMPLIFIED_FACE = 2
OTHERS = [
    "NotoSans-Regular.ttf",
    "NotoSansMath-Regular.ttf",
    "NotoSansSymbols2-Regular.ttf",
    "NotoSerifThai-Regular.ttf",
]


def fonts(package: str, names: list[str], number: int = 0) -> list[TTFont]:
    [download] = fetch([Package(package, "apt", "OFL-1.1")], Path(platformdirs.user_cache_dir("plugzoo")) / "downloads")
    return [TTFont(io.BytesIO(data), fontNumber=number) for data in read_files(download.path, names).values()]


def add_glyph(font: TTFont, character: str, source: TTFont) -> None:
    top = font["CFF "].cff.topDictIndex[0]
    glyph = source.getGlyphSet()[source.getBestCmap()[ord(character)]]
    group = top.FDSelect[font.getGlyphID(font.getBestCmap()[ord("a")])]
    private = top.FDArray[group].Private
    pen = T2CharStringPen(glyph.width - private.nominalWidthX, source.getGlyphSet())
    glyph.draw(pen)
    taken = set(top.charset)
    name = next(name for number in range(65_000, 0, -1) if (name := f"cid{number:05}") not in taken)
    top.CharStrings.charStrings[name] = len(top.charset)
    top.CharStrings.charStringsIndex.append(pen.getCharString(private, top.GlobalSubrs))
    top.FDSelect.append(group)
    top.charset = [*top.charset, name]
    font.setGlyphOrder(top.charset)
    font["hmtx"][name] = glyph.width, glyph.lsb
    for table in font["cmap"].tables:
        if table.isUnicode() and table.format != 14:
            table.cmap[ord(character)] = name


def main() -> None:
    [font], others = (
        fonts("fonts-noto-cjk", ["NotoSansCJK-Regular.ttc"], SIMPLIFIED_FACE),
        fonts("fonts-noto-core", OTHERS),
    )
    options = subset.Options(layout_features=[], hinting=False, notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["GSUB", "GPOS", "BASE", "vhea", "vmtx", "VORG"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=CHARACTERS + LIGATURES)
    subsetter.subset(font)
    font.save(FONT_FILE)
    font = TTFont(FONT_FILE, recalcTimestamp=False)
    font.ensureDecompiled()
    for character in sorted(set(CHARACTERS) - set(map(chr, font.getBestCmap()))):
        add_glyph(font, character, next(other for other in others if ord(character) in other.getBestCmap()))
    font.save(FONT_FILE)


if __name__ == "__main__":
    main()
