"""The real program, on scans that lie in every way. Poppler and PDFium say where the text went."""

import os
import re
import subprocess
import sys
from shutil import which

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from PIL import Image

import zoo
from zoo_ocrmypdf.angles import orientation, skew

LINES = ["Delivery Note", "Please check the goods and sign below", "请核对货物的名称和数量", "Order 2027 left today"]
DPI = 144
#: How each page's scan is turned anticlockwise, its /Rotate, and the corner of its box.
PAGES = [(0, 0, 0), (90, 0, 0), (180, 0, 0), (270, 0, 0), (90, 90, 0), (0, 270, 0), (0, 0, 200)]


@pytest.fixture(scope="module")
def page(typeset):
    return typeset([(60, 40 + 70 * row, text) for row, text in enumerate(LINES)], (760, 380)).convert("L")


def save_scan(path, page, ways):
    first, *others = [page.rotate(turn, expand=True) for turn, _, _ in ways]
    first.save(path, save_all=True, append_images=others, resolution=DPI, quality=95)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        for sheet, (_, rotate, corner) in zip(pdf.pages, ways, strict=True):
            sheet.Rotate, sheet.MediaBox = rotate, [float(edge) + corner for edge in sheet.mediabox]
            sheet.contents_add(b"1 0 0 1 %d %d cm\n" % (corner, corner), prepend=True)
            sheet.contents_add(b"q\n", prepend=True)
            sheet.contents_add(b"\nQ")
        pdf.save()
    return path


@pytest.fixture(scope="module")
def scan(page, tmp_path_factory):
    return save_scan(tmp_path_factory.mktemp("scan") / "扫描 1.pdf", page, PAGES)


@pytest.fixture(scope="module")
def ocrmypdf(tmp_path_factory):
    """Ghostscript is the only program that it can find, so there is no Tesseract."""
    assert which("gs"), "These tests need Ghostscript on PATH: apt-get install ghostscript"
    (programs := tmp_path_factory.mktemp("bin") / "gs").symlink_to(which("gs"))

    def run(*arguments, status=0):
        command = [sys.executable, "-m", "ocrmypdf", "--plugin", "zoo_ocrmypdf", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": str(programs.parent)})
        assert done.returncode == status, done.stderr
        return done.stderr

    return run


def texts(path):
    pages = subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8").split("\f")[:-1]
    return [sorted(filter(None, text.splitlines())) for text in pages]


def as_shown(sheet):
    """A page's ink, and the box of each of its characters, in the pixels of a viewer."""
    bitmap, text = sheet.render(DPI / 72, grayscale=True), sheet.get_textpage()
    convert, boxes = bitmap.get_posconv(sheet).to_bitmap, []
    for index in range(text.count_chars()):
        if (character := text.get_text_range(index, 1)).strip():
            left, bottom, right, top = text.get_charbox(index, loose=True)
            boxes.append((character, *np.sort([convert(left, top), convert(right, bottom)], axis=0).ravel()))
    return np.array(bitmap.to_pil()) < 128, boxes


def assert_on_the_ink(path, upright=False):
    for sheet in pdfium.PdfDocument(path):
        ink, boxes = as_shown(sheet)
        covered = np.zeros_like(ink)
        for _, left, top, right, bottom in boxes:
            covered[top - 3 : bottom + 3, left - 3 : right + 3] = True
        assert sorted(box[0] for box in boxes) == sorted("".join(LINES).replace(" ", ""))
        assert (ink & covered).sum() > 0.95 * ink.sum() and covered.sum() < 10 * ink.sum()
        if upright:
            [(_, left, top, _, _)] = [box for box in boxes if box[0] == "D"]
            assert abs(left - 60) < 20 and abs(top - 46) < 20


@pytest.fixture(scope="module")
def searchable(ocrmypdf, scan):
    """Through Ghostscript's PDF/A, which writes every page anew."""
    options = "--output-type", "pdfa", "--pdfa-backend", "ghostscript", "--sidecar", scan.with_name("text.txt")
    ocrmypdf(*options, scan, out := scan.with_name("out.pdf"))
    return out


def test_text_lies_on_the_ink_however_a_page_is_turned(searchable):
    assert texts(searchable) == [sorted(LINES)] * len(PAGES)
    assert_on_the_ink(searchable)


def test_the_file_is_pdf_a_and_names_its_engine(searchable):
    with pikepdf.open(searchable) as pdf:
        assert pdf.open_metadata().pdfa_status == "2B" and "plugzoo" in str(pdf.docinfo.Creator)


def test_the_sidecar_has_each_page_in_reading_order(searchable):
    pages = searchable.with_name("text.txt").read_text("utf-8").split("\f")
    assert ["".join(text.split()) for text in pages] == ["".join(LINES).replace(" ", "")] * len(PAGES)


def test_redoing_replaces_the_text_and_pages_are_turned_upright(ocrmypdf, searchable, tmp_path):
    options = "--redo-ocr --rotate-pages --output-type pdfa --pdfa-backend internal"
    ocrmypdf(*options.split(), searchable, tmp_path / "again.pdf")
    assert texts(tmp_path / "again.pdf") == [sorted(LINES)] * len(PAGES)
    assert_on_the_ink(tmp_path / "again.pdf", upright=True)


def test_from_python_a_page_is_turned_and_straightened(page, tmp_path):
    scan = save_scan(tmp_path / "in.pdf", page.rotate(3, Image.Resampling.BICUBIC, fillcolor=255), [(180, 0, 0)])
    call = (
        "import ocrmypdf, sys; ocrmypdf.ocr(sys.argv[1], sys.argv[2], plugins=['zoo_ocrmypdf'], language='deu+chi_sim',"
        " use_threads=True, jobs=2, skip_text=True, deskew=True, rotate_pages=True, rotate_pages_threshold=12.0,"
        " output_type='pdfa', pdfa_backend='internal', progress_bar=False, tesseract_timeout=60)"
    )
    subprocess.run([sys.executable, "-c", call, scan, tmp_path / "out.pdf"], check=True)
    assert_on_the_ink(tmp_path / "out.pdf", upright=True)


def test_ocrmypdfs_own_renderer_can_be_chosen(ocrmypdf, page, tmp_path):
    ocrmypdf("--pdf-renderer", "fpdf2", save_scan(tmp_path / "in.pdf", page, PAGES[:2]), tmp_path / "out.pdf")
    assert_on_the_ink(tmp_path / "out.pdf")


def test_a_model_of_another_task_is_one_message(ocrmypdf, scan, tmp_path):
    assert re.search("crnn\\s+does\\s+recognition", ocrmypdf("--zoo-model", "crnn", scan, tmp_path / "o.pdf", status=1))


@pytest.fixture(scope="module")
def model():
    return zoo.load("ocr")


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_vertical_writing_is_no_turned_page(model, typeset, tmp_path, turn):
    columns = ["请核对货物的名称和数量", "确认无误以后在下面签字", "如有问题请与我们联系"]
    places = [(200 - 60 * x, 30 + 28 * y, mark) for x, text in enumerate(columns) for y, mark in enumerate(text)]
    typeset(places, (320, 400)).rotate(turn, expand=True).save(file := tmp_path / "a.png")
    found = orientation(model, file)
    assert found.angle == -turn % 360 and found.confidence > 14


@pytest.mark.parametrize("degrees", [-4, 0, 1, 92])
def test_the_skew_is_found(model, page, tmp_path, degrees):
    page.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255).save(file := tmp_path / "a.png")
    assert skew(model, file) == pytest.approx(-((degrees + 45) % 90 - 45), abs=0.4)


def test_a_blank_page_is_left_as_it_lies(model, tmp_path):
    Image.new("L", (300, 400), 255).save(file := tmp_path / "a.png")
    assert (orientation(model, file), skew(model, file)) == ((0, 0), 0)
