import numpy as np
import pytest
from PIL import Image, ImageDraw

import zoo
from zoo.drawing import font
from zoo.geometry import rectangle
from zoo_db.textures import halftones


def screen(pitch, degrees, tone):
    y, x = np.mgrid[:400, :600]
    turned = (x + 1j * y) * np.exp(1j * np.radians(degrees)) * 2 * np.pi / pitch
    return np.uint8(255 * (tone > 0.5 + (np.cos(turned.real) + np.cos(turned.imag)) / 4))


@pytest.mark.parametrize(("pitch", "degrees"), [(6, 0), (8, 0), (8.5, 45), (12, 15)])
def test_a_halftone_has_no_boxes(pitch, degrees):
    page = screen(pitch, degrees, 0.65)
    assert halftones(page, [rectangle(0, 0, 600, 12), rectangle(90, 90, 110, 130)], [0.7, 0.95]) == {0, 1}
    assert zoo.load("db", device="cpu").predict(page).boxes == []


def test_text_on_a_tint_and_rows_of_zeros_are_no_halftone():
    tinted, zeros = Image.fromarray(screen(5, 45, 0.8)), Image.new("L", (600, 400), 255)
    ImageDraw.Draw(tinted).text((100, 90), "Total 12", 0, font(36))
    for top in range(0, 400, 16):
        ImageDraw.Draw(zeros).text((0, top), "0" * 80, 0, font(14))
    for page in (tinted, zeros):
        assert halftones(np.asarray(page), [rectangle(96, 100, 240, 138)], [0.7]) == set()


def test_small_figures_whose_columns_merge_at_the_first_look_are_all_found(typeset):
    rng = np.random.default_rng(0)
    cells = [(60 + 90 * x, 60 + 30 * y, str(rng.integers(100, 1000))) for x in range(8) for y in range(40)]
    assert len(zoo.load("db", device="cpu").predict(typeset(cells, (3500, 4900), em=22)).boxes) == len(cells)
