"""Networks in a user's own PyTorch code."""

import re
from pathlib import Path

import numpy as np
import pytest
import torch

import zoo
from zoo.export.agreement import difference


def run(name, count=3):
    model = zoo.load(name, device="cpu")
    samples = model.task.examples(count)
    inputs = [sample.input for sample in samples]
    return model, inputs, [sample.target for sample in samples], model.network(model.to_tensor(inputs))


def test_the_page_runs():
    made = {}
    for code in re.findall(r"```python\n(.*?)```", (Path(__file__).parents[2] / "docs/pytorch.md").read_text(), re.S):
        exec(code, made)
    assert made["model"].backend == "pytorch" and made["model"].predict(made["lines"][0]).text == made["texts"][0]


@pytest.mark.parametrize("name", ["crnn", "mnist-cnn", "mnist-cnn.multitask", "svm", "textcnn"])
def test_results_are_those_of_predict_and_the_loss_prefers_them(name):
    model = zoo.load(name, device="cpu")
    inputs = ["a dull mess", "a joy"] if name == "textcnn" else model.example_inputs(2)
    logits = model.network(model.to_tensor(inputs))
    own, usual = (
        [getattr(result, "label", None) or result.text for result in results]
        for results in (model.to_results(logits, inputs), model.predict(inputs))
    )
    assert own == usual
    assert model.to_loss(logits, inputs, own) < model.to_loss(logits, inputs, own[::-1])


def test_a_detectors_boxes_and_targets_lie_on_pages_of_any_size(typeset):
    model = zoo.load("db", device="cpu", pixels=500_000)
    pages = [typeset([(300, 500, "Total 2048")], (1000, 800), 36), typeset([(10, 10, "Invoice")], (150, 61))]
    logits = model.network(model.to_tensor(pages))
    found = model.to_results(logits, pages)
    for own, usual in zip(found, model.predict(pages), strict=True):
        assert len(own.boxes) == 1 and np.allclose(own.boxes[0].bounds, usual.boxes[0].bounds, atol=4)

    def loss(shift):
        labels = [zoo.PageLabel("", [zoo.Region(np.array(one.boxes[0].polygon) + shift, "")]) for one in found]
        return model.to_loss(logits, pages, labels)

    assert loss(0).requires_grad and loss(0) < min(loss(12), loss(-12))


def test_the_readers_loss_is_that_of_training():
    model, inputs, texts, _ = run("crnn", 1)
    batch = model.make_batches([zoo.Sample(inputs[0], texts[0] + "发x")] * 8, np.random.default_rng(0))[0]
    batch = {name: torch.tensor(array) for name, array in batch.items()}
    own = model.to_loss(model.network(batch["images"]), inputs, [texts[0] + "发x"])
    torch.testing.assert_close(own, model.loss(model.network, batch), atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("name", ["crnn", "crnn.classic"])
def test_a_reader_takes_any_width(name):
    model = zoo.load(name, device="cpu")
    for width in (1, 100, 101):
        logits = model.network(torch.zeros(1, 1, 32, width, dtype=torch.uint8))
        assert logits.shape == (1, -(-width // 4), len(model.labels) + 1)
        torch.testing.assert_close(logits.exp().sum(-1), torch.ones(logits.shape[:2]))


def test_a_detector_takes_any_size():
    maps = zoo.load("db", device="cpu").network(torch.zeros(1, 1, 45, 100, dtype=torch.uint8))
    assert [one.shape for one in maps] == [(1, 1, 45, 100)] * 2


@pytest.mark.parametrize("name", ["crnn", "db"])
def test_scaled_floats_and_wrong_shapes_are_refused(name):
    model, inputs, _, logits = run(name, 1)
    batch = model.to_tensor(inputs)
    as_floats = model.to_results(model.network(batch.float()), inputs)
    assert not difference(as_floats, model.to_results(logits, inputs)).mismatch
    for wrong in (batch / 255, (batch / 255 - 0.45) / 0.22):
        with pytest.raises(zoo.ZooError, match="from 0 to 255"):
            model.network(wrong)
    for wrong in (batch[0], batch.expand(-1, 3, -1, -1)):
        with pytest.raises(zoo.ZooError, match=r"Expected \(batch, 1,"):
            model.network(wrong)
    with pytest.raises(zoo.ZooError, match="a list"):
        model.to_tensor(inputs[0])


@pytest.mark.parametrize("name", ["crnn", "mnist-cnn"])
def test_an_unknown_label_is_named_and_can_be_added(name):
    model, inputs, _, logits = run(name, 2)
    with pytest.raises(zoo.ZooError, match=r"ᚠ.*model\.adapt"):
        model.to_loss(logits, inputs, ["ᚠ", "7"])
    model.adapt([], ["ᚠ", "7"])
    assert model.to_loss(model.network(model.to_tensor(inputs)), inputs, ["ᚠ", "7"]).isfinite()
