"""What an install without extras does. `make plain` runs this in one."""

import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from PIL import Image

import zoo
from zoo.runtime import devices

pytestmark = pytest.mark.skipif(bool(find_spec("torch")), reason="needs the plain install: make plain")

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests/core/saved/format-1"
PAGE, TEXT = ROOT / "examples/page.png", (ROOT / "examples/page.gt.txt").read_text("utf-8")
NEED_EXTRAS = ("ppocr", "synth-docs", "timm")
SHIPPED = [entry.name for entry in zoo.list_models() if entry.pretrained and not entry.name.startswith(NEED_EXTRAS)]


@pytest.fixture
def cli(tmp_path):
    """Runs `zoo` beside page.png and a labelled folder, `data`."""
    (tmp_path / "data").mkdir()
    shutil.copy(PAGE, tmp_path)
    for file in (PAGE, PAGE.with_suffix(".gt.txt")):
        shutil.copy(file, tmp_path / "data")
    return lambda line: subprocess.run(
        [sys.executable, "-m", "zoo", *line.split()], cwd=tmp_path, capture_output=True, encoding="utf-8"
    )


def predict(name, **settings):
    model = zoo.load(name, **settings)
    if "generate" in model.verbs:
        return model.predict(model.known_labels()[1] if "image-classification" in model.feeds else "AB12")
    return model.predict(model.task.examples(1)[0].input)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_model_predicts(name):
    assert predict(name).rows()


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("ocr", {"allowlist": "0123456789", "words": True, "min_sureness": 0.3, "detector.threshold": 0.4}),
        ("db", {"box_threshold": 0.4, "shrink_ratio": 0.6, "pixels": 500_000}),
        ("crnn", {"allowlist": "0123456789", "second_look": False, "vocabulary": None}),
        ("mnist-cnn", {"tta": 4, "framing": {"by": "moments"}}),
        ("svm", {"framing": {"stroke": 1}}),
        ("mnist-gan", {"spread": 0.5}),
    ],
)
def test_the_settings_of_prediction_need_no_torch(name, settings):
    assert predict(name, **settings).rows()


@pytest.mark.parametrize("file", ["best.safetensors", "export.onnx", "tuned-ocr.safetensors"])
def test_files_of_the_first_release_predict(file):
    assert predict(SAVED / file).rows()


def test_a_pdf_is_read_and_made_searchable(cli, tmp_path):
    Image.open(PAGE).save(tmp_path / "scan.pdf", resolution=200, quality=95)
    assert cli("predict ocr scan.pdf --out searchable.pdf").returncode == 0
    assert json.loads(cli("predict ocr searchable.pdf --format json").stdout)["text"].split() == TEXT.split()


def test_avif_needs_no_extra(tmp_path):
    Image.open(PAGE).save(tmp_path / "page.avif", quality=95)
    assert zoo.load("ocr").predict(tmp_path / "page.avif").text.split() == TEXT.split()


@pytest.mark.parametrize(
    "line",
    ["list", "info ocr", "doctor", "eval ocr data", "generate synth-lines --count 2 --out drawn", "new flowers"],
)
def test_the_other_verbs_that_need_no_extra(cli, line):
    done = cli(line)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("train ocr data --out run", "train"),
        ("train crnn synth-lines --out run", "train"),
        ("compare sigmoid svm --data synth-hanzi", "train"),
        ("export ocr --out run", "train"),
        ("check mnist-cnn", "train"),
        ("check ocr", "train"),
        ("predict crnn page.png --set hidden=64", "train"),
        ("predict ocr page.png --device mps", "train"),
        ("eval ocr data --report run", "reports"),
        ("generate synth-docs --count 1 --out run", "typeset"),
        ("serve", "serve"),
        ("demo", "demo"),
        ("predict ppocr page.png", "ppocr"),
        ("predict hf://org/repo page.png", "hub"),
        ("predict ocr page.png --ray --out run.jsonl", "ray"),
        ("predict ocr photo.heic", "heic"),
    ],
)
def test_a_verb_names_the_extra_that_it_lacks(cli, tmp_path, line, extra):
    (tmp_path / "photo.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    done = cli(line)
    [message] = done.stderr.splitlines()
    assert done.returncode == 1 and f'pip install "plugzoo[{extra}]"' in message
    assert not list(tmp_path.glob("run*"))


def test_a_model_is_saved_as_it_is_and_no_other_way(tmp_path):
    model = zoo.load("mnist-cnn")
    model.save(tmp_path / "copy.safetensors")
    assert predict(tmp_path / "copy.safetensors").label == predict("mnist-cnn").label
    for needs_torch in (lambda: model.save(tmp_path / "half.safetensors", half=True), lambda: model.network):
        with pytest.raises(zoo.ZooError, match=r"plugzoo\[train\]"):
            needs_torch()


def test_beside_a_card_auto_takes_the_cpu_and_the_reason_names_the_extra(monkeypatch):
    monkeypatch.setattr(devices.ctypes, "CDLL", lambda name: None)
    monkeypatch.setattr(devices, "_gpu_count", lambda: 1)
    monkeypatch.setattr(devices, "why_no_cuda", devices.why_no_cuda.__wrapped__)
    assert devices.resolve_device("auto") == "cpu"
    with pytest.raises(zoo.ZooError, match=r"plugzoo\[train\]"):
        devices.resolve_device("cuda")
