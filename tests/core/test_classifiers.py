"""What every classifier gets from the core: metrics, distillation, test-time views and blank images."""

from collections import Counter

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_recall_fscore_support

import zoo
from zoo.results import Classification
from zoo.tasks.classification import Classifying


@pytest.fixture(scope="module")
def numerals():
    return zoo.load("synth-hanzi").generate(300)


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abcd")), min_size=1))
def test_metrics_are_scikit_learns(pairs):
    targets, answers = zip(*pairs, strict=True)
    metrics = Classifying().metrics(targets, [Classification(answer, 1, {}) for answer in answers])
    expected = precision_recall_fscore_support(targets, answers, average="weighted", zero_division=0)[:3]
    assert [metrics["precision"], metrics["recall"], metrics["f1"]] == pytest.approx(expected)


def test_the_distillation_loss_is_hintons():
    logits, teacher = torch.randn(2, 4, 3, generator=torch.Generator().manual_seed(0))
    targets, soft = torch.tensor([0, 2, 1, 1]), (teacher / 5).softmax(1)
    batch = {"targets": targets, "soft_targets": soft, "teaching": torch.tensor([5, 0.7])}
    divergence = (soft * (soft.log() - (logits / 5).log_softmax(1))).sum(1).mean()
    expected = 0.7 * 25 * divergence - 0.3 * logits.log_softmax(1)[range(4), targets].mean()
    assert zoo.load("sigmoid").logit_loss(logits, batch).item() == pytest.approx(expected.item(), rel=1e-4)


def test_a_student_learns_from_its_teacher_alone(numerals):
    labels = np.random.default_rng(0).permutation([sample.target for sample in numerals]).tolist()
    mislabelled = [zoo.Sample(sample.input, label) for sample, label in zip(numerals, labels, strict=True)]
    student = zoo.load("sigmoid", pretrained=False, augment=0)
    student.train(mislabelled, val=numerals[:50], teacher="hanzi-cnn", alpha=1, epochs=6, batch_size=32, graph=False)
    assert student.eval("synth-hanzi", count=100).metrics["accuracy"] > 0.8


def test_a_teacher_answers_for_a_generator_too(numerals):
    student = zoo.load("sigmoid", pretrained=False, augment=0)
    settings = {"teacher": "hanzi-cnn", "alpha": 1, "count": 1600, "epochs": 1, "batch_size": 16, "graph": False}
    assert student.train("synth-hanzi", val=numerals[:100], **settings).metrics["accuracy"] > 0.7


@pytest.mark.parametrize(
    ("student", "teacher", "message"),
    [
        ("sigmoid", "mnist-cnn", "does not know these classes"),
        ("sigmoid", "synth-hanzi", "must do image-classification"),
        ("sigmoid", "mnist-cnn.classic", "no trained weights"),
        ("svm", "hanzi-cnn", "cannot learn from a teacher"),
    ],
)
def test_an_unfit_teacher_is_refused_before_anything_is_written(numerals, tmp_path, student, teacher, message):
    with pytest.raises(zoo.ZooError, match=message):
        zoo.load(student).train(numerals, teacher=teacher, out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_test_time_views_are_averaged_whatever_the_batch(numerals):
    images = [sample.input for sample in numerals[:10]]
    plain, viewed = zoo.load("sigmoid"), zoo.load("sigmoid", tta=6)
    together = viewed.predict(images)
    assert viewed.backend == plain.backend != "pytorch"
    assert [result.scores for result in together] != [result.scores for result in plain.predict(images)]
    for image, result in zip(images, together, strict=True):
        assert sum(result.scores.values()) == pytest.approx(1, abs=1e-3)
        assert viewed.predict(image).scores == pytest.approx(result.scores, abs=1e-3)


def test_classes_are_matched_by_name(numerals, caplog):
    model = zoo.load("hanzi-cnn")
    some = [sample for sample in numerals if sample.target in "二十"]
    known = model.eval(some).metrics["accuracy"]
    assert known > 0.9
    assert model.eval([*some, *(zoo.Sample(s.input, "猫") for s in some)]).metrics["accuracy"] == known / 2
    assert "has no class 猫" in caplog.text
    assert "knows none" not in caplog.text


def test_data_that_shares_no_label_is_not_a_bare_zero(numerals, caplog):
    assert zoo.load("mnist-cnn").eval([s for s in numerals if s.target in "一二"]).metrics["accuracy"] == 0
    assert "knows none of the data's labels (一, 二)" in caplog.text
    assert "its classes (0, 1, 2," in caplog.text


def test_tuning_keeps_the_classes_for_a_subset_and_replaces_them_for_others(numerals):
    model, some = zoo.load("sigmoid"), [sample for sample in numerals if sample.target in "一二"]
    model.train(some, epochs=1, graph=False)
    assert len(model.labels) == 15
    model.train([zoo.Sample(s.input, "ab"[s.target == "二"]) for s in some], epochs=15, graph=False)
    assert Counter(result.label for result in model.predict([s.input for s in some])) == {"a": 30, "b": 30}


def test_small_data_gets_more_epochs_unless_they_are_asked_for(numerals):
    model = zoo.load("sigmoid", pretrained=False)
    model.training_defaults = {"epochs": 1, "min_steps": 6, "batch_size": 10}
    assert len(model.train(numerals[:20], graph=False).history) == 3
    assert len(model.train(numerals[:20], epochs=1, graph=False).history) == 1


def test_a_bad_image_stops_training_before_it_starts(tmp_path):
    data = zoo.load("synth-hanzi").generate(20, tmp_path / "data")
    (data / "一" / "broken.png").write_bytes(b"not a picture")
    with pytest.raises(zoo.ZooError, match=r"broken\.png"):
        zoo.load("sigmoid").train(data, out=tmp_path / "run")
    assert not list((tmp_path / "run").glob("*"))
