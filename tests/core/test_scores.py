import numpy as np
import pytest

from zoo.geometry import overlap, rectangle
from zoo.results import Box, Detections, Reading
from zoo.samples import PageLabel, Region
from zoo.tasks.pages.detection import Detection
from zoo.tasks.pages.metrics import character_error_rate, word_f1, word_scores
from zoo.tasks.recognition import Recognition


def test_word_f1_ignores_order_case_and_punctuation_and_splits_chinese():
    assert word_f1(["Total: 合计 12"], ["12 计合 TOTAL"]) == 1
    assert word_f1(["a b c d"], ["a b x"]) == pytest.approx(4 / 7)


def test_kana_and_hangul_count_singly_and_combining_marks_count():
    assert word_scores(["データを 한국어"], ["テータを한 국"]) == pytest.approx(
        {"word_f1": 10 / 13, "word_recall": 5 / 7}
    )
    assert word_f1(["दिन ไม่"], ["दान ไม้"]) == 0
    assert word_f1(["Việt a_b"], ["Vie\u0323\u0302t ✔\ufe0f a \ufffd b"]) == 1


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


def test_a_bent_line_is_matched_by_its_own_area_and_not_its_hull():
    arch = np.array([(0, 0), (100, 0), (100, 60), (90, 60), (90, 10), (10, 10), (10, 60), (0, 60)], np.float32)
    around, flat = rectangle(0, 0, 100, 60), rectangle(0, 5, 100, 5)
    assert overlap(arch, around[::-1]) == (2000, 2000, 6000)
    assert overlap(arch, rectangle(20, 20, 80, 60))[0] == overlap(arch, flat)[0] == 0
    labels = [PageLabel("", [Region(arch, "text")])]
    scores = [Detection().metrics(labels, [Detections([Box(box.tolist(), 1)])])["hmean"] for box in (arch, around)]
    assert scores == [1, 0]
