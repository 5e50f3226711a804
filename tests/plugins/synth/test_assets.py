"""The asset installer, offline: packages are made here and put in its download cache."""

import gzip
import io
import tarfile
import unicodedata
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from zoo import ZooError
from zoo_synth.alphabet import CHARACTERS, characters
from zoo_synth.assets import default_folder, invented
from zoo_synth.assets.cleaning import clean
from zoo_synth.assets.faces import install_face
from zoo_synth.assets.fetch import fetch
from zoo_synth.assets.glyphs import false_characters
from zoo_synth.assets.install import install
from zoo_synth.assets.manifest import Fonts, Package, Text, load_manifest
from zoo_synth.assets.readers import READERS
from zoo_synth.fonts import SQUARE_STYLES

ROOT = Path(__file__).parents[3]
NOTDEF = (450, 650)
# Each glyph is a box: (width, height).
LOWER_CASE = {c: (100 + 40 * i, 700 if c in "bdhk" else 450) for i, c in enumerate("bdhknuxze")}


def make_font(boxes: dict[str, tuple[int, int]]) -> bytes:
    glyphs = {}
    for name, (width, height) in {
        ".notdef": NOTDEF,
        **{f"u{ord(c):04X}": b for c, b in boxes.items()},
    }.items():
        pen = TTGlyphPen(None)
        if width:
            pen.moveTo((0, 0))
            for point in ((0, height), (width, height), (width, 0)):
                pen.lineTo(point)
            pen.closePath()
        glyphs[name] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(c): f"u{ord(c):04X}" for c in boxes})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Box Sans", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    buffer = io.BytesIO()
    builder.save(buffer)
    return buffer.getvalue()


def installed_characters(boxes: dict[str, tuple[int, int]], folder: Path) -> set[str]:
    path = install_face("box.ttf", make_font(boxes), Fonts(["*.ttf"], "sans"), folder)
    return set(map(chr, TTFont(path).getBestCmap()))


def cache_package(cache: Path, files: dict[str, bytes]) -> None:
    (cache / "npm").mkdir(parents=True)
    with tarfile.open(cache / "npm" / "sample-box-1.2.3.tgz", "w:gz") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(f"package/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))


def test_the_alphabet_holds_each_standard_once() -> None:
    assert len(CHARACTERS) == len(set(CHARACTERS))
    assert set("喆玥é☑發嘅図ぁヴ한łİșǚệЁґώ₹−⁶₂\ufffd") <= set(CHARACTERS)
    counts = {name: len(characters(name) - characters("none")) for name in ("common", "gb2312", "korean")}
    assert counts == {"common": 3755, "gb2312": 6763, "korean": 2350}
    assert all(unicodedata.is_normalized("NFC", character) for character in CHARACTERS)


def test_the_fallback_font_draws_every_character() -> None:
    font = TTFont(ROOT / "zoo/fonts/NotoSansSC-Subset.otf")
    assert set(CHARACTERS) <= set(map(chr, font.getBestCmap())) - false_characters(font)


def test_the_manifest_is_consistent() -> None:
    packages = load_manifest()
    assert len({package.name for package in packages}) == len(packages)
    for package in packages:
        assert all(text.reader in READERS for text in package.text)
        assert all(fonts.style.startswith(SQUARE_STYLES) == (fonts.square != "none") for fonts in package.fonts)


def test_empty_placeholder_unaccented_and_unknown_glyphs_are_dropped(tmp_path: Path) -> None:
    false = {"@": (0, 0), "\\": (300, 710), "€": NOTDEF, "é": LOWER_CASE["e"], "ก": (800, 300)}
    assert installed_characters({**LOWER_CASE, " ": (0, 0), **false}, tmp_path) == {" ", *LOWER_CASE}


def test_small_capitals_are_not_labelled_lower_case(tmp_path: Path) -> None:
    small = {character: (width, 500) for character, (width, _) in LOWER_CASE.items()}
    assert installed_characters({**small, "B": (600, 700)}, tmp_path) == {"B"}


def test_prose_is_plain_and_of_known_characters() -> None:
    tail = "and the sentence goes on for long enough."
    english = [f"It was _very_\n  late--{tail}", f"<b>Bold</b> {tail}", f"שלום {tail}"]
    assert list(clean(english, "en/prose")) == [f"It was very late—{tail}"]
    chinese = ["今天的天气很好，\n我们去了３个公园。", "今天的天氣很好，我們去了三個公園。"]
    assert list(clean(chinese, "zh/prose")) == ["今天的天气很好，我们去了3个公园。"]


def test_untranslated_passages_and_other_repertoires_are_left_out() -> None:
    czech = "Tato věta je dost dlouhá na to, aby v korpusu zůstala."
    assert list(clean([czech, "This sentence was never translated by anyone."], "cs/prose")) == [czech]
    assert list(clean(["한국어", "这个"], "ko/words")) == ["한국어"]


def test_a_web_font_is_joined_from_its_subsets(tmp_path: Path) -> None:
    others = [make_font({"ж": (800, 300), "e": (10, 10)})]
    path = install_face("box.ttf", make_font(LOWER_CASE), Fonts(["*.ttf"], "sans"), tmp_path, others)
    assert set(map(chr, TTFont(path).getBestCmap())) == {*LOWER_CASE, "ж"}


def test_wordfreq_lists_are_read_in_order() -> None:
    packed = b"\x94\x82\xa6format\xa2cB\xa7version\x01\x90\x91\xa3the\xdc\0\2\xa2of\xd9\x20" + b"a" * 32
    assert list(READERS["wordfreq"](gzip.compress(packed))) == ["the", "of", "a" * 32]


def test_install_from_the_cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(invented, "_COUNT", 20)
    cache_package(tmp_path / "cache", {"box.ttf": make_font(LOWER_CASE), "words.txt": b"the\nof\nx2\nthe\n"})
    fonts, text = Fonts(["*.ttf"], "sans"), Text(["words.txt"], "lines", "en/words")
    out = tmp_path / "out"
    install([Package("@sample/box", "npm", "OFL-1.1", (fonts,), (text,))], out, tmp_path / "cache")
    assert (out / "fonts/sans/BoxSans--Regular.ttf").is_file()
    assert (out / "text/en/words.txt").read_text("utf-8") == "the\nof\n"
    assert (out / "text/zh/companies.txt").read_text("utf-8")
    assert "@sample/box (npm)\t1.2.3\tOFL-1.1" in (out / "CREDITS.txt").read_text("utf-8")


def test_a_package_without_the_listed_file_is_named(tmp_path: Path) -> None:
    cache_package(tmp_path, {"README": b""})
    package = Package("@sample/box", "npm", "OFL-1.1", (Fonts(["*.ttf"], "sans"),))
    with pytest.raises(ZooError, match=r"@sample/box 1\.2\.3 has no file like"):
        install([package], tmp_path / "out", tmp_path)


def test_a_missing_tool_is_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ZooError, match="install npm"):
        fetch([Package("@sample/box", "npm", "OFL-1.1")], tmp_path)


def test_the_environment_chooses_the_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("ZOO_SYNTH_ASSETS", str(tmp_path))
    assert default_folder() == tmp_path
