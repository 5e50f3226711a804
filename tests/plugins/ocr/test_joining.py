import pytest

import zoo
from zoo.geometry import rectangle
from zoo.results import Box, Reading
from zoo_ocr.joining import join_spaced
from zoo_ocr.page import PageState, ReadBox


def piece(text, left, top=0, height=30):
    offsets = [(at + 0.5) / len(text) for at in range(len(text))]
    return ReadBox(rectangle(left, top, left + height * len(text), top + height), Reading(text, 0.9, offsets))


@pytest.mark.parametrize(
    ("pieces", "height", "expected"),
    [
        ({0: "公", 150: "告"}, 45, ["公告"]),
        ({0: "地", 80: "址：东街"}, 30, ["地址：东街"]),
        ({0: "负", 60: "责", 120: "人："}, 30, ["负责人："]),
        ({0: "男", 100: "地", 145: "址："}, 30, ["男", "地址："]),
        ({0: "是", 90: "否"}, 30, ["是", "否"]),
        ({0: "甲", 100: "乙", 600: "合计"}, 45, ["甲", "乙", "合计"]),
        ({0: "男", 80: "民族：汉"}, 30, ["男", "民族：汉"]),
    ],
)
def test_spaced_titles_and_labels_are_one_line_and_cells_are_not(pieces, height, expected):
    body = [piece("正文从这里开始", 0, top) for top in (100, 150, 200, 250)]
    found = [*(piece(text, left, height=height) for left, text in pieces.items()), *body]
    lines = join_spaced(PageState(None, None, None, lines=found))[:-4]
    assert [line.reading.text for line in lines] == expected
    for line in lines:
        assert len(line.reading.offsets) == len(line.reading.text)
        assert [0, *line.reading.offsets, 1] == sorted([0, *line.reading.offsets, 1])


def test_a_word_found_as_two_overlapping_boxes_is_read_whole(typeset, monkeypatch):
    ocr = zoo.load("ocr", device="cpu")
    boxes = [rectangle(14, 24, 112, 56), rectangle(96, 24, 200, 56)]
    monkeypatch.setattr(ocr, "_detect", lambda _: [Box(box.tolist(), 0.95) for box in boxes])
    assert ocr.predict(typeset([(20, 20, "DEPARTMENT")], (300, 80))).text == "DEPARTMENT"
