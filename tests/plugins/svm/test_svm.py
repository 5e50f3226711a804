import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.svm import SVC

import zoo
from zoo_svm.network import Machine


@pytest.fixture(scope="module")
def numerals():
    return zoo.load("synth-hanzi", jitter=2).generate(300)


@given(classes=st.integers(2, 6), seed=st.integers(0, 999), gamma=st.floats(0.1, 3))
def test_margins_and_labels_are_scikit_learns_even_on_noise(classes, seed, gamma):
    features = np.random.default_rng(seed).integers(0, 256, (100, 8)) / np.float32(255)
    peer = SVC(gamma=gamma, C=5, decision_function_shape="ovo").fit(features[:60], np.arange(60) % classes)
    machine, unseen = Machine(classes, 8), torch.tensor(features[60:], dtype=torch.float32)
    machine.adopt(peer, gamma)
    expected = peer.decision_function(features[60:]).reshape(40, -1) * (-1 if classes == 2 else 1)
    assert machine.margins(unseen)[:, *np.triu_indices(classes, 1)].numpy() == pytest.approx(expected, abs=1e-3)
    clear = np.abs(expected).min(axis=1) > 1e-3
    assert np.array_equal(machine(unseen).argmax(1).numpy()[clear], peer.predict(features[60:])[clear])


@pytest.mark.parametrize("features", ["directions", "pixels"])
def test_a_saved_run_agrees_with_scikit_learn(numerals, tmp_path, features):
    model = zoo.load("svm", pretrained=False, features=features)
    model.train(numerals[:150], val=numerals[150:200], out=tmp_path)
    peer = SVC(C=10).fit(model.encode(model.decode(numerals[:150]), None), [s.target for s in numerals[:150]])
    saved, unseen = zoo.load(tmp_path, device="cpu"), model.decode(numerals[200:])
    results = saved.predict(unseen)
    assert saved.backend == "onnxruntime float32"
    assert [result.label for result in results] == peer.predict(model.encode(unseen, None)).tolist()
    accuracy = saved.eval(numerals[200:]).metrics["accuracy"]
    assert accuracy > 0.6
    assert np.mean([result.confidence for result in results]) == pytest.approx(accuracy, abs=0.15)


def test_going_on_from_weights_keeps_the_classes_that_the_data_lacks(numerals):
    model, before = zoo.load("svm"), zoo.load("svm").network.counts
    hard = [sample for sample in numerals if sample.target in "二三"]
    report = model.train(hard, val=hard, graph=False)
    assert report.best_epoch == 1
    assert (model.network.counts > 0.8 * before).all()
    assert model.eval(zoo.load("synth-hanzi", jitter=0.5), count=50).metrics["accuracy"] > 0.9


def test_shipped_weights_take_new_classes(numerals):
    model = zoo.load("svm")
    renamed = [zoo.Sample(s.input, "ab"[s.target == "十"]) for s in numerals if s.target in "一十"]
    assert model.train(renamed, graph=False).metrics["accuracy"] == 1
    assert model.labels == ["a", "b"]
