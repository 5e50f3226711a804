import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from huggingface_hub import constants
from hypothesis import given
from hypothesis import strategies as st

import zoo
from zoo.check import assert_contract
from zoo.geometry import resize
from zoo.models.examples import drawn_line
from zoo.registry.catalog import catalog
from zoo.registry.status import Status, status_of

OPENVINO = pytest.mark.skipif(not find_spec("openvino"), reason="needs the openvino extra")
RUNTIMES = ["onnxruntime", pytest.param("openvino", marks=OPENVINO)]
LINES = ["发票号码00012000", "Total due: 48.50 USD", "Thank you for your order"]


def stripes(text, paint):
    blank = (255, 255, 255)
    colours = [colour for character in text for colour in (paint[character], blank)] or [blank]
    return np.uint8(colours)[None].repeat(48, axis=0).repeat(24, axis=1)


def page_of(lines, height=200):
    page = np.full((height, 420), 255, np.uint8)
    for number, text in enumerate(lines):
        line = drawn_line(text, 24)
        page[20 + 56 * number :][: len(line), 20 : 20 + line.shape[1]] = line
    return page


@pytest.fixture(scope="module")
def toy_reader(toys):
    return zoo.load("ppocr.rec", folder=toys, runtime="onnxruntime", squeeze=1)  # Squeezing would blend the colours.


@pytest.fixture(scope="module")
def toy_detector(toys):
    return zoo.load("ppocr.det", folder=toys, runtime="onnxruntime", unclip=0)


@pytest.mark.parametrize("name", [entry.name for entry in zoo.list_models() if entry.name.startswith("ppocr")])
def test_entry_keeps_the_contract(toys, name):
    outcomes = assert_contract(name, folder=toys, runtime="onnxruntime")
    assert outcomes[1].detail == "predict, eval"


@given(text=st.text("~0O \u3000", max_size=30))
def test_every_class_decodes_to_its_own_character(toy_reader, paint, text):
    reading = toy_reader.predict(stripes(text, paint))
    assert reading.text.split() == text.split()
    assert len(reading.offsets) == len(reading.text)
    assert reading.offsets == sorted(reading.offsets)


def test_the_ideographic_space_keeps_its_place_in_the_alphabet(toy_reader, paint):
    assert toy_reader.predict(stripes("~\u30000 0", paint)).text == "~\u30000 0"


def test_an_allowlist_takes_the_likeliest_allowed_character(toys, paint):
    model = zoo.load("ppocr.rec", folder=toys, allowlist="0", squeeze=1)
    assert model.predict(stripes("~0OO0", paint)).text == "0000"
    broken = model.predict(stripes("0O~O0", paint))
    assert (broken.text, broken.confidence) == ("00\ufffd00", 0)
    with pytest.raises(zoo.ZooError, match="cannot read: x"):
        zoo.load("ppocr.rec", folder=toys, allowlist="0x").predict(stripes("0", paint))


@given(height=st.integers(40, 3000), width=st.integers(60, 300), first=st.integers(0, 15))
def test_bands_find_each_line_once_and_in_place(toy_detector, height, width, first):
    page = np.full((height, width), 255, np.uint8)
    tops = range(first, height - 20, 47)
    for top in tops:
        page[top : top + 20, 10:-10] = 0
    found = [np.array(box.polygon)[[0, 2], 1].tolist() for box in toy_detector.predict(page).boxes]
    assert sorted(found) == [[top, top + 20] for top in tops]


@pytest.mark.parametrize("shape", [(1, 1), (14, 60), (30, 2000), (900, 3)])
def test_a_blank_image_of_any_shape_has_no_lines(toys, shape):
    assert zoo.load("ppocr", folder=toys, runtime="onnxruntime").predict(np.full(shape, 255, np.uint8)).lines == []


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("inference.onnx", None, "holds no PP-OCRv6_small_rec_onnx/inference.onnx"),
        ("inference.onnx", b"version https://git-lfs", "damaged or is not ONNX"),
        ("inference.onnx", b"", "does not end in Softmax"),
        ("inference.yml", None, "Cannot read"),
        ("inference.yml", b"PostProcess: {name: DBPostProcess}", "is not for recognition"),
        ("inference.yml", b"PostProcess: {name: CTCLabelDecode, character_dict: [a]}", "has 4 characters .* lists 1"),
    ],
)
def test_a_faulty_folder_says_why(toys, paint, tmp_path, file, content, cause):
    folder = shutil.copytree(toys / "PP-OCRv6_small_rec_onnx", tmp_path / "copy")
    (folder / file).unlink()
    if content is not None:
        (folder / file).write_bytes(content)
    with pytest.raises(zoo.ZooError, match=cause):
        zoo.load("ppocr.rec", folder=folder).predict(stripes("0", paint))


def test_it_is_ready_once_both_parts_are_in_the_cache_or_a_folder(toys, tmp_path, monkeypatch):
    monkeypatch.delenv("ZOO_PPOCR_FOLDER", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    entries = catalog().entries
    assert status_of(entries["ppocr.det"]) == Status("download", entries["ppocr.det"].size)
    for part, state in (("det", "download"), ("rec", "ready")):
        name, revision = entries[f"ppocr.{part}"].config["repository"].rpartition("/")[2].split("@")
        shutil.copytree(toys / name, tmp_path / f"models--PaddlePaddle--{name}" / "snapshots" / revision)
        assert status_of(entries["ppocr"]).state == state
    assert status_of(entries["ppocr.tiny"]).state == "download"
    monkeypatch.setenv("ZOO_PPOCR_FOLDER", str(toys))
    assert status_of(entries["ppocr.tiny"]).state == "ready"


def test_the_hubs_pinned_revision_is_used_and_its_checksum_checked(toys, paint, tmp_path, monkeypatch):
    monkeypatch.delenv("ZOO_PPOCR_FOLDER", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    line, model = stripes("~0", paint), zoo.load("ppocr.rec")
    with pytest.raises(zoo.ZooError, match=r"Cannot get hf://PaddlePaddle/.* --set folder=DIR"):
        model.predict(line)

    revision = model.config.repository.partition("@")[2]
    cached = tmp_path / "models--PaddlePaddle--PP-OCRv6_small_rec_onnx" / "snapshots" / revision
    shutil.copytree(toys / "PP-OCRv6_small_rec_onnx", cached)
    with pytest.raises(zoo.ZooError, match="SHA-256"):
        model.predict(line)
    checksum = hashlib.sha256((cached / "inference.onnx").read_bytes()).hexdigest()
    assert zoo.load("ppocr.rec", sha256=checksum).predict(line).text == "~0"


@OPENVINO
def test_openvino_runs_without_its_telemetry_and_writes_nothing(toys, tmp_path):
    code = (
        "import sys, numpy, zoo\n"
        "zoo.load('ppocr', folder=sys.argv[1], runtime='openvino').predict(numpy.eye(64))\n"
        "print('openvino' in sys.modules, [name for name in sys.modules if name in ('openvino_telemetry', 'torch')])"
    )
    environment = os.environ | {"HOME": str(tmp_path), "LOCALAPPDATA": str(tmp_path), "CI": "true"}
    assert subprocess.check_output([sys.executable, "-c", code, toys], env=environment, text=True) == "True []\n"
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_the_real_weights_read_a_page_any_way_up(real, runtime):
    model, page = zoo.load("ppocr", folder=real, runtime=runtime), page_of(LINES)
    for turns in (0, 1, 2):
        assert [line.text for line in model.predict(np.rot90(page, turns)).lines] == list(LINES)


@pytest.mark.parametrize(("detector", "recognizer"), [("db", "ppocr.rec"), ("ppocr.det", "crnn")])
def test_its_parts_mix_with_ours(real, monkeypatch, detector, recognizer):
    monkeypatch.setenv("ZOO_PPOCR_FOLDER", str(real))
    mixed = zoo.load("ocr", detector=detector, recognizer=recognizer)
    assert [line.text for line in mixed.predict(page_of(LINES[1:])).lines] == list(LINES[1:])


def test_squeezing_drops_no_digit_from_a_run(real):
    numbers = ["24000000001100000071", "No. 1000000.00", "Account 5550000111", "900000000000012"]
    lines = [drawn_line(number, 24) for number in numbers]
    narrow = [resize(line, line.shape[1] * 5 // 6, line.shape[0]) for line in lines]
    readings = zoo.load("ppocr.rec", folder=real).predict(lines + narrow)
    assert [reading.text.replace(" ", "") for reading in readings] == [text.replace(" ", "") for text in numbers] * 2
