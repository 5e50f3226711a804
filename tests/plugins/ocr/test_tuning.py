import json
import math
import shutil

import numpy as np
import pytest
from PIL import Image, ImageDraw

import zoo
from zoo.data.opening import TEST
from zoo.drawing import font
from zoo.results import Evaluation
from zoo.training import PartTrainer, Report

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
    assert tuned.parts["recognizer"].config.vocabulary
    general = zoo.load("synth-lines").samples(200, stream=TEST)
    before, after = (model.eval(general).metrics["cer"] for model in (zoo.load("crnn"), tuned.parts["recognizer"]))
    assert after <= before + 0.01
    assert {tuned.parts[name].backend for name in ("detector", "recognizer")} == {"onnxruntime int8"}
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


def test_tuning_on_generated_english_moves_no_ideograph(tmp_path):
    start, english = zoo.load("crnn", device="cpu").network, zoo.load("synth-lines", language="en", length=8)
    zoo.load("crnn", device="cpu").train(
        english, val=english.samples(4), out=tmp_path, epochs=1, count=32, batch_size=4, weight_decay=0, graph=False
    )
    last = zoo.load(tmp_path / "last.safetensors", device="cpu").network
    old = start.ideograph_head.weight  # The generator's further characters come after these.
    assert last.ideograph_head.weight[: len(old)].equal(old)
    assert not last.plain_head.weight[0].equal(start.plain_head.weight[0])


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


def test_a_tuned_detector_is_int8_unless_float_reads_far_better(monkeypatch):
    ocr, pages = zoo.load("ocr", device="cpu"), zoo.load("synth-pages").samples(2)
    in_float = zoo.load("db", device="cpu")
    in_float.use_graph(None)
    report = Report({}, {}, [], 0, 0, 0, "", {}, None)
    parts = {"detector": in_float, "recognizer": ocr.parts["recognizer"]}
    monkeypatch.setattr(PartTrainer, "train", lambda _, name, *__: (parts[name], report))
    start = dict(ocr.parts)

    def score(_):
        detector = ocr.parts["detector"]
        word_f1 = 0.8 if detector is start["detector"] else float_f1 if detector is in_float else 0.9
        return Evaluation({"word_f1": word_f1}, [], [])

    monkeypatch.setattr(ocr, "eval", score)
    for float_f1, backend in ((0.92, "onnxruntime int8"), (0.99, "onnxruntime float32")):  # noqa: B007
        ocr.parts = dict(start)
        assert ocr.train(pages).metrics["word_f1"] > 0.8
        assert ocr.parts["detector"].backend == backend


def test_a_detector_that_leads_by_a_few_words_is_not_kept(monkeypatch):
    ocr, pages = zoo.load("ocr", device="cpu"), zoo.load("synth-pages").samples(2)
    start, report = dict(ocr.parts), Report({}, {}, [], 0, 0, 0, "", {}, None)
    parts = start | {"detector": zoo.load("db", device="cpu")}
    monkeypatch.setattr(PartTrainer, "train", lambda _, name, *__: (parts[name], report))
    scores = {start["detector"]: 0.996, parts["detector"]: 0.997}
    monkeypatch.setattr(ocr, "eval", lambda _: Evaluation({"word_f1": scores[ocr.parts["detector"]]}, [], []))
    ocr.train(pages)
    assert ocr.parts["detector"] is start["detector"]
