from hypothesis import given
from hypothesis import strategies as st

from zoo_crnn.casing import in_one_case, restore_case


def test_upper_cased_labels_take_their_case_from_the_print():
    labels = ["THANK YOU 12.50", "TOTAL AMOUNT", "CASH RECEIVED", "JALAN BESAR"]
    readings = ["Thank you 12.58", "TOTAL Arnount", "CAsH RECEIVED", "1alan Bcsar"]
    assert in_one_case(labels)
    assert restore_case(labels, readings) == ["Thank you 12.50", "TOTAL Amount", "CASH RECEIVED", "Jalan Besar"]


def test_lower_cased_labels_do_too():
    assert restore_case(["total due"], ["TOTAL Due"]) == ["TOTAL Due"]


def test_print_that_really_is_in_capitals_keeps_its_labels():
    assert restore_case(["SOX 40", "BRAND COW"], ["sox 40", "BRAND cow"]) == ["SOX 40", "BRAND COW"]


def test_labels_in_both_cases_or_neither_are_trusted():
    assert not in_one_case(["Total due"])
    assert not in_one_case(["合计 12.50"])


@given(st.text("abEFgh İß合1", max_size=12), st.text("abEFgh İß合1", max_size=12))
def test_nothing_but_case_ever_changes(label, reading):
    [restored] = restore_case([label], [reading])
    assert [letter.lower() for letter in restored] == [letter.lower() for letter in label]
