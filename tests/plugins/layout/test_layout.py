"""The shipped model, on pages that are placed by hand and so are not drawn as its training data is."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import zoo
from zoo import PageContent, PageWord

PROSE = [
    "the",
    "harbour",
    "was",
    "quiet",
    "in",
    "the",
    "early",
    "morning",
    "and",
    "the",
    "boats",
    "lay",
    "still",
    "on",
    "the",
    "grey",
    "water",
    "while",
    "the",
    "men",
    "of",
    "the",
    "town",
    "mended",
    "their",
    "nets",
    "and",
    "talked",
    "of",
    "the",
    "weather",
    "that",
    "was",
    "coming",
    "in",
    "from",
    "the",
    "west",
]


@pytest.fixture(scope="module")
def model():
    return zoo.load("layout", device="cpu")


class Sheet:
    def __init__(self, typeset=True):
        self.words, self.rules, self.typeset, self.lines = [], [], typeset, 0

    def write(self, x, y, text, size=20, bold=False, right=False):
        x -= right * len(text) * size / 2
        for word in text.split():
            font = (size, bold) if self.typeset else ()
            self.words.append(PageWord((x, y, x + len(word) * size / 2, y + 1.15 * size), word, self.lines, *font))
            x += len(word) * size / 2 + 0.3 * size
        self.lines += 1

    def paragraph(self, x, y, width, count, name):
        words = iter(PROSE * 20)
        for row in range(count):
            text = name if row == 0 else next(words)
            while len(text) * 9.7 < (width - 50) / (1 + (row == count - 1)):
                text += " " + next(words)
            self.write(x, y + 26 * row, text + "." * (row == count - 1))

    def lay_out(self, model):
        return model.predict(PageContent(1240, 1750, self.words, np.array(self.rules).reshape(-1, 4))).blocks

    def text(self, part):
        return " ".join(self.words[word].text for line in part.lines for word in line)

    def cells(self, table):
        return {(cell.row, cell.column, cell.row_span, cell.column_span): self.text(cell) for cell in table.cells}


@pytest.mark.parametrize("typeset", [True, False])
def test_a_title_comes_before_its_columns_and_the_page_number_last(model, typeset):
    sheet = Sheet(typeset)
    sheet.write(610, 1660, "17")
    for x, names in ((640, ("Third", "Fourth")), (100, ("First", "Second"))):
        for y, name in zip((260, 600), names, strict=True):
            sheet.paragraph(x, y, 500, 12, name)
    sheet.write(330, 160, "A Morning in the Harbour Town", 40, bold=True)
    found = [(block.kind, sheet.text(block).split()[0]) for block in sheet.lay_out(model)]
    paragraphs = [("paragraph", name) for name in ("First", "Second", "Third", "Fourth")]
    assert found == [("heading", "A"), *paragraphs, ("footer", "17")]


@pytest.mark.parametrize("typeset", [True, False])
def test_a_debit_and_a_credit_keep_their_columns_with_no_rules(model, typeset):
    rows = [
        ("Date", "Description", "Debit", "Credit", "Balance"),
        ("03/01/2026", "Salary", "", "2,500.00", "3,100.00"),
        ("03/02/2026", "Rent for March", "2,500.00", "", "600.00"),
        ("03/05/2026", "Groceries", "84.10", "", "515.90"),
        ("03/09/2026", "Refund", "", "19.99", "535.89"),
    ]
    sheet = Sheet(typeset)
    for number, row in enumerate(rows):
        for column, (x, text) in enumerate(zip((100, 280, 760, 940, 1120), row, strict=True)):
            sheet.write(x, 300 + 36 * number, text, right=column > 1)
    (table,) = sheet.lay_out(model)
    assert sheet.cells(table) == {
        (y, x, 1, 1): text for y, row in enumerate(rows) for x, text in enumerate(row) if text
    }


def test_a_ruled_table_has_its_spans_and_wrapped_cells(model):
    sheet = Sheet()
    xs, ys = (100, 400, 600, 800), (300, 340, 380, 446, 486)
    sheet.rules += [(400 if y == 340 else 100, y, 800, y + 1) for y in ys]
    sheet.rules += [(x, 340 if x == 600 else 300, x + 1, 486) for x in xs]
    places = [(110, 328, "Region"), (545, 308, "Tonnes sold"), (480, 348, "2025"), (680, 348, "2026")]
    places += [
        (110, 388, "Northern coast and the"),
        (110, 414, "outer islands"),
        (540, 388, "1,204"),
        (740, 388, "1,310"),
    ]
    for place in [*places, (110, 454, "Inland"), (560, 454, "377"), (760, 454, "402")]:
        sheet.write(*place)
    (table,) = sheet.lay_out(model)
    head = {(0, 0, 2, 1): "Region", (0, 1, 1, 2): "Tonnes sold", (1, 1, 1, 1): "2025", (1, 2, 1, 1): "2026"}
    body = [("Northern coast and the outer islands", "1,204", "1,310"), ("Inland", "377", "402")]
    assert sheet.cells(table) == head | {
        (y, x, 1, 1): text for y, row in enumerate(body, 2) for x, text in enumerate(row)
    }


def test_a_line_that_runs_across_cells_is_split(model):
    sheet, rows = Sheet(typeset=False), [[f"{11 + 7 * y + 3 * x}.{x}{y}" for x in range(6)] for y in range(8)]
    for y, row in enumerate(rows):
        for x, text in enumerate(row):
            sheet.write(200 + 64 * x, 300 + 30 * y, text)
            sheet.words[-1].line = y
    (table,) = sheet.lay_out(model)
    assert sheet.cells(table) == {(y, x, 1, 1): text for y, row in enumerate(rows) for x, text in enumerate(row)}


def test_a_table_of_thousands_of_cells_is_one_grid(model):
    words = [
        PageWord((50 + 70 * x, 50 + 24 * y, 90 + 70 * x, 68 + 24 * y), f"{(x * 37 + y * 11) % 90 + 10}.5", 25 * y + x)
        for y in range(80)
        for x in range(25)
    ]
    (table,) = model.predict(PageContent(1850, 2050, words)).blocks
    assert [(cell.row, cell.column, cell.lines) for cell in table.cells] == [
        (*divmod(n, 25), [[n]]) for n in range(2000)
    ]


def test_a_picture_is_a_figure_even_on_a_page_with_no_words(model):
    (figure,) = model.predict(PageContent(800, 600, [], pictures=np.array([[100, 100, 500, 400]]))).blocks
    assert (figure.kind, figure.bounds, figure.lines) == ("figure", (100, 100, 500, 400), [])
    assert model.predict(PageContent(800, 600, [])).blocks == []


BOXES = st.tuples(st.integers(-50, 900), st.integers(-50, 900), st.integers(0, 300), st.integers(0, 60)).map(
    lambda box: (box[0], box[1], box[0] + box[2], box[1] + box[3])
)


@given(st.lists(st.tuples(BOXES, st.text(min_size=1, max_size=6), st.integers(0, 3)), max_size=30), st.lists(BOXES))
def test_every_word_is_in_exactly_one_block(model, words, graphics):
    graphics = np.array(graphics).reshape(-1, 4)
    blocks = model.predict(PageContent(800, 800, [PageWord(*word) for word in words], graphics, graphics[:3])).blocks
    assert sorted(word for block in blocks for line in block.lines for word in line) == list(range(len(words)))


def test_a_scan_gets_its_words_from_ocr(model, typeset):
    rows = [["Item", "Count", "Price"], ["Apples", "12", "3.50"], ["Pears", "40", "4.25"], ["Plums", "75", "6.00"]]
    page = typeset([(80 + 260 * x, 90 + 50 * y, text) for y, row in enumerate(rows) for x, text in enumerate(row)])
    assert [table.rows for table in model.predict(page).tables] == [rows]
