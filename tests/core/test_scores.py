import pytest

from zoo.geometry import rectangle
from zoo.results import Box, Detections, Reading
from zoo.samples import PageLabel, Region
from zoo.tasks.detection import Detection
from zoo.tasks.recognition import Recognition
from zoo.tasks.text_scores import character_error_rate, word_f1


def test_word_f1_ignores_order_case_and_punctuation_and_splits_chinese():
    assert word_f1(["Total: 合计 12"], ["12 计合 TOTAL"]) == 1
    assert word_f1(["a b c d"], ["a b x"]) == pytest.approx(4 / 7)


def test_cer_forgives_typography_and_nothing_else():
    assert character_error_rate(["“in-\nput” 合 计：１"], ['"input"合计:1']) == 0
    assert character_error_rate(["Abcd"], ["abc"]) == 0.5


def test_line_scores():
    metrics = Recognition().metrics(["Stop!", "go"], [Reading("STOP", 1), Reading("go", 1)])
    assert metrics == {"accuracy": 0.5, "alnum_accuracy": 1, "cer": pytest.approx(4 / 7)}


def test_boxes_match_one_to_one_and_ignored_ones_do_not_count():
    regions = [Region(rectangle(0, y, 100, y + 10), "text", ignore=y == 40) for y in (0, 20, 40)]
    found = [rectangle(0, 0, 90, 10), rectangle(5, 0, 100, 10), rectangle(0, 20, 45, 30), rectangle(0, 40, 30, 50)]
    metrics = Detection().metrics([PageLabel("", regions)], [Detections([Box(box.tolist(), 1) for box in found])])
    assert metrics == pytest.approx({"precision": 1 / 3, "recall": 1 / 2, "hmean": 2 / 5})
