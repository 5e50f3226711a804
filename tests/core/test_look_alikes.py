import pytest
from hypothesis import given
from hypothesis import strategies as st

from zoo.tasks.pages.look_alikes import (
    CYRILLIC,
    FOLDED,
    GREEK,
    INTO,
    LATIN,
    in_script_of_page,
    one_script_a_word,
    script_of,
    unmixed,
)

RUSSIAN, ENGLISH = "Счёт на оплату за декабрь, без налога", "Invoice for December, without tax"


@pytest.mark.parametrize("wrong", [LATIN, CYRILLIC, GREEK])
@pytest.mark.parametrize("line", [RUSSIAN, ENGLISH, "Система Linux", "σπίτι ΚΑΙΝΟΥΡΓΙΟΣ"])
def test_a_word_takes_the_script_of_its_telling_letters(line, wrong):
    assert one_script_a_word(line.translate(INTO[wrong])) == line


def test_a_latin_line_holds_no_cyrillic_words_of_look_alikes():
    assert one_script_a_word("Buy а сар") == "Buy a cap"


@pytest.mark.parametrize("line", ["ΔT = 5 μm", "10 kΩ", "IT-отдел", "Протокол TCP"])
def test_signs_and_quoted_latin_stay(line):
    assert one_script_a_word(line) == line


@given(st.text("aAcоОСpрΑοbжλ 1-", max_size=20))
def test_only_look_alikes_change(line):
    assert [FOLDED.get(mark, mark) for mark in one_script_a_word(line)] == [FOLDED.get(mark, mark) for mark in line]


@given(st.text("aAcоОСpрΑο", min_size=1, max_size=8))
def test_a_word_of_look_alikes_is_in_one_script(word):
    assert len(set(map(script_of, one_script_a_word(word)))) == 1


def test_a_line_of_look_alikes_follows_its_page_unless_it_is_a_code():
    assert in_script_of_page([RUSSIAN, "MOCKBA", "AB12", "XIX"])[1:] == ["МОСКВА", "AB12", "XIX"]
    assert in_script_of_page([ENGLISH, "ТАХ"])[1] == "TAX"
    assert in_script_of_page(["RUS", "А123ВС"])[1] == "А123ВС"


@pytest.mark.parametrize(("doubt", "expected"), [(0.3, "Linux и"), (1e-4, "Linиx и")])
def test_a_word_in_two_scripts_is_spelt_in_one_where_the_pixels_allow(doubt, expected):
    line = "Linиx и"
    text, likelihood = unmixed(line, lambda at: [(line[at], 0.6), *[("u", doubt)] * (line[at] == "и")])
    assert (text, likelihood) == (expected, 0.5 if doubt == 0.3 else 1)


def test_katakana_shaped_like_ideographs_need_other_kana_on_their_page():
    assert in_script_of_page(["等级", "ニ", "エ程"]) == ["等级", "二", "工程"]
    assert in_script_of_page(["メニュー", "ニ"]) == ["メニュー", "ニ"]
