import subprocess
import sys

import cv2
import numpy as np
import pytest

import zoo
from zoo.images import encode_image

PRESETS = [entry.name for entry in zoo.list_models() if entry.plugin == "mnist"]


@pytest.fixture(scope="module")
def digits():
    return zoo.load("mnist-gan").generate(420)


def thin_seven():
    pad = np.full((500, 700, 3), 255, np.uint8)
    return cv2.polylines(pad, [np.array([(8, 10), (70, 8), (34, 110)])], False, (20, 20, 90), 1)


@pytest.mark.parametrize("name", PRESETS)
def test_each_preset_learns(name, digits):
    model = zoo.load(name, pretrained=False, augment=0)
    chosen = {key: value for key, value in model.entry.recipe.settings.items() if key not in ("epochs", "batch_size")}
    report = model.train(digits[:320], val=digits[320:], epochs=2, batch_size=16, graph=False, **chosen)
    assert report.metrics["accuracy"] > 0.6


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "mnist-cnn.classic"])
def test_a_thin_seven_in_a_corner_is_read_and_an_empty_pad_is_not(name):
    seven, inverted, empty = zoo.load(name).predict([thin_seven(), 255 - thin_seven(), np.zeros((99, 99, 4), np.uint8)])
    assert (seven.label, inverted.label) == ("7", "7")
    assert (empty.label, empty.confidence, empty.scores) == ("", 0, {})


def test_tiny_has_under_30_000_parameters():
    assert sum(weight.numel() for weight in zoo.load("mnist-cnn.tiny").network.parameters()) < 30_000


def test_the_second_head_learns_parity_and_survives_saving(digits, tmp_path):
    model = zoo.load("mnist-cnn.multitask", pretrained=False, augment=0, depth=0)
    model.train(digits[:320], epochs=3, batch_size=16, graph=False)
    model.save(tmp_path / "two.safetensors")
    evaluation = zoo.load(tmp_path / "two.safetensors").eval(digits[320:])
    pairs = zip(evaluation.samples, evaluation.results, strict=True)
    assert np.mean([result.parity == ("even", "odd")[int(sample.target) % 2] for sample, result in pairs]) > 0.8


def test_shipped_handwriting_models_run_without_torch(tmp_path):
    (tmp_path / "7.png").write_bytes(encode_image(thin_seven()))
    program = """import sys, zoo
for name in "mnist-cnn", "mnist-cnn.tiny", "hanzi-cnn", "sigmoid", "svm":
    zoo.load(name, device="cpu").predict("7.png")
zoo.load("mnist-gan", device="cpu").generate(2)
print({"torch", "sklearn"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).strip() == "set()"
