"""Which model or task an input suits."""

from pathlib import Path

import pytest

import zoo
from zoo.registry.catalog import catalog
from zoo.results import Reading

EXAMPLES = Path(zoo.__file__).with_name("tasks") / "examples"


def test_each_glyph_suits_its_own_model_best():
    digits, hanzi = zoo.load("mnist-cnn"), zoo.load("hanzi-cnn")
    files = sorted(EXAMPLES.glob("glyphs/*.png"))
    assert [digits.suitability(file) > hanzi.suitability(file) for file in files] == [True] * 3 + [False] * 3


@pytest.mark.parametrize(("text", "expected"), [("very good", [1, 0]), ("很好吃！", [0, 1]), ("?", [0, 0])])
def test_a_text_suits_the_model_of_its_language(text, expected):
    assert [zoo.load(name).suitability(text) for name in ("textcnn", "textcnn.zh")] == expected


@pytest.mark.parametrize(("folder", "expected"), [("pages", "ocr"), ("lines", None), ("glyphs", None)])
def test_a_page_is_told_from_a_line(folder, expected):
    task = catalog().task("recognition")
    assert {task.better_task(file, Reading("5", 0.9)) for file in EXAMPLES.glob(f"{folder}/*.png")} == {expected}
