import numpy as np
import pytest

from zoo.geometry import rectangle
from zoo.results import Reading
from zoo_ocr.dashes import pooled_confidence, settle_dashes
from zoo_ocr.page import PageState, ReadBox


@pytest.mark.parametrize(
    ("read", "length", "above", "beside", "settled"),
    [
        ("一", 8, "二", "二", "-"),
        ("–", 12, "25", "25", "–"),
        ("—", 22, "二", "25", "一"),
        ("—", 22, "25", "二", "—"),
        ("-", 22, "25", "25", "—"),
        ("一", 22, "25", "级", "一"),
        ("一", 22, "25", "25", "—"),
    ],
)
def test_a_lone_dash_is_named_by_its_length_and_its_column(read, length, above, beside, settled):
    page = np.full((100, 200), 255, np.uint8)
    page[64:66, 24 : 24 + length] = 0
    places = [(above, 20, 10), (beside, 120, 50), (read, 20, 50)]
    lines = [ReadBox(rectangle(x, y, x + 30, y + 30), Reading(text, 0.9)) for text, x, y in places]
    assert [line.reading.text for line in settle_dashes(PageState(page, None, None, lines=lines))] == [
        above,
        beside,
        settled,
    ]


@pytest.mark.parametrize(("read", "confidence"), [("–3", 0.3), ("−3", 0.3), ("—12", 1)])
def test_a_negative_number_is_read_though_the_dashes_share_its_sign(read, confidence):
    line = ReadBox(rectangle(0, 0, 30, 30), Reading(read, confidence))
    assert pooled_confidence(line) > 0.6
