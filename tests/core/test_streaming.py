from itertools import count, islice

import numpy as np
import pytest
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.formats import render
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


@pytest.mark.parametrize("kind", ["text", "json", "csv"])
def test_results_written_a_batch_at_a_time_are_all_there_in_order(kind):
    model, texts = zoo.load("textcnn"), [f'A "fine" film, 好 {number}' for number in range(2100)]
    piped = "\ufeff" + "\r\n".join(texts)
    done = CliRunner().invoke(build_app(), ["predict", "textcnn", "-", "--format", kind], input=piped.encode())
    assert done.stdout_bytes == render(kind, model.task, zip(texts, model.predict(texts), strict=True))


def test_a_files_name_given_as_a_text_is_pointed_out(caplog):
    done = CliRunner().invoke(build_app(), ["predict", "textcnn", __file__])
    assert done.exit_code == 0 and "- < FILE" in caplog.text
