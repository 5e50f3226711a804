import json
import logging
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import zoo
from zoo.export import graphs
from zoo.export.agreement import difference
from zoo.export.onnx_files import read_export
from zoo.images import encode_image
from zoo.registry.catalog import catalog
from zoo.results import Box, Classification, Detections, Reading

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def samples(trained):
    return zoo.load(trained).task.examples(90)[60:]


@pytest.fixture(scope="module")
def exported(trained, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "数字 1.onnx"
    return path, zoo.load(trained).export(path)


@pytest.fixture(scope="module")
def ocr_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "ocr"
    zoo.load("ocr", min_sureness=0.25).export(folder, examples=1)
    return folder


def test_a_float_export_equals_its_source(exported, samples):
    path, report = exported
    assert (report.precision, report.agreement, report.inputs, report.bytes) == ("float32", 1, 32, path.stat().st_size)
    assert report.largest_gap < 1e-4
    assert zoo.load(path).eval(samples).metrics["accuracy"] == 1
    onnx.checker.check_model(path)


def test_the_file_carries_its_labels_and_preprocessing(exported):
    metadata = {entry.key: json.loads(entry.value) for entry in onnx.load(exported[0]).metadata_props}
    assert metadata["labels"] == ["0", "1", "7"]
    assert metadata["config"] == {"size": 32, "channels": 16}
    assert metadata["preprocessing"]["inputs"] == {"inputs": {"type": "float32", "shape": ["batch", 3, 32, 32]}}
    assert metadata["preprocessing"]["steps"].startswith("Resize")


@pytest.mark.parametrize("calibrated", [True, False])
def test_int8_is_small_and_agrees(trained, exported, samples, tmp_path, calibrated):
    model = zoo.load(trained)
    model.use_graph(None)
    report = model.export(tmp_path / "small.onnx", int8=True, data=samples if calibrated else None)
    assert (report.precision, report.inputs) == (("int8", 15) if calibrated else ("int8 weights", 32))
    assert report.agreement == 1
    assert 0 < report.largest_gap < 0.1
    assert report.bytes < 0.6 * exported[1].bytes
    assert report.exported_metrics.get("accuracy") == (1 if calibrated else None)


def test_the_report_shows_a_graph_that_is_wrong(trained, tmp_path, monkeypatch, caplog):
    other, export_float = zoo.load(trained), graphs.export_float
    with torch.no_grad():
        other.network[-1].weight.neg_()
    monkeypatch.setattr(graphs, "export_float", lambda model: export_float(other))
    assert zoo.load(trained).export(tmp_path / "wrong.onnx").agreement == 0
    assert "on 32 of 32 inputs" in caplog.text


def test_an_opened_export_never_falls_back_on_random_weights(exported, samples, tmp_path):
    model = zoo.load(exported[0])
    model.save(tmp_path / "again.safetensors")
    for opened in (model, zoo.load(tmp_path / "again.safetensors")):
        assert opened.predict(samples[2].input).label == "7"
        with pytest.raises(zoo.ZooError, match="cannot train"):
            opened.train(samples)
        with pytest.raises(zoo.ZooError, match="is an exported graph"):
            _ = opened.network
    with pytest.raises(zoo.ZooError, match="is an exported graph"):
        zoo.load(exported[0], size=64).predict(samples[0].input)


def test_the_command_reports_and_replaces_nothing_unasked(trained, command, tmp_path):
    out = tmp_path / "digits.onnx"
    assert "100.0% of 32 inputs" in command("export", trained, "--out", out).stdout
    with pytest.raises(zoo.ZooError, match="--force"):
        command("export", trained, "--out", out)
    assert json.loads(command("export", trained, "--out", out, "--force", "--format", "json").stdout)["agreement"] == 1
    with pytest.raises(zoo.ZooError, match=r"ends in \.onnx"):
        command("export", trained, "--out", trained / "best.safetensors", "--force")
    with pytest.raises(zoo.ZooError, match="already holds files"):
        command("export", "ocr", "--out", trained, "--force")


@pytest.mark.parametrize(("name", "cause"), [("synth-lines", "cannot export"), ("crnn.classic", "no trained weights")])
def test_what_cannot_be_exported_says_so(tmp_path, name, cause):
    with pytest.raises(zoo.ZooError, match=cause):
        zoo.load(name).export(tmp_path / "model.onnx")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: b"", "not written by `zoo export`"),
        (lambda content: content[: len(content) // 2], "damaged"),
        (lambda content: b"plain text, not a graph", "damaged"),
        (lambda content: content.replace(b"plugzoo_format\x12\x012", b"plugzoo_format\x12\x013"), "upgrade plugzoo"),
        (lambda content: content.replace(b"plugzoo_format\x12\x012", b"plugzoo_format\x12\x011"), "checksum"),
        (lambda content: content.replace(b"sha256", b"sha257"), "checksum"),
    ],
)
def test_a_bad_file_says_why(exported, tmp_path, change, cause):
    (tmp_path / "bad.onnx").write_bytes(change(exported[0].read_bytes()))
    with pytest.raises(zoo.ZooError, match=cause):
        zoo.load(tmp_path / "bad.onnx")


def test_an_export_of_a_missing_plugin_names_it(exported, monkeypatch):
    monkeypatch.delitem(catalog().architectures, "shapes")
    with pytest.raises(zoo.ZooError, match="install plugzoo-shapes"):
        zoo.load(exported[0])


def test_any_changed_byte_is_noticed(exported, tmp_path):
    content = exported[0].read_bytes()
    for place in [*range(0, len(content), len(content) // 50), *range(len(content) - 700, len(content), 3)]:
        (tmp_path / "bad.onnx").write_bytes(content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :])
        with pytest.raises(zoo.ZooError):
            read_export(tmp_path / "bad.onnx")


def test_a_pipelines_settings_are_checked_but_not_its_line_ends(ocr_folder, tmp_path):
    manifest = shutil.copytree(ocr_folder, tmp_path / "copy") / "pipeline.json"
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    assert read_export(manifest.parent).config["min_sureness"] == 0.25
    manifest.write_bytes(manifest.read_bytes().replace(b"0.25", b"0.95"))
    with pytest.raises(zoo.ZooError, match="checksum"):
        zoo.load(manifest.parent)


def test_int8_needs_no_ascii_temporary_folder_and_names_no_path(trained, samples, tmp_path, monkeypatch):
    def as_on_windows(*arguments):
        raise onnx.checker.ValidationError("Unable to save inferred model to the target path")

    monkeypatch.setattr(onnx.shape_inference.C, "infer_shapes_path", as_on_windows)
    (tmp_path / "张三").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "张三"))
    assert zoo.load(trained).export(tmp_path / "a.onnx", int8=True, data=samples).precision == "int8"
    assert not any(str(folder).encode() in (tmp_path / "a.onnx").read_bytes() for folder in (tmp_path, trained, ROOT))


def test_a_pipeline_exports_to_a_folder_that_reads_without_torch(ocr_folder, tmp_path):
    names = sorted(path.name for path in ocr_folder.iterdir())
    assert names == ["detector.onnx", "layout.onnx", "pipeline.json", "recognizer.onnx"]
    opened = zoo.load(ocr_folder)
    assert opened.config.min_sureness == 0.25
    page = opened.task.examples(1)[0]
    (tmp_path / "page.png").write_bytes(encode_image(page.input))
    code = "import sys, zoo; print(len(zoo.load(sys.argv[1], device='cpu').predict(sys.argv[2]).lines), 'torch' in sys.modules)"  # noqa: E501
    output = subprocess.check_output([sys.executable, "-c", code, ocr_folder, tmp_path / "page.png"], text=True)
    assert output.split() == [str(len(page.target.regions)), "False"]


@pytest.mark.parametrize(("batch", "width"), [(1, 32), (7, 32), (1, 333), (7, 333), (1, 2000), (7, 2000)])
def test_the_recogniser_equals_pytorch_at_any_batch_and_width(ocr_folder, batch, width):
    from zoo.export.exporting import pytorch_twin
    from zoo_crnn.preprocess import normalise

    source = pytorch_twin(zoo.load("crnn"))
    lines = [normalise(sample.input, width) for sample in source.task.examples(batch)]
    feed = {"images": np.stack(lines)[:, None]}
    (classes, probabilities), expected = zoo.load(ocr_folder / "recognizer.onnx").run(feed), source.run(feed)
    np.testing.assert_array_equal(classes[..., 0], expected[0][..., 0])
    np.testing.assert_allclose(probabilities, expected[1], atol=1e-3)


def test_the_manuals_program_reads_a_line_with_onnx_runtime_alone(ocr_folder, tmp_path):
    from zoo.models.examples import drawn_line

    program = re.search(r"```python\n(import json.*?)```", (ROOT / "docs/deploying.md").read_text("utf-8"), re.S)[1]
    (tmp_path / "crnn.onnx").write_bytes((ocr_folder / "recognizer.onnx").read_bytes())
    (tmp_path / "line.png").write_bytes(encode_image(drawn_line("发票金额2048", 30)))
    output = subprocess.check_output([sys.executable, "-X", "utf8", "-c", program], cwd=tmp_path, encoding="utf-8")
    assert output.strip() == zoo.load(tmp_path / "crnn.onnx").predict(tmp_path / "line.png").text
    assert "2048" in output


@given(st.floats(0, 1), st.floats(0, 1), st.text(max_size=3), st.text(max_size=3))
def test_results_differ_by_their_texts_and_confidences(first, second, text, other):
    found = difference(Reading(text, first), Reading(other, second))
    assert found.gap == abs(first - second)
    assert (found.mismatch is None) == (text == other)
    assert difference(Classification("a", 1.0, {"a": first}), Classification("a", 1.0, {"a": second})).gap == found.gap


@given(st.floats(0, 10))
def test_boxes_agree_within_two_pixels(shift):
    first, second = (Detections([Box([[x, 0.0], [50.0, 0.0], [50.0, 9.0]], 1.0)]) for x in (0.0, shift))
    assert (difference(first, second).mismatch is None) == (shift <= 2)
    assert difference(first, Detections([])).mismatch


def test_quantising_leaves_the_programs_logging_alone(trained, samples, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(logging.root, "handlers", [])
    assert zoo.load(trained).export(tmp_path / "small.onnx", int8=True, data=samples[:8]).precision == "int8"
    assert (logging.root.handlers, logging.root.filters) == ([], [])
    assert "pre-processing" not in capsys.readouterr().err
