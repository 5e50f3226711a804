import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from zoo.drawing import font
from zoo.tasks.pages.ruling import find_graphics


@pytest.fixture(scope="module")
def page():
    """A grid with a shaded first row, a large heading whose strokes are as long as rules, and a photograph."""
    paper = Image.new("L", (900, 700), 255)
    pen, words = ImageDraw.Draw(paper), []
    pen.rectangle((100, 200, 500, 240), 215)
    for y in (280, 320):
        pen.line((100, y, 500, y), 90)
    pen.line((300, 240, 300, 320), 90)
    cells = [(x, y, "Figure 12", 20) for x in (120, 320) for y in (206, 246, 286)]
    for x, y, text, size in [(100, 50, "THE 工 FIELD", 70), *cells]:
        pen.text((x, y), text, 0, font(size))
        words.append(np.add(pen.textbbox((x, y), text, font(size)), np.array([-1, -1, 1, 1]) * size / 5))
    pixels = np.array(paper)
    pixels[400:600, 550:850] = cv2.resize(np.random.default_rng(0).integers(0, 256, (50, 75), np.uint8), (300, 200))
    return pixels, np.array(words)


@pytest.mark.parametrize("degrees", [0, 3, 90])
def test_rules_shading_and_pictures_are_found_in_the_upright_frame(page, degrees):
    pixels, words = page
    turn = cv2.getRotationMatrix2D((450, 450), degrees, 1)
    turned = cv2.warpAffine(pixels, turn, (900, 900), borderValue=255)
    rules, pictures = find_graphics(turned, cv2.invertAffineTransform(turn), words)
    rules = rules[rules[:, 1] < 380]
    level = rules[:, 2] - rules[:, 0] > rules[:, 3] - rules[:, 1]
    assert set((rules[level, 1] / 10).round() * 10) == {200, 240, 280, 320}
    assert set((rules[~level, 0] / 10).round() * 10) == {100, 300, 500}
    np.testing.assert_allclose(pictures, [[550, 400, 850, 600]], atol=15)


def test_a_blank_page_has_none():
    found = find_graphics(np.full((3, 200), 255, np.uint8), np.eye(2, 3), np.array([[0, 0, 50, 3]]))
    assert [one.shape for one in found] == [(0, 4), (0, 4)]
