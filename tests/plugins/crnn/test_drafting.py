from functools import partial

import numpy as np
import pytest

from zoo.results import Reading
from zoo_crnn.drafting import doubted_frames, read_drafted
from zoo_crnn.preprocess import FRAME
from zoo_crnn.views import elected

GATE = 8
doubts = partial(doubted_frames, shapes=np.arange(12), gate=GATE, least=0.9)


def frames(*candidates):
    """Each frame is a sure class, or {class: probability}, likeliest first."""
    rows = [list((one if isinstance(one, dict) else {one: 1}).items()) for one in candidates]
    table = np.array([row + [(7, 0)] * (3 - len(row)) for row in rows])
    return table[..., 0].astype(int), table[..., 1]


@pytest.mark.parametrize(
    ("line", "doubted"),
    [
        ([0, 1, 0, 2, 0], []),
        ([0, {1: 0.6, 0: 0.4}, {0: 0.6, 1: 0.4}, 0], []),  # Only its place is in doubt.
        ([0, {9: 0.6}, {0: 0.6, 7: 0}, 0], [1, 2]),
        ([0, {1: 0.6, 2: 0.4}, 0], [1]),
        ([0, {1: 0.6, 0: 0.4}, 0], [1]),
        ([0, {0: 0.6, 1: 0.4}, 0], [1]),
        ([0, {0: 0.5, 1: 0.02}, 0], [1]),  # The rest is spread over many classes.
        ([1, {0: 0.6, 1: 0.4}, 1], [1]),  # One letter, or two.
        ([0, {9: 0.7, 10: 0.3}, 0], [1]),
    ],
)
def test_doubt_is_of_the_text(line, doubted):
    assert doubts(frames(*line)) == doubted


def read(drafted, true):
    """The classes, and how many frames the full network saw. A column's pixels are its frame's number."""
    seen = []

    def full(line):
        seen.extend(numbers := line[0, ::FRAME].tolist())
        return frames(*(true[number] for number in numbers))

    line = np.arange(len(true)).repeat(FRAME)[None]
    return read_drafted(line, lambda _: frames(*drafted), full, doubts)[0][:, 0].tolist(), len(seen)


@pytest.mark.parametrize("seed", range(20))
def test_the_full_network_settles_each_doubt_and_sees_little_else(seed):
    rng = np.random.default_rng(seed)
    true = [frame for letter in rng.integers(1, 6, 50).tolist() for frame in (0, letter, 0, 0)]
    drafted = list(true)
    for place in 4 * rng.choice(50, 3, replace=False) + 1:
        drafted[place : place + 2] = [0, {6: 0.5, true[place]: 0.5}][:: rng.choice((1, -1))]
    classes, seen = read(drafted, true)
    assert classes == true
    assert 0 < seen < len(true) / 3
    assert read(true, true) == (true, 0)


def test_a_disagreement_that_outruns_the_window_is_read_whole():
    true = [1, 0] * 30
    drafted = [0, 2] * 15 + [{2: 0.5, 1: 0.5}, 0] + [0, 2] * 14
    assert read(drafted, true)[0] == true


def test_many_views_vote_and_dissent_lowers_the_confidence():
    readings = [Reading("HOUSE", 0.5), Reading("House", 0.4), Reading("HOUSE.", 0.3), Reading("MOUSE", 0.6)]
    winner = elected(readings)
    assert winner.text == "HOUSE"
    assert 0.3 < winner.confidence < 0.5
    assert elected(readings[1:]).text == "MOUSE"
