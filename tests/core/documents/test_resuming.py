"""Outputs that are resumed, edited, or wanted by two runs at once."""

import errno
import json
import os
import shutil
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from zoo import ZooError
from zoo.files import append_lines
from zoo.formats import naming
from zoo.formats.journal import CLOSED
from zoo.results import Document, Line, Page

BOX = [[10, 10], [200, 10], [200, 40], [10, 40]]
ROW_FORMATS = ["text", "json", "csv", "paddle"]


def scan(name, content="Total 12.50\n合计, 7"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content, "utf-8")


@pytest.fixture
def asked(ocr, predict, monkeypatch):
    """The inputs that were read. Here an "image" holds its own text, with a form feed between pages."""
    sources = []

    def stream(inputs, on_error=None):
        for source in inputs:
            sources.append(source)
            texts = Path(source).read_text("utf-8").split("\f")
            pages = [Page(300, 100, [Line(line, 0.9, BOX) for line in text.split("\n")]) for text in texts]
            for number, page in enumerate(pages, 1):
                page.source, page.page = source, number
            yield Document(pages, source=source)

    monkeypatch.setattr(ocr, "stream", stream)
    monkeypatch.setattr("zoo.cli.commands.predict.open_model", lambda *_: ocr)
    monkeypatch.setattr("zoo.tasks.pages.writers.paddle.is_pdf", lambda _: False)
    return sources


@pytest.mark.parametrize("name", ROW_FORMATS)
def test_a_run_cut_anywhere_resumes_to_the_same_file(predict, asked, name):
    scan("in/1.png")
    scan("in/2, b.png", "one\ntwo" if name == "paddle" else "one\fpage two")
    arguments, out, journal = ("in", "--format", name, "--out", "out", "--resume"), Path("out"), Path(".out.journal")
    predict(*arguments)
    whole, records = out.read_bytes(), journal.read_bytes().removesuffix(CLOSED)
    line_ends = [place + 1 for place, byte in enumerate(whole) if byte == ord("\n")]
    for cut in [*range(0, len(whole), max(1, len(whole) // 15)), 2, *(end - 1 for end in line_ends), *line_ends]:
        out.write_bytes(whole[:cut])
        journal.write_bytes(records)
        asked.clear()
        predict(*arguments)
        assert out.read_bytes() == whole, cut
    assert not asked


@pytest.mark.parametrize("name", ROW_FORMATS)
@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("correction", ["8", "much longer"])
def test_corrections_survive_without_a_last_newline(predict, asked, name, killed, correction):
    scan("in/1.png")
    scan("in/2.png", "Total wrong")
    arguments, out, journal = ("in", "--format", name, "--out", "out", "--resume"), Path("out"), Path(".out.journal")
    predict(*arguments)
    journal.write_bytes(journal.read_bytes().removesuffix(CLOSED * killed))
    out.write_bytes(edited := out.read_bytes().replace(b"wrong", correction.encode()).rstrip())
    scan("in/3.png", "New")
    predict(*arguments)
    kept, added = out.read_bytes()[: len(edited) + 1], out.read_bytes()[len(edited) :]
    assert kept == edited + b"\n"
    assert b"New" in added and b"Total" not in added


@pytest.mark.parametrize("deleted", ["x\n", "\n合计, 7x\n", "合计, 7x\n"])
@pytest.mark.parametrize("inputs", [["1.png"], ["1.png", "2.png"]])
def test_what_a_user_deleted_from_a_text_stays_deleted(predict, asked, deleted, inputs):
    for source in inputs:
        scan(source, "Total\n合计, 7x")
    predict(*inputs, "--out", out := Path("out.txt"))
    out.write_bytes(edited := out.read_bytes().removesuffix(deleted.encode()))
    assert predict(*inputs, "--out", out, "--resume").exit_code == 0
    assert out.read_bytes() == edited


def test_a_text_saved_by_notepad_is_not_read_again(predict, asked):
    scan("in/1.png"), scan("in/2.png")
    predict("in", "--out", out := Path("out.txt"))
    out.write_bytes(edited := b"\xef\xbb\xbf" + out.read_bytes().replace(b"\n", b"\r\n"))
    predict("in", "--out", out, "--resume")
    assert out.read_bytes() == edited


@pytest.mark.parametrize("name", ROW_FORMATS)
@pytest.mark.parametrize("end", [b"\r", b""])
def test_lines_that_end_in_carriage_returns_are_resumed(predict, asked, name, end):
    scan("in/1.png"), scan("in/2.png")
    predict("in", "--format", name, "--out", out := Path("out"))
    out.write_bytes(saved := b"\r".join(out.read_bytes().splitlines()) + end)
    scan("in/3.png", "New")
    assert predict("in", "--format", name, "--out", out, "--resume").exit_code == 0
    added = out.read_bytes().removeprefix(saved)
    assert b"New" in added and b"Total" not in added


@pytest.mark.parametrize("name", ROW_FORMATS)
@pytest.mark.parametrize("encoding", ["gb18030", "utf-16"])
def test_nothing_is_added_to_a_file_saved_in_another_encoding(predict, asked, name, encoding):
    scan("in/1.png"), scan("in/2.png")
    predict("in", "--format", name, "--out", out := Path("out"))
    out.write_bytes(saved := out.read_text("utf-8-sig").encode(encoding))
    scan("in/3.png")
    with pytest.raises(ZooError, match=r"Save it as (CSV )?UTF-8"):
        predict("in", "--format", name, "--out", out, "--resume")
    assert out.read_bytes() == saved


def test_a_broken_line_that_is_not_ours_is_left_to_its_user(predict, asked):
    scan("1.png")
    predict("1.png", "--out", out := Path("out.jsonl"))
    out.write_bytes(edited := out.read_bytes().replace(b"Total", b"Sum")[:-9])
    with pytest.raises(ZooError, match="last line is broken"):
        predict("1.png", "--out", out, "--resume")
    assert out.read_bytes() == edited


@pytest.mark.parametrize("name", ROW_FORMATS)
def test_rows_of_an_input_that_has_moved_are_kept(predict, asked, name):
    scan("in/1.png"), scan("in/2.png")
    predict("in/1.png", "in/2.png", "--format", name, "--out", out := Path("out"))
    whole = out.read_bytes()
    Path("in/2.png").rename("2.png")
    for inputs in (["in"], ["in/1.png", "in/2.png"]):
        assert predict(*inputs, "--format", name, "--out", out, "--resume").exit_code == 0
        assert out.read_bytes() == whole


@pytest.mark.parametrize("out", ["all.txt", "all.csv", "all/"])
def test_an_input_is_known_by_its_place_and_content(predict, asked, tmp_path, monkeypatch, out, caplog):
    def results():
        files = [tmp_path / out] if "." in out else sorted((tmp_path / out).glob("*.txt"))
        return "".join(file.read_text("utf-8") for file in files)

    for month in ("jan", "feb"):
        scan(tmp_path / month / "scan.png", month.upper())
        monkeypatch.chdir(tmp_path / month)
        assert predict("scan.png", "--out", f"../{out}", "--resume").exit_code == 0
    assert (results().count("JAN"), results().count("FEB")) == (1, 1)
    before = results()
    monkeypatch.chdir(tmp_path)
    os.utime("jan/scan.png", (0, 0))
    assert predict("./jan/scan.png", tmp_path / "feb/scan.png", "--out", out, "--resume").exit_code == 0
    scan("feb/scan.png", "Scanned again")
    assert predict("feb", "--out", out, "--resume").exit_code == 1
    assert "has changed since it was read" in caplog.text
    assert results() == before


def test_a_moved_project_resumes_and_its_journal_names_no_input(predict, asked):
    scan("old/secret/1.png")
    predict("old/secret", "--out", "old/out.csv")
    shutil.copytree("old", "new", copy_function=shutil.copy)
    predict("new/secret", "--out", "new/out.csv", "--resume")
    assert len(asked) == 1
    assert "secret" not in Path("new/.out.csv.journal").read_text()


@pytest.mark.parametrize("out", ["out.jsonl", "out/"])
def test_two_models_results_are_not_mixed(predict, printed, out):
    printed("One").save("1.png")
    predict("1.png", "--out", out, model="crnn")
    with pytest.raises(ZooError, match="differs from this one in its model"):
        predict("1.png", "--out", out, "--resume")
    with pytest.raises(ZooError, match="differs from this one in its settings"):
        predict("1.png", "--out", out, "--resume", "--set", "allowlist=0", model="crnn")


def test_missing_pictures_are_drawn_without_repeating_their_rows(predict, printed):
    printed("One").save("1.png")
    predict("1.png", "--out", out := Path("out.csv"))
    rows = out.read_bytes()
    predict("1.png", "--out", out, "--resume", "--draw", "pictures")
    assert Path("pictures/1.png").exists() and out.read_bytes() == rows


def test_an_input_is_not_taken_for_its_own_result(predict, asked):
    scan("in/1.png")
    with pytest.raises(ZooError, match="nothing says what made it"):
        predict("in", "--format", "png", "--out", "in", "--resume")
    assert [path.name for path in Path("in").iterdir()] == ["1.png"]


def test_a_file_that_took_the_place_of_results_is_not_added_to(predict, asked):
    scan("1.png")
    predict("1.png", "--out", out := Path("out.jsonl"))
    out.write_text("my notes\n")
    with pytest.raises(ZooError, match="holds none of the results"):
        predict("1.png", "--out", out, "--resume")


@pytest.mark.parametrize("out", ["out.csv", "out.hocr", "out/"])
@pytest.mark.parametrize("second", [[], ["--resume"]])
def test_a_second_run_is_kept_from_an_output_in_use(predict, asked, ocr, monkeypatch, out, second):
    scan("1.png")
    stream = ocr.stream

    def interrupted(*arguments):
        with pytest.raises(ZooError, match=r"Another run is writing|cannot be resumed"):
            predict("1.png", "--out", out, *second)
        yield from stream(*arguments)

    monkeypatch.setattr(ocr, "stream", interrupted)
    assert predict("1.png", "--out", out).exit_code == 0
    assert asked == ["1.png"]
    assert not list(Path().rglob("*.lock"))


def test_every_input_gets_a_file_of_its_own(predict, asked):
    sources = ["a.png", "a.jpg", "a.png.jpg", "b.png", "b.txt/c.png", "长" * 83 + ".png"]
    for source in sources:
        scan(f"in/{source}", source)
    assert predict("in", "--out", "out/").exit_code == 0
    found = {file.read_text("utf-8").strip(): file.name for file in Path("out").rglob("*.txt") if file.is_file()}
    assert [found[source] for source in sources[:5]] == [
        "a.png.txt",
        "a.jpg.txt",
        "a.png.jpg.txt",
        "b (2).txt",
        "c.txt",
    ]
    assert len(found) == len(sources)


def test_names_differ_on_every_file_system():
    names = naming.result_names([*map(PurePosixPath, ["A.png", "a.png", "b.tif", "b.page2.png"])], ".png")
    assert naming.unique(names, [], lambda _: False) == ["A.png.png", "a.png (2).png", "b.png", "b.page2.png.png"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([r"C:\in\a.png", r"D:\in\a.png", r"\\nas\scans\a.png"], ["C/in/a.png", "D/in/a.png", "nas/scans/a.png"]),
        ([r"C:\in\a.png", r"c:\in\old\a.png"], ["a.png", "old/a.png"]),
    ],
)
def test_inputs_may_lie_on_several_windows_drives(files, expected):
    assert [*map(str, naming.mirrored([*map(PureWindowsPath, files)], []))] == expected


def test_drafts_outlast_ppocrlabel_and_its_corrections_outlast_resuming(predict, asked):
    scan("in/1.png"), scan("in/2.png")
    arguments, labels = ("in", "--format", "paddle", "--out", "in", "--resume"), Path("in/Label.txt")
    predict(*arguments)
    assert Path("in/Cache.cach").read_bytes() == labels.read_bytes()
    scan("in/3.png")
    box = json.dumps([{"transcription": "Checked", "points": BOX}])
    labels.write_text(checked := f"in/1.png\t{box}\nin/3.png\t{box}\n")  # What it leaves on closing.
    predict(*arguments)
    assert [row.split("\t")[0] for row in labels.read_text("utf-8").removeprefix(checked).splitlines()] == ["in/2.png"]


def test_a_full_disk_leaves_no_half_row(tmp_path):
    resource = pytest.importorskip("resource")
    (out := tmp_path / "out").write_bytes(b"whole\n")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(ZooError, match=os.strerror(errno.EFBIG)):
            append_lines(out, b"a row that does not fit\n")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert out.read_bytes() == b"whole\n"
