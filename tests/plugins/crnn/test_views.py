import numpy as np

from zoo.results import Reading
from zoo_crnn.preprocess import HEIGHT, STRIDE, natural_width, normalise
from zoo_crnn.views import elected, other_views


def test_any_small_crop_gives_views_that_the_network_takes():
    rng = np.random.default_rng(0)
    for _ in range(40):
        image = rng.integers(0, 200, (height := rng.integers(1, 90), rng.integers(1, 8 * height + 1)), np.uint8)
        views = other_views(image, normalise(image, natural_width(image)), many=True)
        assert len(views) == 8
        assert all(len(view) == HEIGHT and view.shape[1] % STRIDE == 0 < view.shape[1] for view in views)


def test_many_views_vote_and_dissent_lowers_the_confidence():
    readings = [Reading("HOUSE", 0.5), Reading("House", 0.4), Reading("HOUSE.", 0.3), Reading("MOUSE", 0.6)]
    winner = elected(readings)
    assert winner.text == "HOUSE"
    assert 0.3 < winner.confidence < 0.5
    assert elected(readings[1:]).text == "MOUSE"
