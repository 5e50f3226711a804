import pytest

import zoo
from zoo.check import assert_contract


@pytest.mark.parametrize("name", ["skew", "skew.net"])
def test_it_keeps_the_contract(name):
    assert_contract(name)


def test_it_measures_drawn_pages():
    model = zoo.load("skew")
    assert model.eval(model.task.examples(20)).metrics["within_1_degree"] == 1
