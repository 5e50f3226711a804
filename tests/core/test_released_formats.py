"""Files as each released format wrote them. They are never regenerated: every later release must open them."""

import shutil
from pathlib import Path

import pytest

import zoo

SAVED = Path(__file__).with_name("saved") / "format-1"


@pytest.mark.parametrize("graph", [True, False])
def test_format_1_weights_and_registry_still_read(monkeypatch, typeset_line, graph):
    monkeypatch.setenv("ZOO_REGISTRY", str(SAVED / "registry.yaml"))
    model = zoo.load("saved-digits", device="cpu")
    assert model.backend.startswith("onnxruntime")
    if not graph:
        model.use_graph(None)
    assert model.predict(typeset_line("120")).text == "120"


def test_a_format_1_export_still_reads(typeset_line):
    assert zoo.load(SAVED / "export.onnx").predict(typeset_line("120")).text == "120"


def test_a_format_1_checkpoint_still_resumes(tmp_path):
    run = shutil.copytree(SAVED, tmp_path / "run")
    model = zoo.load(run, device="cpu")
    report = model.train(zoo.load("synth-lines", characters="012", length=3), out=run, resume=True, graph=False)
    assert [row["epoch"] for row in report.history] == [1, 2]
