"""A run folder belongs to one run, on one set of data."""

import shutil

import numpy as np
import pytest
from PIL import Image

import zoo
from zoo.drawing import FONT_FILE
from zoo.samples import PageLabel, Region
from zoo.training import checksums
from zoo.weights import read_weights

TINY = {"device": "cpu", "pretrained": False, "channels": (4, 8, 8, 8, 16, 16), "hidden": 8}
QUICK = {"epochs": 1, "batch_size": 4, "graph": False}


def lines(folder, seed):
    folder.mkdir()
    for number, pixels in enumerate(np.random.default_rng(seed).integers(0, 256, (4, 32, 64), np.uint8)):
        Image.fromarray(pixels).save(folder / f"{number}.png")
    (folder / "labels.txt").write_text("".join(f"{number}.png\t{number}\n" for number in range(4)))
    return folder


def train(data, out, **settings):
    return zoo.load("crnn", **TINY).train(data, out=out, **QUICK | settings)


def test_a_run_resumes_on_its_own_images_wherever_they_lie(tmp_path):
    first, second, run = lines(tmp_path / "a", 0), lines(tmp_path / "b", 1), tmp_path / "run"
    train(first, run, val=first)
    with pytest.raises(zoo.ZooError, match="had other data"):
        train(second, run, val=first, resume=True)
    with pytest.raises(zoo.ZooError, match="had other validation data"):
        train(first, run, val=second, resume=True)
    moved = shutil.move(first, tmp_path / "moved")
    assert len(train(moved, run, val=moved, resume=True).history) == 1


def test_a_checkpoint_from_before_the_data_checksum_resumes(tmp_path):
    data, last = lines(tmp_path / "a", 0), tmp_path / "run" / "last.safetensors"
    train(data, last.parent)
    checkpoint = read_weights(last)
    del checkpoint.training["identity"]["data checksum"], checkpoint.training["identity"]["validation checksum"]
    checkpoint.write(last)
    assert len(train(data, last.parent, resume=True).history) == 1


def test_boxes_and_a_generators_settings_are_data_too():
    task, page = zoo.load("db", device="cpu").task, np.zeros((8, 8), np.uint8)
    boxed = [[zoo.Sample(page, PageLabel("a", [Region(np.full((4, 2), x), "a")]))] for x in (1, 2, 1)]
    drawn = [zoo.load("synth-lines", characters="01", length=length, fonts=FONT_FILE) for length in (1, 2, 1)]
    for trio in (boxed, drawn):
        first, other, same = (checksums.of_data(data, task) for data in trio)
        assert first == same != other


@pytest.mark.parametrize("resume", [False, True])
def test_a_second_run_is_kept_from_a_folder_in_use(tmp_path, resume):
    data, run, model = lines(tmp_path / "a", 0), tmp_path / "run", zoo.load("crnn", **TINY)
    adapt = model.adapt

    def interrupted(*arguments):  # Nothing has been written yet.
        with pytest.raises(zoo.ZooError, match="Another run is writing"):
            train(data, run, resume=resume)
        with pytest.raises(zoo.ZooError, match="Another run is writing"):
            zoo.load("ocr", device="cpu").train(data, out=run, resume=resume)
        adapt(*arguments)

    model.adapt = interrupted
    model.train(data, out=run, **QUICK)
    assert not list(run.glob(".*"))
