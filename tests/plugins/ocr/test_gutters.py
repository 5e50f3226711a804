import numpy as np
import pytest
from PIL import Image, ImageDraw

import zoo
from zoo.drawing import font
from zoo.geometry import rectangle, transform, word_edges
from zoo.results import Box

NEWS = [
    "今年全市粮食生产再获丰收",
    "农民收入保持较快增长势头",
    "各地加快建设高标准的农田",
    "新型经营主体不断发展壮大",
    "乡村面貌发生了很大的变化",
]
POEM = ["少小离家老大方才回，乡音无改鬓毛衰。", "儿童相见却又不相识，笑问客从何处来。"] * 3


def read(monkeypatch, rows, degrees=0):
    """Each row is found as one box. Its parts stand a character apart."""
    image, boxes = Image.new("L", (760, 300), 255), []
    for number, parts in enumerate(rows):
        x, y = 40, 40 + 34 * number
        for part in parts:
            ImageDraw.Draw(image).text((x, y), part, 0, font(24), anchor="lm")
            x += 24 * (len(part) + 1)
        boxes.append(rectangle(36, y - 16, x - 20, y + 16))
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    boxes = transform(np.array(boxes), np.array([[cos, sin, 0], [-sin, cos, 0]]))
    ocr = zoo.load("ocr", device="cpu")
    monkeypatch.setattr(ocr, "_detect", lambda _: [Box(box.tolist(), 0.95) for box in boxes])
    return ocr.predict(image.rotate(degrees, Image.Resampling.BICUBIC, center=(0, 0), fillcolor=255)).lines


@pytest.mark.parametrize("degrees", [0, -2])
def test_lines_found_across_a_gutter_are_cut_there(monkeypatch, degrees):
    lines = read(monkeypatch, list(zip(NEWS, NEWS[::-1], strict=True)), degrees)
    assert sorted(line.text for line in lines) == sorted(NEWS * 2)


def test_a_poem_is_not_cut_at_its_commas(monkeypatch):
    assert len(read(monkeypatch, [[line] for line in POEM])) == len(POEM)


def test_a_lines_words_end_with_their_letters_and_not_with_a_box_that_reaches_further():
    assert word_edges("甲乙", [0.5, 0.7], 0.25) == pytest.approx([0.35, 0.6, 0.6, 0.85])
    assert word_edges("甲乙", [], 0.25) == [0, 0.5, 0.5, 1]
