"""Writing that is found and not read. A stand-in reader answers, so that no test depends on an alphabet."""

import csv
import io
import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

import zoo
from zoo.formats import render
from zoo.geometry import rectangle
from zoo.results import Box, Reading
from zoo_ocr.orientation import turn_page
from zoo_ocr.page import PageState, ReadBox
from zoo_ocr.sorting import mark_unread

TEXTS = ["Delivery address", "Somewhere far away", "Order 4471"]


@pytest.fixture(scope="module")
def page(typeset):
    return np.asarray(typeset([(30, 30 + 60 * row, text) for row, text in enumerate(TEXTS)], (400, 230)))


@pytest.fixture
def reading_as(monkeypatch):
    """`ocr`, whose reader gives `answer` for the second line, and nothing for text that lies the wrong way."""

    def load(answer, **settings):
        ocr = zoo.load("ocr", device="cpu", **settings)
        real = ocr.parts["recognizer"].predict_batch

        def stand_in(crops):
            known = {TEXTS[0]: Reading(TEXTS[0], 1), TEXTS[1]: answer, TEXTS[2]: Reading(TEXTS[2], 1)}
            return [known.get(line.text, Reading("", 0)) for line in real(crops)]

        monkeypatch.setattr(ocr.parts["recognizer"], "predict_batch", stand_in)
        return ocr

    return load


@pytest.mark.parametrize("answer", [Reading("9hY4", 1e-3), Reading("", 0), Reading("�", 0.99), Reading("�, (�)", 0.99)])
def test_an_unread_line_keeps_its_place(reading_as, page, answer):
    document = reading_as(answer).predict(page)
    assert document.text.split() == f"{TEXTS[0]} � {TEXTS[2]}".split()
    assert [line.text for line in document.lines] == [TEXTS[0], TEXTS[2]]
    [polygon] = document.pages[0].unread
    assert np.mean(polygon, axis=0) == pytest.approx((155, 110), abs=10)
    assert document.warning() == "1 line could not be read"


def test_a_partly_read_line_keeps_its_text_and_is_counted(reading_as, page):
    document = reading_as(Reading("� � 12", 0.9)).predict(page)
    assert (document.lines[1].text, document.pages[0].unread) == ("� � 12", [])
    assert document.warning() == "1 line could be read only in part"


def test_an_allowlist_hides_no_unread_line(reading_as, page):
    assert reading_as(Reading("�", 0.99), allowlist="47").predict(page).text.split()[:2] == ["�", "447"]


def test_every_format_shows_it(reading_as, page):
    ocr = reading_as(Reading("�", 0.99))
    document = ocr.predict(page)

    def written(name):
        return render(name, ocr.task, [(page, document)])

    row = json.loads(written("json"))
    assert (row["unread"], row["text"], len(row["lines"])) == (document.pages[0].unread, document.text, 2)
    rows = csv.DictReader(io.StringIO(written("csv").decode()))
    assert [(row["text"], float(row["confidence"])) for row in rows] == [(TEXTS[0], 1), ("�", 0), (TEXTS[2], 1)]
    assert 'x_wconf 0">�<' in written("hocr").decode()
    labels = json.loads(written("paddle").partition(b"\t")[2])
    assert [label["transcription"] for label in labels] == [TEXTS[0], "###", TEXTS[2]]
    red, green, _ = np.asarray(Image.open(io.BytesIO(written("png"))), int)[90:130, 400:].T
    assert ((red > 150) & (green < 50)).any()


def test_the_command_counts_them_on_standard_error(cli, page, tmp_path):
    Image.fromarray(page).save(tmp_path / "a.png")
    Image.new("L", (200, 200), 255).save(tmp_path / "blank.png")
    run = cli("predict", "ocr", "a.png", "blank.png", "--set", "min_sureness=1", cwd=tmp_path)
    count = run.stdout.count("�")
    assert (run.returncode, count > 1) == (0, True)
    assert run.stderr == f"warning: a.png: {count} lines could not be read.\n"


@pytest.mark.parametrize("answer", [Reading("", 0), Reading("G", 0.6)])
def test_a_long_line_that_a_reader_skips_is_unread_whatever_the_detector_s_confidence(page, answer):
    state = PageState(page, None, None, min_confidence=0.6, lines=[ReadBox(rectangle(24, 94, 286, 128), answer, 0.7)])
    assert [line.reading.text for line in mark_unread(state)] == [""]


def test_a_scrawl_is_unread_and_specks_and_shading_are_nothing():
    page = Image.new("L", (600, 300), 255)
    pen, x = ImageDraw.Draw(page), np.arange(150)
    pen.line(list(zip(30 + x + 8 * np.cos(x / 3), 115 + 12 * np.sin(x / 3), strict=True)), 0, 2)
    pen.ellipse((302, 102, 306, 106), 0)
    page.paste(Image.fromarray(np.random.default_rng(0).integers(60, 200, (30, 150), np.uint8)), (20, 200))
    boxes = [rectangle(20, 98, 190, 132), rectangle(299, 99, 309, 109), rectangle(20, 200, 170, 230)]
    lines = [ReadBox(box, Reading("eeee", 1e-3), 0.8) for box in boxes]
    kept = mark_unread(PageState(np.asarray(page), None, None, min_confidence=0.6, lines=lines))
    assert [(line.reading.text, line.box.tolist()) for line in kept] == [("", boxes[0].tolist())]


def test_a_shape_in_a_photograph_is_not_a_letter(monkeypatch):
    ocr, photo = zoo.load("ocr", device="cpu"), np.random.default_rng(0).integers(0, 160, (200, 200), np.uint8)
    monkeypatch.setattr(ocr, "_detect", lambda _: [Box(rectangle(50, 50, 90, 80).tolist(), 0.7)])
    monkeypatch.setattr(ocr.parts["recognizer"], "predict_batch", lambda crops: [Reading("e", 0.6) for _ in crops])
    assert ocr.predict(photo).text == ""


def test_a_page_that_is_surely_in_no_known_script_is_tried_the_other_way_up():
    def read(boxes):
        return [ReadBox(box, Reading("Dear customer" if box[0, 0] else "� �", 0.99)) for box in boxes]

    lines = turn_page(PageState(None, None, read, lines=read([rectangle(0, y, 300, y + 30) for y in (0, 50)])))
    assert [line.reading.text for line in lines] == ["Dear customer"] * 2
