"""Slips that must not lose or mix up anything."""

import zipfile
from pathlib import Path

import pytest

import zoo
from zoo.data.archives import unpacked

TINY = {"device": "cpu", "pretrained": False, "channels": (4, 8, 8, 8, 16, 16), "hidden": 8}


def test_a_file_added_higher_up_is_read_on_resuming(predict, printed):
    Path("in/jan").mkdir(parents=True)
    printed("January").save("in/jan/1.png")
    predict("in", "--out", "out/")
    printed("Newcomer").save("in/1.png")
    predict("in", "--out", "out/", "--resume")
    assert [Path(name).read_text().strip() for name in ("out/jan/1.txt", "out/1.txt")] == ["January", "Newcomer"]


def test_a_failed_command_leaves_no_file_in_the_way(predict, printed):
    assert predict("mistyped.png", "--out", "result.csv").exit_code == 1
    printed("Found").save("page.png")
    with pytest.raises(zoo.ZooError, match=r"No format ends in \.docx"):
        predict("page.png", "--out", "result.docx")
    assert not list(Path().glob("result.*"))


def test_a_missing_image_is_not_replaced_by_its_namesake(tmp_path, printed):
    (tmp_path / "b").mkdir()
    printed("apple").save(tmp_path / "1.png")
    (tmp_path / "labels.txt").write_text("1.png\tapple\nb/1.png\tbanana\n")
    with pytest.raises(zoo.ZooError, match="line 2: there is no image"):
        zoo.load("crnn").eval(tmp_path)


def test_backslashes_in_a_zip_are_folders(tmp_path):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        archive.writestr("data\\labels.txt", "text")
    assert (unpacked(tmp_path / "data.zip") / "labels.txt").read_text() == "text"


def test_an_export_replaces_no_strangers_file(tmp_path):
    (tmp_path / "theirs.onnx").write_text("theirs")
    with pytest.raises(zoo.ZooError, match="not an export"):
        zoo.load("db").export(tmp_path / "theirs.onnx")


def test_piped_text_in_another_encoding_is_refused(cli):
    done = cli(
        "predict",
        "textcnn.zh",
        "-",
        input="很好".encode("gbk").decode(errors="surrogateescape"),
        errors="surrogateescape",
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "not UTF-8" in done.stderr


def test_a_run_does_not_resume_on_other_labels(tmp_path, typeset_line):
    first, second = ([zoo.Sample(typeset_line(text), text)] * 4 for text in "ab")
    zoo.load("crnn", **TINY).train(first, out=tmp_path, epochs=1, graph=False)
    with pytest.raises(zoo.ZooError, match="other labels"):
        zoo.load("crnn", **TINY).train(second, out=tmp_path, resume=True)


def test_a_pipeline_stopped_after_its_last_epoch_opens_and_resumes(tmp_path, printed, monkeypatch):
    lines = ["Paid 407", "Due 12 May"]
    for number in range(2):
        printed(*lines).save(tmp_path / f"{number}.png")
        (tmp_path / f"{number}.gt.txt").write_text("\n".join(lines))
    run = tmp_path / "run"

    def stop(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("zoo.training.run.Run.write_report", stop)
        zoo.load("ocr", device="cpu").train(tmp_path, out=run, epochs=1)
    assert [line.text for line in zoo.load(run).predict(tmp_path / "0.png").lines] == lines
    assert zoo.load("ocr", device="cpu").train(tmp_path, out=run, resume=True).metrics["word_f1"] == 1
