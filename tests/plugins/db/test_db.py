import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zoo
from zoo.geometry import overlap, rotated_rectangle
from zoo_db.boxes import find_boxes
from zoo_db.preprocess import BORDER, probability_map
from zoo_db.shrinking import shrink_distance, unclip_distance
from zoo_db.targets import target_maps


@given(st.floats(3, 2000), st.floats(3, 200), st.floats(0.2, 0.9))
def test_unclipping_undoes_shrinking(width, height, ratio):
    distance = shrink_distance(width, height, ratio)
    assert unclip_distance(width - 2 * distance, height - 2 * distance, ratio) == pytest.approx(distance)


@given(st.floats(120, 220), st.floats(14, 24), st.floats(-40, 40))
def test_a_target_map_decodes_to_its_box(width, height, degrees):
    maps = target_maps([((128, 128), width, height, degrees, False)], (256, 256), 0.7)
    (box,) = find_boxes(maps["shrunk"] * 255, 0.5, 0.5, 0.7)
    shared, found, wanted = overlap(box.corners(0, 0), rotated_rectangle((128, 128), width, height, degrees))
    assert shared / (found + wanted - shared) > 0.8
    border = maps["threshold"][maps["threshold"] > 0] / 255
    assert (border.min(), border.max()) == pytest.approx((0.3, 0.7), abs=0.01)


def test_an_ignored_box_is_neither_text_nor_background():
    maps = target_maps([((32, 32), 40, 10, 0, True)], (64, 64), 0.7)
    assert not maps["shrunk"].any()
    assert (maps["counted"] == 0).sum() == 400


def test_tiles_join_without_a_seam():
    ink = np.random.default_rng(0).integers(0, 256, (3000, 1400), np.uint8)
    np.testing.assert_array_equal(probability_map(ink, np.copy)[BORDER:, BORDER:][:3000, :1400], ink)


def test_the_shipped_detector_finds_each_line(typeset):
    boxes = zoo.load("db").predict(typeset([(50, 50, "The first line"), (300, 200, "第二行文字")])).boxes
    np.testing.assert_allclose([box.polygon[0] for box in boxes], [(48, 55), (296, 204)], atol=6)


@pytest.mark.parametrize("name", ["db", "db.resnet18", "db.resnet50"])
def test_each_size_learns_from_scratch(name):
    pages = zoo.load("synth-pages", width=128, height=128, text_size=14, layout="prose", wear="none").samples(13)
    model = zoo.load(name, device="cpu", pretrained=False, imagenet=False, crop=96, crops=1)
    report = model.train(
        pages[:12], val=pages[12:], epochs=12, batch_size=3, optimizer="adamw", learning_rate=0.002, graph=False
    )
    assert report.history[-1]["loss"] < 0.75 * report.history[0]["loss"]
