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


def test_a_tuned_ocr_keeps_its_vocabulary_and_reads_as_its_release_did(typeset):
    model, words = zoo.load(SAVED / "tuned-ocr.safetensors", device="cpu"), ["120", "201", "012", "210"]
    page = typeset([(40, 30 + 60 * row, word) for row, word in enumerate(words)], (320, 300))
    lines = model.predict(page).pages[0].lines
    assert model.parts["recognizer"].config.vocabulary
    assert [line.text for line in lines] == words
    assert [line.confidence for line in lines] == pytest.approx([0.9880, 0.9867, 0.9878, 0.9873], abs=0.003)


def test_a_plugin_scaffolded_for_api_1_keeps_the_contract(cli, tmp_path):
    info = shutil.copytree(SAVED.with_name("plugin-api-1"), tmp_path / "site") / "plugzoo_flowers-0.1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugzoo-flowers\nVersion: 0.1.0\n")
    (info / "entry_points.txt").write_text("[zoo]\nflowers = zoo_flowers\n")
    done = cli("check", "flowers", "--device", "cpu", cwd=info.parent)  # `python -m` puts its folder on the path.
    assert done.returncode == 0 and "passed   export parity" in done.stdout, done.stdout + done.stderr


def test_a_format_1_checkpoint_still_resumes(tmp_path):
    run = shutil.copytree(SAVED, tmp_path / "run")
    model = zoo.load(run, device="cpu")
    report = model.train(zoo.load("synth-lines", characters="012", length=3), out=run, resume=True, graph=False)
    assert [row["epoch"] for row in report.history] == [1, 2]
