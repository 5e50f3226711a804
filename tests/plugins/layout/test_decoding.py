import numpy as np
import pytest

import zoo
from zoo.tasks.pages.layout_scores import layout_scores
from zoo_layout.clustering import Edges, clusters
from zoo_layout.decoding import Draft, drafts_of, finished, labels_with_values
from zoo_layout.order import reading_order
from zoo_layout.outputs import CAPTION, FIGURE, LEVELS, PARAGRAPH
from zoo_layout.page import PageArrays
from zoo_layout.rules import Rules
from zoo_layout.segments import segments_of
from zoo_layout.tables import grid_of, up_to_borders
from zoo_layout.targets import batch_of, labels_of


def test_one_confident_edge_does_not_outweigh_several_against():
    edges = Edges(np.array([0, 2, 1, 0, 0, 1]), np.array([1, 3, 2, 2, 3, 3]), np.array([[6, 6, 5, -3, -3, -3]]).T)
    assert clusters(5, edges, 0).tolist() == [0, 0, 1, 1, 2]


def test_what_stands_above_a_block_is_read_before_it_whatever_the_network_says():
    stack = np.array([[0, 100, 300, 150], [0, 0, 300, 50], [0, 200, 300, 250]])
    upwards = 20.0 * np.sign(stack[:, 1, None] - stack[:, 1])
    assert reading_order(upwards, stack, 20) == [1, 0, 2]


@pytest.mark.parametrize("family", ["statistics", "statement", "paper"])
def test_the_training_targets_decode_to_their_labels(family, monkeypatch):
    monkeypatch.setattr("zoo_layout.targets.varied", lambda page, rng: (page, np.arange(len(page.bounds))))
    samples, results = zoo.load("synth-docs", families=[family]).samples(4), []
    for sample in samples:
        page = PageArrays.of(sample.input)
        batch = batch_of([(page, labels_of(sample.target, len(page.bounds)))], np.random.default_rng(0))
        nodes = np.hstack([np.eye(len(zoo.KINDS) + LEVELS)[batch["kinds"]], batch["spans"]])
        segments = segments_of(page)
        drafts = drafts_of(segments, batch["neighbours"], 10 * nodes - 5, 10 * batch["relations"] - 5)
        results.append([finished(draft, segments.starts, segments.ends) for draft in drafts])
    scores = layout_scores([sample.target for sample in samples], results)
    assert scores["table_f1"] > 0.98 and scores["block_f1"] > 0.9


@pytest.mark.parametrize(("text_above", "expected"), [(600, [0, 3, 1, 2]), (280, [0, 1, 2, 3])])
def test_a_plate_in_a_columns_corner_follows_its_text_and_one_in_its_own_column_does_not(text_above, expected):
    bounds = np.array([[0, 0, text_above, 200], [0, 220, 280, 500], [40, 510, 240, 530], [320, 220, 600, 530]])
    by_place, kinds = 20.0 * np.sign(np.arange(4) - np.arange(4)[:, None]), [PARAGRAPH, FIGURE, CAPTION, PARAGRAPH]
    assert reading_order(by_place, bounds, 20, np.array(kinds)) == expected


def test_a_single_column_is_read_downwards_however_its_blocks_are_aligned():
    staggered = np.array([[0, 200, 100, 220], [400, 100, 500, 120], [200, 0, 300, 20]])
    from_the_left = 20.0 * np.sign(staggered[:, 0] - staggered[:, 0, None])
    assert reading_order(from_the_left, staggered, 20) == [2, 1, 0]


def test_a_heading_over_two_columns_does_not_make_them_one():
    first, second = np.array([[0, 1], [1, 2], [3, 4], [4, 5], [6, 0], [6, 3]]).T
    edges, rows = Edges(first, second, np.array([[9, 9, 9, 9, 3, 2]]).T), np.array([1, 2, 3, 1, 2, 3, 0])
    assert clusters(7, edges, 0, rows).tolist() == [0, 0, 0, 1, 1, 1, 0]


def test_columns_whose_blocks_happen_to_alternate_stay_columns():
    left = [[0, 0, 300, 100], [0, 160, 300, 180], [0, 240, 300, 400]]
    right = [[400, 0, 600, 100], [400, 120, 600, 140], [400, 200, 600, 220]]
    by_place = 20.0 * np.sign(np.arange(6) - np.arange(6)[:, None])
    assert reading_order(by_place, np.array(left + right), 20) == [*range(6)]


def test_a_date_at_the_end_of_a_line_is_read_before_the_next_line():
    bounds = np.array([[0, 0, 200, 20], [20, 30, 300, 50], [700, 0, 780, 20]])
    assert reading_order(20.0 * np.sign(np.arange(3) - np.arange(3)[:, None]), bounds, 20) == [0, 2, 1]


@pytest.mark.parametrize(
    ("pitch", "expected"), [(70, [[[0, 3]], [[1, 4]], [[2, 5]]]), (30, [[[0], [1], [2]], [[3], [4], [5]]])]
)
def test_a_form_s_labels_stay_with_their_values_and_columns_of_prose_stay_apart(pitch, expected):
    bounds = np.array([(x, row * pitch, x + 100, row * pitch + 20) for x in (0, 150) for row in range(3)], float)
    drafts = [Draft(PARAGRAPH, bounds[start], [[start + row] for row in range(3)]) for start in (0, 3)]
    assert [draft.lines for draft in labels_with_values(bounds, drafts)] == expected


def test_a_cell_whose_text_runs_past_several_rows_spans_them_whatever_the_network_says():
    bounds = np.array([(0, 0, 200, 110), *((300, 30 * row, 400, 30 * row + 20) for row in range(4))], float)
    edges = Edges(np.arange(1, 4), np.arange(2, 5), np.tile([6.0, -6, -6, -6, 6], (3, 1)))
    assert grid_of(bounds, np.full((5, 2), -5), edges) == {(0, 0, 4, 1): [0]} | {
        (y, 1, 1, 1): [y + 1] for y in range(4)
    }


@pytest.mark.parametrize(("rule_starts", "place"), [(280, (0, 0, 3, 1)), (0, (1, 0, 2, 1))])
def test_a_spanning_cell_reaches_up_to_its_border(rule_starts, place):
    bounds = np.array([(0, 30, 200, 80), *((300, 30 * row, 400, 30 * row + 20) for row in range(3))], float)
    rules = Rules(PageArrays.of(zoo.PageContent(500, 100, [], np.array([[rule_starts, 25, 420, 26]]))), 20, False)
    grid = {(1, 0, 2, 1): [0]} | {(row, 1, 1, 1): [row + 1] for row in range(3)}
    assert up_to_borders(grid, bounds, rules)[place] == [0]


def test_a_form_s_values_may_lie_in_several_blocks():
    bounds = np.array([(x, row * 70, x + 100, row * 70 + 20) for x in (0, 150) for row in range(3)], float)
    drafts = [Draft(PARAGRAPH, bounds[lines[0][0]], lines) for lines in ([[0], [1], [2]], [[5]], [[3], [4]])]
    assert [draft.lines for draft in labels_with_values(bounds, drafts)] == [[[0, 3]], [[1, 4]], [[2, 5]]]
