import json
import math
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from fastapi.testclient import TestClient
from PIL import Image, ImageDraw
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.data.opening import TEST
from zoo.drawing import FONT_FILE, font

GUIDE = Path(__file__).parents[3] / "docs" / "fine-tuning.md"
GENERAL = ["The quick brown fox", "jumps over a lazy dog", "发票号码和开票日期"]


def printed(*lines, margin=4):
    image = Image.new(
        "L", (round(max(map(font(24).getlength, lines))) + 2 * margin + 16, 40 * len(lines) + 2 * margin - 16), 255
    )
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text(
            (margin, margin + 12 + 40 * number), line.replace("⋈", " " * 6), 0, font(24), anchor="lm"
        )
        if "⋈" in line:  # No font here has it, and nor has the model's alphabet.
            x, y = margin + 4 + font(24).getlength(line.partition("⋈")[0]), margin + 4 + 40 * number
            ImageDraw.Draw(image).polygon([(x, y), (x + 24, y + 18), (x + 24, y), (x, y + 18)], 0)
    return image


def amounts(count, seed):
    return [f"Paid ⋈ {number}" for number in np.random.default_rng(seed).integers(10, 999, count)]


def test_upper_cased_pages_teach_a_new_character_and_nothing_is_forgotten(tmp_path):
    (data := tmp_path / "张三" / "发票 1").mkdir(parents=True)
    for number in range(6):
        lines = amounts(6, number)
        printed(*lines, margin=30).save(data / f"{number}.PNG")
        (data / f"{number}.gt.txt").write_text("\n".join(lines).upper(), "utf-8")
    run = tmp_path / "张三" / "模型 1"
    report = zoo.load("ocr", device="cpu").train(data, out=run, epochs=14, batch_size=4)
    shutil.rmtree(data)

    tuned = zoo.load(run, device="cpu")
    assert tuned.predict(printed("Paid ⋈ 407", margin=30)).text == "Paid ⋈ 407"
    general = zoo.load("synth-lines").samples(200, stream=TEST)
    before, after = (model.eval(general).metrics["cer"] for model in (zoo.load("crnn"), tuned.parts["recognizer"]))
    assert after <= before + 0.01
    assert {part.backend for part in tuned.parts.values()} == {"onnxruntime int8"}
    assert report.metrics["cer"] < report.before["cer"]
    assert json.loads((run / "report.json").read_bytes())["before"] == report.before
    with pytest.raises(zoo.ZooError, match="already holds files"):
        tuned.train([zoo.Sample(printed("a"), "a")] * 2, out=run)


def test_a_grown_alphabet_keeps_the_old_characters_weights():
    model = zoo.load("crnn", device="cpu")
    heads = [head.weight.detach().clone() for head in (model.network.plain_head, model.network.ideograph_head)]
    model.adapt([zoo.Sample(printed("ab"), "฿龘")], [])
    assert {"฿", "龘"} <= set(model.labels)
    assert model.network.plain_head.weight[: len(heads[0]) - 1].equal(heads[0][:-1])
    assert model.network.ideograph_head.weight[:-1].equal(heads[1])
    assert model.predict(printed(GENERAL[2])).text == GENERAL[2]


def test_bad_labels_are_reported_and_a_ruinous_run_leaves_the_model_as_it_was(tmp_path, caplog):
    printed("1234").save(tmp_path / "a.png")
    (tmp_path / "labels.txt").write_text("a.png\t\na.png\t" + "long" * 20 + "\na.png\twrong\n")
    model, line = zoo.load("crnn", device="cpu"), printed(GENERAL[0])
    before = model.predict(line)
    validation = [zoo.Sample(line, GENERAL[0])]
    report = model.train(tmp_path, val=validation, out=tmp_path / "run", epochs=2, learning_rate=0.05, warmup=0)
    assert "labels.txt, line 1: the label is empty" in caplog.text
    assert "labels.txt, line 2: the label is too long" in caplog.text
    assert all(math.isfinite(epoch["loss"]) and epoch["cer"] > 0 for epoch in report.history)
    assert (report.best_epoch, report.metrics) == (0, report.before)
    for kept in (model, zoo.load(tmp_path / "run", device="cpu")):
        assert (kept.predict(line), kept.backend) == (before, "onnxruntime int8")


def test_training_that_cannot_start_says_why():
    page = zoo.load("synth-pages").sample(0)
    with pytest.raises(zoo.ZooError, match="at least two pages"):
        zoo.load("ocr").train([page])
    with pytest.raises(zoo.ZooError, match="from scratch, train its detector"):
        zoo.load("ocr", pretrained=False).train([page, page])


def test_the_guide_from_scans_to_a_served_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("scans", "fonts"):
        Path(folder).mkdir()
    for number in (1, 2, 3):
        printed(*GENERAL, f"Page {number}", margin=30).save(f"scans/{number}.png")
    shutil.copy(FONT_FILE, "fonts")
    Path("words.txt").write_text("Copy paper\n复印纸\n", "utf-8")
    served = []
    monkeypatch.setattr("zoo.serving.listening.run", lambda app, _: served.append(app))
    monkeypatch.setattr("zoo_crnn.tuning.CALIBRATION_LINES", 20)

    answers = []
    for command in "".join(re.findall(r"```sh\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)).splitlines():
        command, _, redirect = command.replace("--count 5000", "--count 20").partition(" > ")
        words = shlex.split(command.replace("--port 8000", "--port 0"))
        while "=" in words[0]:
            monkeypatch.setenv(*words.pop(0).split("="))
        if words[0] == "curl":
            upload = {"file": Path(words[2].removeprefix("file=@")).read_bytes()}
            answers.append(TestClient(served[0]).post(words[3], files=upload).json())
            continue
        result = CliRunner().invoke(build_app(), words[1:] + ["--epochs", "1"] * (words[1] == "train"))
        assert result.exit_code == 0, (command, result.output, result.exception)
        if redirect:
            Path(redirect).write_text(result.stdout, "utf-8")

    assert answers[0]["results"][0]["text"].splitlines() == [*GENERAL, "Page 1"]
    assert Path("runs/mine/detector/report.json").exists()
    report = json.loads(Path("runs/mine/report.json").read_bytes())
    assert report["metrics"]["word_f1"] >= report["before"]["word_f1"]
    assert zoo.load("runs/fonts").predict("scans/2.png").text.splitlines() == [*GENERAL, "Page 2"]
