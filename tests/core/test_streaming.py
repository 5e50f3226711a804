from itertools import count, islice

import numpy as np
import pytest

import zoo
from zoo.parallel import ordered_map


def test_maps_nest_and_keep_their_order():
    table = ordered_map(lambda row: list(ordered_map(lambda column: row * column, range(30))), range(30))
    assert list(table) == np.outer(range(30), range(30)).tolist()


def test_an_endless_stream_is_read_lazily(typeset_line):
    readings = zoo.load("crnn").stream(typeset_line(f"No. {number}") for number in count(20))
    assert [reading.text for reading in islice(readings, 3)] == ["No. 20", "No. 21", "No. 22"]


def test_a_refused_input_does_not_take_its_batch_with_it(typeset_line):
    model, errors = zoo.load("crnn"), []
    inputs = [typeset_line("one"), np.zeros((1, 5000), np.uint8), b"junk", typeset_line("two")]
    assert [reading.text for reading in model.stream(inputs, errors.append)] == ["one", "two"]
    assert len(errors) == 2
    with pytest.raises(zoo.ZooError, match="times as wide"):
        model.predict(inputs)
