import csv
import io
import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import zoo
from zoo import ZooError
from zoo.drawing import font
from zoo.formats import formats_for, render
from zoo.images import open_pages, read_image
from zoo.registry.catalog import catalog
from zoo.results import Document, Line, Page

LINES = ("Total due 1234.50", "合计金额 Paid")
BOX = [[10, 10], [200, 10], [200, 40], [10, 40]]
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")


def result_of(*texts, source="a.png"):
    return Document([Page(300, 100, [Line(text, 0.9, BOX) for text in texts], source=source)], source=source)


def rendered(name, document, source=None):
    return render(name, catalog().task("ocr"), [(document.source if source is None else source, document)])


def pdftotext(content, *options):
    return subprocess.run(["pdftotext", *options, "-", "-"], input=content, capture_output=True, check=True).stdout


def ink_span(line, word):
    start = 30 + font(28).getlength(line[: line.index(word)])
    return start, start + font(28).getlength(word)


@pytest.fixture
def scans(printed, tmp_path):
    (tmp_path / "scans" / "old").mkdir(parents=True)
    for number, name in enumerate(("1.png", "2, b.jpg", "10.png", "old/1.png"), 41):
        printed(f"Bill {number}", "合计金额").save(tmp_path / "scans" / name)
    return tmp_path / "scans"


def test_word_boxes_lie_on_their_ink(predict, printed):
    printed(*LINES).save("a.png")
    assert "words" not in json.loads(predict("a.png", "--format", "json").stdout)["lines"][0]
    lines = json.loads(predict("a.png", "--format", "json", "--words").stdout)["lines"]
    assert [word["text"] for line in lines for word in line["words"]] == [*LINES[0].split(), *"合计金额", "Paid"]
    for text, line in zip(LINES, lines, strict=True):
        for word in line["words"]:
            assert (word["polygon"][0][0], word["polygon"][1][0]) == pytest.approx(ink_span(text, word["text"]), abs=9)


@given(st.text("ab1.合计， ", min_size=1), st.randoms())
def test_words_rebuild_their_line_and_stay_in_order_inside_it(text, random):
    text = " ".join(text.split()) or "a"
    words = Line(text, 1, BOX, sorted(random.random() for _ in text)).words
    assert "".join(word.text + " " * word.spaced for word in words) == text
    edges = [x for word in words for x in (word.polygon[0][0], word.polygon[1][0])]
    assert edges == sorted(edges) and edges[0] >= 10 and edges[-1] <= 200


def test_an_allowlist_keeps_its_characters_in_mixed_lines(ocr, printed):
    page = printed("1001", "Fax 2468")
    assert [line.text for line in zoo.load("ocr", allowlist="0123456789").predict(page).lines] == ["1001", "2468"]
    assert zoo.load("ocr", allowlist="2468", recognizer=ocr.parts["recognizer"]).predict(page).text == "2468"
    with pytest.raises(ZooError, match="cannot read: ก"):
        zoo.load("ocr", allowlist="1ก").predict(page)


def test_excel_shows_chinese_and_runs_no_formula():
    texts = ['合计, "壹"', "=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "-12.50"]
    content = rendered("csv", result_of(*texts, source="=a.png"))
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [row["text"] for row in rows] == [texts[0], *(f"'{text}" for text in texts[1:-1]), "-12.50"]
    assert [rows[0][key] for key in ("source", "page", "left", "bottom")] == ["'=a.png", "1", "10", "40"]


@given(st.lists(st.sampled_from(["<script>", "</span>", "&amp;", '"', "'", "]]>", "合", "a b"]), min_size=1))
def test_text_stays_text_in_hocr(pieces):
    text = "".join(pieces)
    root = ElementTree.fromstring(rendered("hocr", result_of(text, source=f"{text}\x01.png")))
    assert {node.tag.partition("}")[2] for node in root.find("{*}body").iter()} == {"body", "div", "p", "span"}
    [line] = root.findall(".//*[@class='ocr_line']")
    assert "".join(line.itertext()) == text
    assert line.get("title").startswith("bbox 10 10 200 40;")


@needs_poppler
@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.pdf"])
def test_pdftotext_finds_each_word_on_its_ink(predict, printed, name):
    printed(*LINES).save(name, dpi=(144, 144))
    assert predict(name, "--out", "out.pdf").exit_code == 0
    content = Path("out.pdf").read_bytes()
    assert pdftotext(content).decode().split() == " ".join(LINES).split()
    for word in ElementTree.fromstring(pdftotext(content, "-bbox")).iterfind(".//{*}word"):
        left, top, right, bottom = (2 * float(word.get(key)) for key in ("xMin", "yMin", "xMax", "yMax"))
        row = int(word.text not in LINES[0])
        assert (left, right) == pytest.approx(ink_span(LINES[row], word.text), abs=9)
        assert (top + bottom) / 2 == pytest.approx(47 + 60 * row, abs=6)
    [before], [after] = (open_pages(path, colour=False) for path in (name, "out.pdf"))
    shown = np.asarray(Image.fromarray(after()).resize(before().shape[::-1]), int)
    assert np.abs(shown - before()).mean() < 2  # The text is invisible.


@pytest.mark.parametrize("orientation", range(10))
@pytest.mark.parametrize("kind", ["JPEG", "MPO"])
def test_a_photo_goes_into_a_pdf_upright_at_its_own_size_and_without_its_exif(kind, orientation):
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (160, 240, 3), np.uint8))
    exif, file = Image.Exif(), io.BytesIO()
    exif.update({274: orientation, 270: "taken at home"})
    more = {"save_all": True, "append_images": [picture]} if kind == "MPO" else {"progressive": bool(orientation % 2)}
    picture.save(file, kind, exif=exif, comment="taken at home", **more)
    content = render("pdf", catalog().task("ocr"), [(file.getvalue(), result_of("a"))])
    assert b"taken at home" not in content
    assert len(content) < len(file.getvalue()) / (2 if kind == "MPO" else 1) + 4000
    shown = pdfium.PdfDocument(content)[0].render(rev_byteorder=True).to_numpy()
    assert np.abs(shown.astype(int) - read_image(file.getvalue())).mean() < 1


@needs_poppler
def test_a_pdf_that_holds_text_is_read_once_and_not_given_it_twice(ocr, printed):
    page = printed(*LINES)
    document = ocr.predict(page)
    del document.pages[0].lines[1]
    half_searchable = rendered("pdf", document, page)
    again = ocr.predict(half_searchable)
    assert [line.text for line in again.lines] == list(LINES)
    assert pdftotext(rendered("pdf", again, half_searchable), "-raw").decode().split() == " ".join(LINES).split()


def test_text_lands_on_the_ink_of_a_turned_and_cropped_pdf_page(ocr, printed):
    file = io.BytesIO()
    printed(*LINES).rotate(90, expand=True).save(file, "PDF")
    document, file = pdfium.PdfDocument(file.getvalue()), io.BytesIO()
    document[0].set_rotation(90)
    document[0].set_cropbox(10, 15, 150, 400)
    document.save(file)
    document.close()
    result = pdfium.PdfDocument(rendered("pdf", ocr.predict(file.getvalue()), file.getvalue()))
    assert result[0].get_textpage().get_text_bounded(30, 25, 65, 95).strip() == "Total"
    result.close()


@needs_poppler
def test_characters_beyond_the_basic_plane_survive_in_a_pdf():
    assert pdftotext(rendered("pdf", result_of("𠮷野家 é"), Image.new("L", (300, 100)))).decode().split() == [
        "𠮷野家",
        "é",
    ]


def test_one_pdf_for_all_or_a_file_for_each_input(predict, scans, printed):
    printed("Bill 45").save(scans / "10.tif", save_all=True, append_images=[printed("Bill 46")])
    predict("scans", "--out", "all.pdf")
    assert len(open_pages("all.pdf", colour=False)) == 6
    predict("scans", "--format", "png", "--out", "pictures")
    names = {path.relative_to("pictures").as_posix() for path in Path("pictures").rglob("*.png")}
    assert names == {"1.png", "2, b.png", "10.png.png", "10.tif.png", "10.tif.page2.png", "old/1.png"}
    assert read_image("pictures/1.png").shape == (160, 840, 3)


def test_paddle_labels_open_in_ppocrlabel_and_read_back_as_data(predict, ocr, scans):
    predict("scans", "--format", "paddle", "--out", "scans")
    name, boxes = (scans / "Label.txt").read_text("utf-8").splitlines()[0].split("\t")
    assert name == "scans/1.png"
    assert [(box["transcription"], box["difficult"]) for box in json.loads(boxes)][1] == ("合计金额", False)
    evaluation = ocr.eval(scans)
    assert (len(evaluation.samples), evaluation.metrics["cer"]) == (4, 0)


def test_a_pdf_cannot_go_into_paddle_labels(predict, scans, printed, caplog):
    printed("Bill").save(scans / "0.pdf")
    result = predict("scans", "--format", "paddle")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 4)
    assert "0.pdf: PaddleOCR's labels name one image a page" in caplog.text


def test_formats_follow_the_task(predict, scans):
    assert [*formats_for(catalog().task("recognition"))] == ["text", "json", "csv", "paddle"]
    with pytest.raises(ZooError, match=r"ends in \.pdf for this model\. Name one with --format: text, json"):
        predict("scans", "--out", "a.pdf", model="crnn")
    with pytest.raises(ZooError, match="needs --out"):
        predict("scans", "--format", "pdf")


def test_a_folder_of_results_resumes_inside_its_inputs(predict, scans):
    predict("scans", "--format", "pdf", "--out", "scans/done")
    (scans / "done" / "10.pdf").unlink()
    (scans / "done" / "1.pdf").write_bytes(b"kept")
    assert predict("scans", "--format", "pdf", "--out", "scans/done", "--resume").exit_code == 0
    assert len(list((scans / "done").rglob("*.pdf"))) == 4
    assert (scans / "done" / "1.pdf").read_bytes() == b"kept"


@pytest.mark.parametrize("name", ["text", "json", "csv", "paddle", "hocr", "pdf"])
@pytest.mark.parametrize("content", [b"my notes", b"source,price\ntea,\t3\n"])
def test_other_files_are_never_overwritten(predict, scans, name, content):
    (out := Path({"hocr": "a.hocr", "pdf": "a.pdf"}.get(name, "notes"))).write_bytes(content)
    for resume in ([], ["--resume"]):
        with pytest.raises(ZooError, match=r"already exists|annot (be )?resume"):
            predict("scans", "--format", name, "--out", out, *resume)
    with pytest.raises(ZooError, match="already holds files"):
        predict("scans", "--format", "pdf", "--out", "scans")
    assert out.read_bytes() == content
