"""The hard cases of reading, with the shipped weights and default settings."""

from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import zoo
from zoo.drawing import font
from zoo.geometry import rectangle
from zoo.results import Box, Reading
from zoo_ocr.orientation import reread_columns
from zoo_ocr.page import PageState, ReadBox

LETTER = [
    "Dear customer, your order has been sent.",
    "It should arrive on 14 March 2027.",
    "请在收到货物后七日内确认并付款",
    "Total due: $1,284.50",
]
LEFT = [
    "Rivers carry silt down from the hills and",
    "leave it on the plain where the water is",
    "slow. Farmers have known this for ages,",
    "and they plant their crops near the bank",
    "as soon as the spring floods have gone.",
]
RIGHT = [
    "Deserts get little rain, but when it does",
    "fall the seeds that lay in the sand come",
    "to life within days. The flowers last for",
    "a week or two and then dry out, leaving",
    "new seeds to wait for the next shower.",
]


@pytest.fixture(scope="module")
def ocr():
    return zoo.load("ocr", device="cpu")


@pytest.fixture(scope="module")
def letter(typeset):
    return typeset([(50, 50 + 56 * row, text) for row, text in enumerate(LETTER)], (700, 340))


def read(ocr, page):
    return [line.text for line in ocr.predict(page).lines]


def turned(page, degrees):
    return page.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="white")


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, 10, -10, 30, -30, 100])
def test_a_turned_page_gives_the_same_text_and_polygons_on_its_ink(ocr, letter, degrees):
    page = turned(letter, degrees)
    lines = ocr.predict(page).lines
    assert [line.text for line in lines] == LETTER
    covered = np.zeros(page.size[::-1], np.uint8)
    for line in lines:
        cv2.fillConvexPoly(covered, np.round(line.polygon).astype(np.int32), 1)
    ink = np.asarray(page.convert("L")) < 128
    assert covered[ink].mean() > 0.99
    assert covered.sum() < 12 * ink.sum()


@pytest.mark.parametrize("zoom", [0.5, 2, 5])
def test_any_resolution_reads(ocr, letter, zoom):
    assert read(ocr, ImageOps.scale(letter, zoom, Image.Resampling.LANCZOS)) == LETTER


def test_light_text_on_a_dark_ground(ocr, letter):
    assert read(ocr, ImageOps.invert(letter)) == LETTER


def test_black_text_under_a_red_seal(ocr, letter):
    seal = Image.new("RGB", letter.size, "white")
    pen = ImageDraw.Draw(seal)
    pen.ellipse((200, 80, 390, 270), outline=(230, 60, 60), width=5)
    pen.regular_polygon((295, 175, 26), 5, fill=(230, 60, 60))
    assert read(ocr, np.minimum(letter, seal)) == LETTER


@pytest.mark.parametrize(
    "text", ["血糖 mmol/L 3.9 6.1", "04400000021000000307", "王喆和李玥的体温是36.5℃", "Café crème €4.50"]
)
def test_every_character_and_space_is_kept(ocr, typeset, text):
    assert read(ocr, typeset([(30, 30, text)], (500, 100))) == [text]


def test_a_title_over_two_skewed_columns(ocr, typeset):
    entries = [(330, 30, "Water and the Land That It Shapes")]
    entries += [
        (x, 100 + 32 * row, text) for x, column in ((40, LEFT), (520, RIGHT)) for row, text in enumerate(column)
    ]
    assert read(ocr, turned(typeset(entries, (1000, 320), em=22), 2)) == [entries[0][2], *LEFT, *RIGHT]


@pytest.mark.parametrize("em", [14, 18, 24, 26, 32])
def test_a_table_reads_row_by_row_with_its_smallest_cells(ocr, typeset, em):
    rows = [["Item", "Count", "Grade"], ["Apples", "1", "一"], ["Pears", "-", "二"], ["Plums", "25", "三"]]
    width, height = round(7.7 * em), round(2.15 * em)
    cells = [(40 + width * x, 40 + height * y, cell) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    page = typeset(
        [(x + 0.77 * em, y + 0.3 * em, cell) for x, y, cell in cells], (3 * width + 100, 4 * height + 96), em
    )
    for x, y, _ in cells:
        ImageDraw.Draw(page).rectangle((x, y, x + width, y + height), outline="black")
    assert read(ocr, page) == [cell for row in rows for cell in row]


def test_lines_found_as_one_box_are_parted(typeset, monkeypatch):
    ocr, texts = zoo.load("ocr"), ["Payment is due in May", "Goods remain our own", "Order 17", "Page 1", "Total 58"]
    page = typeset(zip([20] * 5, (20, 44, 100, 150, 200), texts, strict=True), (400, 260))
    boxes = [rectangle(14, 22, 320, 82), *(rectangle(14, y + 4, 160, y + 36) for y in (100, 150, 200))]
    monkeypatch.setattr(ocr, "_detect", lambda page: [Box(box.tolist(), 0.95) for box in boxes])
    assert read(ocr, page) == texts


@pytest.mark.parametrize("spanning", [False, True])
def test_a_line_is_cut_at_a_gutter_only_where_it_has_a_gap(typeset, monkeypatch, spanning):
    ocr, width = zoo.load("ocr"), font(26).getlength("Orders ship within 10 days")
    cells = {(x, row): f"Orders ship within {row}{x} days" for x in (0, 1) for row in range(1, 10)}
    if spanning:
        cells[0, 5] = "Returns need the complete documentation and a bill"
        del cells[1, 5]
    page = typeset([(20 + (width + 24) * x, 34 * row, text) for (x, row), text in cells.items()], (780, 380))
    boxes = [
        rectangle(14 + (width + 24) * x, 34 * row + 5, 26 + width + (width + 24) * (x or row == 5), 34 * row + 37)
        for x, row in cells
        if (x, row) != (1, 5)
    ]
    monkeypatch.setattr(ocr, "_detect", lambda page: [Box(box.tolist(), 0.95) for box in boxes])
    lines = read(ocr, page)
    assert sorted(lines) == sorted(cells.values())
    assert spanning or lines == list(cells.values())


def test_vertical_chinese_reads_down_and_from_the_right(ocr, typeset):
    columns = ["春眠不觉晓处处闻啼鸟", "夜来风雨声花落知多少", "白日依山尽黄河入海流"]
    entries = [(220 - 60 * x, 30 + 30 * y, mark) for x, column in enumerate(columns) for y, mark in enumerate(column)]
    assert read(ocr, typeset(entries, (340, 400), em=28)) == columns


@pytest.mark.parametrize("skipped", [0, 4, 9])
def test_a_character_that_a_column_skips_confidently_is_found(skipped):
    text = "白日依山尽黄河入海流"
    column = np.array([(30, 0), (30, 309), (0, 309), (0, 0)], np.float32)  # Ten cells of 30, and the margins.
    places = [place for place in range(10) if place != skipped]
    sideways = Reading("".join(text[place] for place in places), 0.99, [(19.5 + 30 * at) / 309 for at in places])

    def read_boxes(boxes):
        cells = [text[int((box[:, 1].mean() - 4.5) // 30)] for box in boxes]
        return [
            ReadBox(box, sideways if np.ptp(box[:, 1]) > 300 else Reading(cell, 0.98))
            for box, cell in zip(boxes, cells, strict=True)
        ]

    (line,) = reread_columns(PageState(None, None, read_boxes, lines=read_boxes([column])))
    assert (line.reading.text, len(line.reading.offsets)) == (text, 10)


def test_pages_without_text_have_no_lines(ocr):
    clouds = cv2.resize(
        np.random.default_rng(0).integers(0, 256, (9, 12, 3), np.uint8), (800, 600), interpolation=cv2.INTER_CUBIC
    )
    documents = ocr.predict([Image.new("L", (800, 1100), 255), clouds, np.zeros((1, 1))])
    assert [document.text for document in documents] == [""] * 3


def test_short_labels_turned_on_an_upright_page(ocr, typeset, typeset_line):
    page = typeset([(40, 30, "Amplifier, sheet 4"), (40, 250, "Drawn in May"), (400, 250, "8")], (600, 320), em=22)
    labels = ["K4", "R27", "C5", "TP3"]
    for place, label in enumerate(labels):
        page.paste(turned(typeset_line(label, 22), 90 + 180 * (place % 2)), (60 + 130 * place, 120))
    assert sorted(read(ocr, page)) == sorted(["Amplifier, sheet 4", "Drawn in May", "8", *labels])


def test_a_line_reads_the_same_alone_in_a_batch_and_from_many_threads(typeset_line):
    model = zoo.load("crnn", device="cpu")
    lines = [typeset_line(text) for text in LETTER + LEFT]
    alone = [model.predict(line) for line in lines]
    assert model.predict(lines) == alone
    with ThreadPoolExecutor(16) as threads:
        assert list(threads.map(model.predict, lines * 4)) == alone * 4
