import csv
import json
import logging
import shlex
import sys

import pytest
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.comparing import compare
from zoo.images import read_image
from zoo.reports import charts, write_report


def run(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False).stdout


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_an_image_report_lists_the_mistake(tmp_path):
    data = zoo.load("synth-hanzi", jitter=0).generate(20, tmp_path / "data")
    moved = (data / "一" / "000000.png").rename(data / "十" / "000000.png")
    metrics = json.loads(run("eval", "sigmoid", data, "--format", "json", "--report", tmp_path / "report"))
    assert metrics == json.loads((tmp_path / "report" / "metrics.json").read_text())
    assert metrics["accuracy"] == 0.95
    [mistake] = rows(tmp_path / "report" / "mistakes.csv")
    assert (mistake["source"], mistake["truth"], mistake["answer"]) == (
        str(moved.relative_to(moved.parents[1])),
        "十",
        "一",
    )
    classes = {row["label"]: row for row in rows(tmp_path / "report" / "classes.csv")}
    assert (classes["一"]["precision"], classes["十"]["samples"]) == ("0.5", "3")
    for name in ("confusion.png", "mistakes.png", "kernels.png"):
        assert read_image(tmp_path / "report" / name).std() > 0
    with pytest.raises(zoo.ZooError, match="already holds files"):
        run("eval", "sigmoid", data, "--report", tmp_path / "report")


def test_a_text_report_keeps_users_text_as_text(tmp_path):
    model = zoo.load("textcnn", pretrained=False)
    model.train([zoo.Sample("good", "yes"), zoo.Sample("bad", "no")] * 8, epochs=1, graph=False)
    samples = [zoo.Sample("<script>alert(1)</script> $\\broken{$", "=1+1"), zoo.Sample("=2+2 好", "<b>")]
    page = write_report(model, model.eval(samples), tmp_path).read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    assert "<b>" not in page
    mistakes = rows(tmp_path / "mistakes.csv")
    assert {row["truth"] for row in mistakes} == {"'=1+1", "<b>"}
    assert "'=2+2 好" in {row["text"] for row in mistakes}
    assert read_image(tmp_path / "mistakes.png").std() > 0


def test_without_torch_a_report_lacks_only_the_kernels(tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.setitem(sys.modules, "zoo.runtime.pytorch", None)
    monkeypatch.setattr(logging.getLogger("zoo"), "handlers", [caplog.handler])
    model = zoo.load("mnist-cnn", device="cpu")
    write_report(model, model.eval(model.task.examples(3)), tmp_path)
    assert {picture.name for picture in tmp_path.glob("*.png")} == {"confusion.png", "mistakes.png"}
    assert "plugzoo[train]" in caplog.text


def test_chinese_labels_are_drawn_and_not_boxes():
    assert charts.texts(["猫"], ["零"]) != charts.texts(["狗"], ["亿"])


def test_compare_trains_from_scratch_and_draws_the_chart(tmp_path):
    options = shlex.split("--data synth-hanzi --count 100 --epochs 1 --set graph=false --set C=5 --format json")
    table = [json.loads(line) for line in run("compare", "sigmoid", "svm", *options, "--report", tmp_path).splitlines()]
    assert [row["model"] for row in table] == ["sigmoid", "svm"]
    assert table[0]["accuracy"] < 0.6 < table[1]["accuracy"]  # One step is far from the shipped weights.
    assert [float(row["f1"]) for row in rows(tmp_path / "comparison.csv")] == [row["f1"] for row in table]
    assert "on 30 samples" in (tmp_path / "index.html").read_text("utf-8")
    assert read_image(tmp_path / "comparison.png").std() > 0
    assert zoo.load(tmp_path / "runs" / "2-svm").config.C == 5


def test_with_a_test_set_alone_models_are_scored_as_they_are():
    heading, row = run("compare", "svm", "--test", "synth-hanzi", "--count", 50).splitlines()
    assert heading.split()[:5] == ["MODEL", "ACCURACY", "PRECISION", "RECALL", "F1"]
    assert row.split()[1] == f"{zoo.load('svm').eval('synth-hanzi', count=50).metrics['accuracy']:.4f}"
    assert row.split()[5] == "-"


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        (["svm"], {}, "Give data"),
        (["svm"], {"data": "synth-hanzi", "split": 30}, "between 0 and 1"),
        (["svm"], {"data": "synth-hanzi", "count": 1}, "too few"),
        (["svm"], {"data": "synth-hanzi", "colour": 1}, "setting 'colour'"),
        (["svm", "crnn"], {"data": "synth-hanzi"}, "one task"),
        (["svm", "mnist-cnn.classic"], {"test": "synth-hanzi"}, "no trained weights"),
        (["svm"], {"test": "synth-hanzi", "epochs": 2}, "nothing is trained"),
    ],
)
def test_a_comparison_that_cannot_work_is_refused(names, options, message):
    with pytest.raises(zoo.ZooError, match=message):
        compare(names, **options)


def test_scoring_on_the_training_data_is_refused(tmp_path):
    data = zoo.load("synth-hanzi").generate(20, tmp_path)
    with pytest.raises(zoo.ZooError, match="holds the samples of --data"):
        compare(["svm"], data, test=f"{data}/")
