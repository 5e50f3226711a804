import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import zoo
from zoo.runtime.devices import why_no_cuda

EXAMPLES = Path(__file__).parents[2] / "examples"
PAGE = EXAMPLES / "page.png"
WATCHED = """
import sys
def watch(event, arguments):
    assert not event.startswith(("socket.connect", "socket.getaddrinfo", "socket.send")), event
sys.addaudithook(watch)
from zoo.cli import main
try:
    main()
finally:
    assert not {"torch", "chardet", "rapidfuzz"} & sys.modules.keys()  # Each would slow the start.
"""


def test_the_sample_page_is_read(cli):
    assert cli("predict", "ocr", PAGE).stdout == (EXAMPLES / "page.gt.txt").read_text("utf-8")


@pytest.mark.parametrize("arguments", [["list"], ["predict", "ocr", PAGE, "--device", "cpu"]])
def test_no_torch_and_no_network(arguments):
    done = subprocess.run([sys.executable, "-c", WATCHED, *arguments], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_list_as_json(cli):
    rows = [json.loads(line) for line in cli("list", "--format", "json").stdout.splitlines()]
    expected = {"name": "crnn", "task": "recognition", "pretrained": True, "plugin": "crnn", "state": "ready"}
    assert any(row.items() > expected.items() for row in rows)
    assert [row["name"] for row in rows] == [entry.name for entry in zoo.list_models()]


def test_the_list_filters_by_task_and_folds_the_parts_from_the_hub(cli):
    def names(*options):
        return [row.split()[0] for row in cli("list", *options).stdout.splitlines()[1:]]

    assert {"db", "ppocr"} < set(names()) and "ppocr.det" not in names() and "ppocr.det" in names("--all")
    assert names("--task", "text-classification") == ["textcnn", "textcnn.zh"]
    assert "Did you mean 'recognition'?" in cli("list", "--task", "recogniton").stderr


def test_the_doctor_finds_nothing_wrong(cli):
    done = cli("doctor")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "No problems.")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["predict", "crnnn", PAGE], "Did you mean 'crnn'?"),
        (["predict", __file__, PAGE], "damaged or is not a weights file"),
        (["predict", "ocr", __file__], "test_cli.py is not an image"),
        (["predict", "ocr", "nowhere.png"], "nowhere.png"),
        (["predict", "crnn.classic", PAGE], "has no trained weights"),
        (["predict", "db", PAGE, "--set", "treshold=0.3"], "Did you mean 'threshold'?"),
        (["generate", "crnn", "--count", 1, "--out", "unused"], "cannot generate. It can: predict, eval"),
        (["eval", "crnn", "synth-pages"], "not for recognition"),
    ],
)
def test_an_expected_failure_is_one_message(cli, arguments, message):
    done = cli(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert message in done.stderr


@pytest.mark.skipif(not why_no_cuda(), reason="this machine has a GPU")
def test_a_missing_gpu_is_one_message(cli):
    done = cli("predict", "ocr", PAGE, "--device", "cuda")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "No usable GPU" in done.stderr


def test_one_bad_file_loses_no_other(cli, tmp_path):
    done = cli("predict", "ocr", PAGE, __file__, shutil.copy(PAGE, tmp_path), "--format", "json")
    pages = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, len(pages)) == (1, 2)
    assert list(pages[0]) == ["source", "page", "width", "height", "text", "lines", "unread", "blocks"]
    assert list(pages[0]["lines"][0]) == ["text", "confidence", "polygon", "origin"]


def test_generated_pages_are_scored_by_the_detector_and_the_pipeline(cli, tmp_path):
    cli(
        "generate",
        "synth-pages",
        "--count",
        2,
        "--out",
        tmp_path,
        "--set",
        "layout=prose",
        "--set",
        "wear=none",
        "--set",
        "text_size=22",
    )
    assert json.loads(cli("eval", "db", tmp_path, "--format", "json").stdout)["hmean"] > 0.8
    assert json.loads(cli("eval", "ocr", tmp_path, "--format", "json").stdout)["word_f1"] > 0.8
