import numpy as np
import pytest

import zoo
from zoo.models.examples import drawn_line
from zoo_crnn.preprocess import trim

TEXT = "Total due 128.50"
LINE = drawn_line(TEXT, 24)


@pytest.fixture(scope="module")
def crnn():
    return zoo.load("crnn", device="cpu")


def padded(line=LINE, margin=50):
    return np.pad(line, margin, constant_values=255)


def photographed():
    image = padded() * np.linspace(0.6, 0.9, LINE.shape[1] + 100)
    return (image + np.random.default_rng(0).normal(0, 4, image.shape)).clip(0, 255).astype(np.uint8)


def specked():
    image = padded()
    image[5:8, 20:23] = image[-9:-7, 100:102] = 0
    return image


@pytest.mark.parametrize(
    "image",
    [padded(), 255 - padded(), padded(255 - LINE), padded(margin=((200, 3), (0, 0))), photographed(), specked()],
    ids=["plain", "light on dark", "on a ground of its own", "only above", "uneven light and noise", "specks"],
)
def test_a_line_with_a_wide_margin_is_read(crnn, image):
    assert crnn.predict(image).text == TEXT


def test_a_faint_word_beside_a_strong_one_stays():
    line = np.hstack([200 + drawn_line("faint", 24) // 255 * 55, LINE])
    assert trim(padded(line))[1] < 50 + 10


def test_offsets_are_of_the_image_given(crnn):
    image = padded(margin=((50, 50), (400, 30)))
    columns = np.array(crnn.predict(image).offsets) * image.shape[1] - 400
    assert columns == pytest.approx(np.array(crnn.predict(LINE).offsets) * LINE.shape[1], abs=10)


@pytest.mark.parametrize("text", [TEXT, "acme", "-", "一", "=", ".", "...", " "])
@pytest.mark.parametrize("size", [30, 90])
def test_an_ordinary_crop_is_left_as_it_is(text, size):
    image = drawn_line(text, size)[size // 8 : -size // 8]
    assert trim(image)[0] is image
