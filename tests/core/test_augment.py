import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zoo.augment import Augmentation
from zoo.geometry import rectangle

OFF = {"rotation": 0, "scale": 0, "shift": 0, "brightness": 0, "noise": 0}


@given(st.integers(0, 10**6))
def test_polygons_move_with_the_pixels(seed):
    image = np.zeros((100, 140), np.uint8)
    image[30:50, 40:90] = 255
    moved, (polygon,) = Augmentation(brightness=0, noise=0)(
        image, np.random.default_rng(seed), [rectangle(40, 30, 90, 50)]
    )
    centre = np.average(np.indices(moved.shape).reshape(2, -1) + 0.5, axis=1, weights=moved.ravel())
    assert centre[::-1] == pytest.approx(polygon.mean(axis=0), abs=0.1)


@given(st.integers(0, 10**6), st.sampled_from([0, 255]))
def test_noise_and_brightness_clip_and_never_wrap(seed, level):
    augment = Augmentation(**OFF | {"brightness": 40, "noise": 10})
    image, _ = augment(np.full((20, 20, 3), level, np.uint8), np.random.default_rng(seed))
    assert np.abs(image.astype(int) - level).max() <= 81


def test_parts_can_be_turned_off_and_denoising_removes_a_speck():
    image = np.zeros((9, 9), np.uint8)
    image[4, 4] = 255
    np.testing.assert_array_equal(Augmentation(**OFF)(image, np.random.default_rng(0))[0], image)
    assert not Augmentation(**OFF, denoise=True)(image, np.random.default_rng(0))[0].any()
