import numpy as np
import pytest
import torch

import zoo
from zoo.registry.catalog import catalog
from zoo.results import Evaluation, Reading
from zoo.runtime.pytorch import state_arrays
from zoo_crnn.weight_averaging import average_with_start, clearly_better


def evaluation(wrong, lines=400):
    results = [Reading("b" if number in wrong else "a", 1) for number in range(lines)]
    return Evaluation({"cer": len(wrong) / lines}, [zoo.Sample(None, "a")] * lines, results)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [(range(8), range(2, 13), False), (range(100), range(120), True), (range(1), range(3), True), ((), (), False)],
)
def test_a_small_lead_on_few_lines_is_chance(first, second, expected):
    assert clearly_better(evaluation(first), evaluation(second), catalog().task("recognition")) == expected


@pytest.mark.parametrize(("least_score", "share"), [(1, 0.5), (1.1, 1)])
def test_the_weights_go_halfway_back_unless_that_scores_too_low(typeset_line, least_score, share):
    model = zoo.load("crnn", device="cpu")
    start = state_arrays(model.network)
    with torch.no_grad():
        model.network.plain_head.bias += 2  # Which changes no reading.
    average_with_start(model, start, [zoo.Sample(typeset_line("Total due"), "Total due")], least_score)
    moved = state_arrays(model.network)["plain_head.bias"] - start["plain_head.bias"]
    np.testing.assert_allclose(moved, 2 * share, atol=1e-4)


def test_resuming_a_finished_run_does_not_halve_it_again(typeset_line, tmp_path):
    lines = [zoo.Sample(np.asarray(typeset_line(f"Total due {n}")), f"Total due {n}") for n in range(12)]
    biases = []
    for resume in (False, True):
        model = zoo.load("crnn", device="cpu")
        model.train(lines, out=tmp_path, epochs=1, batch_size=2, graph=False, resume=resume)
        biases.append(state_arrays(model.network)["plain_head.bias"])
    assert not np.array_equal(biases[0], state_arrays(zoo.load("crnn", device="cpu").network)["plain_head.bias"])
    np.testing.assert_array_equal(*biases)
