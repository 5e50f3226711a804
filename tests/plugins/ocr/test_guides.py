"""Runs the commands of the fine-tuning guide and of the Chinese quick start, as they are printed."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from markdown_it import MarkdownIt
from PIL import Image
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.drawing import FONT_FILE

DOCS = Path(__file__).parents[3] / "docs"
GENERAL = ["The quick brown fox", "jumps over a lazy dog", "发票号码和开票日期"]


@pytest.fixture
def follow(typeset, tmp_path, monkeypatch):
    """Puts three scans in a folder, and returns what each `sh` command of a page then prints."""
    monkeypatch.chdir(tmp_path)
    served = []
    monkeypatch.setattr("zoo.serving.listening.run", lambda app, _: served.append(app))
    monkeypatch.setattr("zoo_crnn.tuning.CALIBRATION_LINES", 20)

    def run(command, training):
        command, _, redirect = command.replace("--count 5000", "--count 20").partition(" > ")
        words = shlex.split(command.replace("--port 8000", "--port 0"), comments=True)
        while "=" in words[0]:
            monkeypatch.setenv(*words.pop(0).split("="))
        if words[0] == "curl":
            upload = {"file": Path(words[2].removeprefix("file=@")).read_bytes()}
            return TestClient(served[0]).post(words[3], files=upload).text
        assert words[0] == "zoo"
        result = CliRunner().invoke(build_app(), words[1:] + ["--epochs", "1", *training] * (words[1] == "train"))
        assert result.exit_code == 0, (command, result.output, result.exception)
        if redirect:
            Path(redirect).write_text(result.stdout, "utf-8")
        return result.stdout

    def follow(name, scans, *training):
        Path(scans).mkdir()
        for number in (1, 2, 3):
            page(typeset, number).save(f"{scans}/{number}.png")
        # tests/test_packaging.py installs the product.
        commands = [line for line in "".join(blocks(name, "sh")).splitlines() if not line.startswith("pip install")]
        return {line.partition("#")[0].strip(): run(line, training) for line in commands}

    return follow


def page(typeset, number):
    lines = [*GENERAL, f"Page {number}"]
    return typeset([(30, 26 + 40 * row, text) for row, text in enumerate(lines)], (330, 204), em=24)


def blocks(name, language):
    return [token.content for token in MarkdownIt().parse((DOCS / name).read_text("utf-8")) if token.info == language]


def test_from_scans_to_a_served_model(follow):
    Path("fonts").mkdir()
    shutil.copy(FONT_FILE, "fonts")
    Path("words.txt").write_text("Copy paper\n复印纸\n", "utf-8")
    [answer] = (text for command, text in follow("fine-tuning.md", "scans").items() if command.startswith("curl"))

    assert [line["text"] for line in json.loads(answer)["results"][0]["lines"]] == [*GENERAL, "Page 1"]
    assert Path("runs/mine/detector/report.json").exists()
    report = json.loads(Path("runs/mine/report.json").read_bytes())
    assert report["metrics"]["word_f1"] >= report["before"]["word_f1"]
    assert [line.text for line in zoo.load("runs/fonts").predict("scans/2.png").lines] == [*GENERAL, "Page 2"]


def test_the_chinese_quick_start(follow, typeset, capsys):
    for name in ("发票.jpg", "合同.pdf"):
        page(typeset, 47).save(name, quality=95)
    printed = follow("quickstart.zh.md", "扫描件", "--set", "tune_detector=false")  # The other guide tunes it.

    for model in ("ocr", "我的模型"):
        assert printed[f"zoo predict {model} 发票.jpg"].split() == " ".join([*GENERAL, "Page 47"]).split()
    assert printed["zoo predict ocr 发票.jpg --set allowlist=0123456789"].splitlines()[-1] == "47"
    assert json.loads(printed["zoo predict ocr 发票.jpg --format json --words"])["lines"][0]["words"]
    assert Path("结果.csv").read_text("utf-8-sig").count(GENERAL[2]) == 3
    assert Path("可搜索.pdf").read_bytes().startswith(b"%PDF")
    with Image.open("标注图.png") as annotated:
        assert annotated.width > 330

    [program] = blocks("quickstart.zh.md", "python")
    exec(program, {})
    assert GENERAL[2] in capsys.readouterr().out
