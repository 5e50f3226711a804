import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from zoo.geometry import rectangle
from zoo_ocr.order import reading_order


def column(left, top, lines, width=300):
    return [rectangle(left, top + 26 * row, left + width, top + 26 * row + 20) for row in range(lines)]


def ordered(boxes, seed=0):
    """Where each box is read after shuffling; the boxes' own order if all is well."""
    shuffle = np.random.default_rng(seed).permutation(len(boxes))
    return shuffle[reading_order([boxes[index] for index in shuffle])].tolist()


@given(st.integers(2, 4), st.integers(4, 12), st.floats(-180, 180), st.integers(0, 99))
def test_columns_read_in_turn_however_the_page_lies(columns, lines, degrees, seed):
    boxes = [rectangle(0, 0, 340 * columns - 40, 30)]
    boxes += [box for index in range(columns) for box in column(340 * index, 60, lines)]
    boxes.append(rectangle(0, 90 + 26 * lines, 340 * columns - 40, 110 + 26 * lines))
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    assert ordered([box @ [[cos, sin], [-sin, cos]] for box in boxes], seed) == list(range(len(boxes)))


def test_names_and_prices_read_row_by_row():
    boxes = [box for pair in zip(column(0, 0, 8), column(400, 2, 8, width=60), strict=True) for box in pair]
    assert ordered(boxes) == list(range(16))


def test_a_running_head_is_not_part_of_a_column():
    boxes = [rectangle(0, 0, 30, 20), rectangle(500, 0, 640, 20), *column(0, 70, 6), *column(340, 70, 6)]
    assert ordered(boxes) == list(range(14))


@given(st.lists(st.tuples(*[st.integers(0, 600)] * 3, st.integers(0, 40)), max_size=40))
def test_every_box_is_read_exactly_once(places):
    boxes = [rectangle(x, y, x + width, y + height) for x, y, width, height in places]
    assert sorted(reading_order(boxes)) == list(range(len(boxes)))


def test_a_caption_does_not_break_into_the_text_beside_it():
    boxes = [*column(340, 0, 10), rectangle(60, 169, 240, 189), rectangle(90, 195, 210, 215)]
    assert ordered(boxes) == list(range(12))


def test_a_cell_of_two_lines_is_read_whole():
    head = [rectangle(0, 11, 60, 31), *(rectangle(x, y, x + 60, y + 20) for x in (100, 200) for y in (0, 22))]
    body = [rectangle(x, y, x + 60, y + 20) for y in (60, 82) for x in (0, 100, 200)]
    assert ordered(head + body) == list(range(11))


def test_prices_between_an_items_two_lines_are_not_left_to_the_end():
    prices = [rectangle(400, 13 + 52 * row, 460, 33 + 52 * row) for row in range(5)]
    order = ordered([*column(0, 0, 10), *prices])
    assert order.index(10) < order.index(2)
    assert order.index(14) > order.index(7)


def test_a_few_prices_keep_their_rows():
    items = column(0, 0, 12)
    boxes = [*items[:3], rectangle(400, 52, 460, 72), *items[3:9], rectangle(390, 208, 460, 228), *items[9:]]
    assert ordered(boxes) == list(range(14))
