import pytest

import zoo
from zoo.tasks.pages.allowlist import Seen, restricted

DIGITS = "0123456789"


@pytest.mark.parametrize(
    ("line", "extra", "expected"),
    [
        ("-12.50", "", "�12�50"),
        ("-12.50", ".", "�12.50"),
        ("-12.50", ".-", "-12.50"),
        ("-$12", "", "�12"),
        (".5", "", "�5"),
        ("7 12-", " ", "7 12�"),
        ("1,250", "", "1�250"),
        ("3 x 4", "", "3�4"),
        ("3 x -4", " ", "3 �4"),
        ("Fax No.2468.", "", "2468"),
        ("4111 1111", "", "41111111"),
        ("Tel 4111 1111 home", " ", "4111 1111"),
        ("none", "", ""),
    ],
)
def test_what_is_left_out_never_makes_another_number(line, extra, expected):
    allowed = DIGITS + extra
    seen = [Seen(mark, at / len(line), mark * (mark in allowed), 1) for at, mark in enumerate(line)]
    reading = restricted(seen, " " in allowed)
    assert (reading.text, reading.confidence) == (expected, bool(expected) and "�" not in expected)
    assert len(reading.offsets) == len(expected) and reading.offsets == sorted(reading.offsets)


def test_a_letter_may_become_a_digit_and_a_point_may_not():
    reading = restricted([Seen("l", 0.2, "1", 0.1), Seen(".", 0.5, "0", 0.01), Seen("5", 0.8, "5", 1)], False)
    assert reading.text == "1�5"


@pytest.mark.parametrize("name", ["crnn", "ocr"])
def test_a_negative_amount_is_not_read_as_a_whole_number(name, typeset_line):
    line = typeset_line("-12.50")
    result = zoo.load(name, device="cpu", allowlist=DIGITS).predict(line)
    assert (result.text, result.warning()) == ("�12�50", "1 line could be read only in part")
    assert zoo.load(name, device="cpu", allowlist=f"{DIGITS}.-").predict(line).text == "-12.50"
