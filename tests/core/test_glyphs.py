import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from zoo.models.glyph_jitter import jitter
from zoo.models.glyphs import Framing

FRAMINGS = [Framing(), Framing(by="moments", stretch=0.5, stroke=1, blur=0.7)]


def seven(size=60, pen=6, left=30, top=30, paper=255, ink=0, side=400):
    image = np.full((side, side), paper, np.uint8)
    points = np.array([(0, 0), (0.7, 0), (0.25, 1)]) * size + (left, top)
    return cv2.polylines(image, [points.astype(np.int32)], False, ink, pen, cv2.LINE_AA)


def likeness(first, second):
    return np.corrcoef(np.ravel(first), np.ravel(second))[0, 1]


@pytest.mark.parametrize("framing", FRAMINGS)
@given(
    size=st.integers(40, 180),
    left=st.integers(20, 200),
    top=st.integers(20, 200),
    shades=st.sampled_from([(255, 0), (0, 255), (200, 150), (90, 20), (60, 130)]),
)
def test_place_size_and_polarity_do_not_matter(framing, size, left, top, shades):
    assert likeness(framing(seven(size, size // 10, left, top, *shades)), framing(seven())) > 0.93


def test_a_hairline_is_thickened():
    thin = Framing()(seven(size=1500, pen=2, side=2000))
    assert likeness(thin, Framing()(seven())) > 0.9


def test_uneven_light_grain_and_a_speck_are_not_ink():
    photo = cv2.circle(seven(), (350, 380), 2, 0, -1) * np.linspace(0.45, 0.95, 400)
    photo += np.random.default_rng(0).normal(0, 4, photo.shape)
    assert likeness(Framing()(photo.clip(0, 255).astype(np.uint8)), Framing()(seven())) > 0.95


def test_a_crop_with_no_margin_keeps_its_polarity():
    left, top, width, height = cv2.boundingRect(255 - seven())
    assert likeness(Framing()(seven()[top : top + height, left : left + width]), Framing()(seven())) > 0.93


def test_separate_strokes_are_all_kept():
    image = np.full((200, 200), 255, np.uint8)
    image[60:64, 90:110] = image[130:134, 50:150] = 0
    assert cv2.connectedComponents((Framing()(image) > 100).astype(np.uint8))[0] == 3


@pytest.mark.parametrize("grain", [0, 6])
@pytest.mark.parametrize("shade", [0, 128, 230, 255])
def test_blank_paper_has_no_glyph(shade, grain):
    paper = np.random.default_rng(0).normal(shade, grain, (300, 300)).clip(0, 255).astype(np.uint8)
    assert not Framing()(paper).any()


@pytest.mark.parametrize("framing", FRAMINGS)
@given(arrays(np.uint8, array_shapes(min_dims=2, max_dims=2, max_side=40)))
def test_any_image_is_framed_and_only_once(framing, image):
    glyph = framing(image)
    assert (glyph.shape, glyph.dtype) == ((28, 28), np.uint8)
    assert np.array_equal(framing(glyph), glyph)


def test_jitter_is_seeded_and_nothing_at_strength_zero():
    glyphs = np.stack([Framing()(seven())] * 4)
    first, again = (jitter(glyphs, 1, np.random.default_rng(1)) for _ in range(2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first[0], first[1])
    assert np.array_equal(jitter(glyphs, 0, np.random.default_rng(1)), glyphs)
