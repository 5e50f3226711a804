import string
import typing

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import zoo
from zoo.drawing import FONT_FILE
from zoo.images import read_image
from zoo_synth.alphabet import CHARACTERS, NARROW
from zoo_synth.degradation import Degradation
from zoo_synth.dice import Dice
from zoo_synth.fonts import Face
from zoo_synth.kinds import KINDS, SIGN, Distortion
from zoo_synth.languages import LANGUAGES
from zoo_synth.layouts import LAYOUTS
from zoo_synth.paper import Background
from zoo_synth.text import recase

CLEAN = {"fonts": FONT_FILE, "wear": "none", "background": "white", "distortion": "none"}
LOOKS = [
    {setting: value}
    for setting, kind in (("wear", Degradation), ("background", Background), ("distortion", Distortion))
    for value in typing.get_args(kind)
    if value != CLEAN[setting]
]


@pytest.fixture(scope="module")
def lines():
    return zoo.load("synth-lines", fonts=FONT_FILE)


@given(st.integers(0, 10**9))
def test_a_line_depends_on_its_number_alone_and_stays_in_the_alphabet(lines, index):
    first, _, again = lines.sample(index), lines.sample(index + 1), lines.sample(index)
    assert first.target == again.target == first.target.strip() != ""
    assert set(first.target) <= set(CHARACTERS)
    np.testing.assert_array_equal(first.input, again.input)


@given(st.text(NARROW, max_size=12), st.integers(0, 99))
def test_changing_case_stays_in_the_alphabet(text, seed):
    assert set(recase(f"πß {text}", SIGN, LANGUAGES["tr" if seed % 2 else "en"], Dice(seed))) <= set(CHARACTERS)


def test_written_files_are_the_samples_and_train_reads_them(lines, tmp_path):
    lines.generate(12, tmp_path, seed=3)
    written = zoo.load("crnn").eval(tmp_path).samples
    for file, sample in zip(written, lines.samples(12, seed=3), strict=True):
        assert file.target == sample.target
        np.testing.assert_array_equal(read_image(file.input, colour=False), sample.input)
    with pytest.raises(zoo.ZooError, match="already holds files"):
        lines.generate(1, tmp_path)


@pytest.mark.parametrize("look", LOOKS, ids=str)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_look_changes_the_image_and_stays_legible(look, language):
    plain, styled = (
        zoo.load("synth-lines", content="running", length=12, language=language, **settings)
        for settings in (CLEAN, CLEAN | look)
    )
    pairs = zip(plain.samples(8), styled.samples(8), strict=True)
    assert any(not np.array_equal(first.input, second.input) for first, second in pairs)
    assert styled.eval(count=20).metrics["cer"] < 0.15


def test_fixed_size_colour_and_length():
    generator = zoo.load("synth-lines", characters="AB 7", length=5, height=32, width=100, colour=True, **CLEAN)
    for sample in generator.samples(20):
        assert sample.input.shape == (32, 100, 3)
        assert len(sample.target) == 5
        assert set(sample.target) <= set("AB 7")


def test_the_users_words_and_photos_are_used(tmp_path):
    (tmp_path / "words.txt").write_bytes("阿莫西林\r\nIbuprofen\r\n".encode("utf-16"))
    Image.new("L", (50, 50), 0).save(tmp_path / "black.png")
    samples = zoo.load(
        "synth-lines", text=tmp_path / "words.txt", photos=tmp_path, **CLEAN | {"background": "photo"}
    ).samples(20)
    assert {sample.target for sample in samples} == {"阿莫西林", "Ibuprofen"}
    assert all(sample.input.max() < 235 for sample in samples)


def test_a_character_that_no_font_has_is_refused(lines):
    with pytest.raises(zoo.ZooError, match=r"No font here has .*U\+10D0"):
        lines.predict("aა")


@pytest.mark.parametrize("text", ["مرحبا", "שלום", "aก", "नमस्ते"])
def test_a_script_that_needs_shaping_is_refused(text, tmp_path):
    (tmp_path / "words.txt").write_text(text, "utf-8")
    for draw in (
        lambda: zoo.load("synth-lines").predict(text),
        lambda: zoo.load("synth-pages").predict(text),
        lambda: zoo.load("synth-lines", text=tmp_path / "words.txt").generate(1),
    ):
        with pytest.raises(zoo.ZooError, match="cannot set"):
            draw()


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_is_written_in_its_own_letters(code):
    written = "".join(sample.target for sample in zoo.load("synth-lines", language=code, fonts=FONT_FILE).samples(60))
    assert set(written) <= set(CHARACTERS)
    assert len(set(written) & set(LANGUAGES[code].letters).difference(string.ascii_letters * (code != "en"))) >= 5


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_print_is_drawn(kind):
    for sample in zoo.load("synth-lines", kind=kind, fonts=FONT_FILE).samples(20):
        assert sample.origin.split()[1] == kind
        assert np.ptp(sample.input) > 10


def test_a_font_that_is_not_one_is_refused(tmp_path):
    (tmp_path / "broken.ttf").write_text("not a font")
    with pytest.raises(zoo.ZooError, match="No usable"):
        zoo.load("synth-lines", fonts=tmp_path).generate(1)


def test_an_atlas_holds_the_glyphs_that_the_font_draws(tmp_path):
    (path := tmp_path / "face.otf").write_bytes(FONT_FILE.read_bytes())
    drawn = Face(path)
    drawn.characters = frozenset("g好 ")
    drawn.write_atlas()
    stored = Face(path)
    assert stored.characters == drawn.characters
    for character in "g好 ":
        np.testing.assert_equal(stored.glyph(character), drawn.glyph(character))


@pytest.mark.parametrize("name", ["synth-lines", "synth-pages"])
def test_a_given_text_is_rendered(name):
    rendering = zoo.load(name, fonts=FONT_FILE, wear="none", background="white").predict("你好世界")
    assert rendering.text == zoo.load("ocr").predict(rendering.image).text == "你好世界"


@pytest.mark.parametrize("layout", [*LAYOUTS, "scene"])
def test_every_polygon_of_a_page_holds_ink(layout):
    generator = zoo.load(
        "synth-pages", layout=layout, fonts=FONT_FILE, width=512, height=512, wear="scanner", background="white"
    )
    regions = 0
    for page in generator.samples(3):
        assert page.target.text.splitlines() == [region.text for region in page.target.regions]
        for region in page.target.regions:
            x, y, width, height = cv2.boundingRect(region.polygon.clip(0))
            assert np.ptp(page.input[y : y + height, x : x + width]) > 10
            regions += 1
    assert regions > 10
