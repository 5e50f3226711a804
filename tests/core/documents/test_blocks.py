"""From a layout model's blocks to text, Markdown, tables, workbooks, JSON and hOCR. The blocks here are given."""

import io
import json
import pickle
from dataclasses import replace

import lxml.html
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from zoo import ZooError
from zoo.data.options import ReadOptions
from zoo.data.spools import Spool
from zoo.formats import render
from zoo.geometry import rectangle
from zoo.registry.catalog import catalog
from zoo.results import UNREAD, Block, Cell, Document, Font, Line, Page, polygon_of
from zoo.tasks.pages.blocks import laid_out
from zoo.tasks.pages.content import page_content, upright_matrix
from zoo.tasks.pages.layout import LayoutBlock, LayoutCell

TASK = catalog().task("ocr")
PROSE = "a line that is long enough to fill its column and"


def line(text, left=100, top=500, height=20, width=None):
    polygon = polygon_of(rectangle(left, top, left + (width or 10 * len(text)), top + height))
    return Line(
        text,
        float(text != UNREAD),
        polygon,
        origin="ocr" if text == UNREAD else "pdf",
        fonts=[Font(height, False, False)] * len(text.split()),
    )


def around(lines):
    lefts, tops, rights, bottoms = zip(*(each.bounds for each in lines), strict=True)
    return polygon_of(rectangle(min(lefts), min(tops), max(rights), max(bottoms)))


def block(*texts, kind="paragraph", left=100, top=500, height=20):
    """Its lines are justified."""
    widths = [500] * (len(texts) - 1) + [None]
    lines = [line(text, left, top + 24 * row, height, widths[row]) for row, text in enumerate(texts)]
    return Block(kind, around(lines), lines, level=int(kind == "heading"))


def table(rows, spans=None, lefts=(100, 400, 700, 1000, 1300), top=500):
    cells = [
        Cell(row, column, *(spans or {}).get((row, column), (1, 1)), own.polygon, [own])
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
        for own in [line(text, lefts[column], top + 30 * row)]
    ]
    lines = [cell.lines[0] for cell in cells]
    return Block("table", around(lines), lines, cells=cells)


def document(*contents, collect=list):
    pages = [Page(1650, 2340, [], number) for number in range(1, len(contents) + 1)]
    for page, blocks in zip(pages, contents, strict=True):
        page.set_blocks(list(blocks))
    return TASK.join("a.pdf", collect(pages))


def written(name, result):
    return render(name, TASK, [("a.pdf", result)])


def as_html(result):
    return lxml.html.fromstring(
        f"<div>{MarkdownIt('commonmark').enable(['table', 'strikethrough']).render(result.markdown)}</div>"
    )


def sheets(result):
    return openpyxl.load_workbook(io.BytesIO(written("xlsx", result))).worksheets


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["an exam-", "ple of it"], "an example of it"),
        (["a well-", "known one"], "a well-known one"),
        (["twenty-", "five user-", "friendly ones"], "twenty-five user-friendly ones"),
        (["all sixty-", "six of them"], "all sixty-six of them"),
        (["in March-", "April"], "in March-April"),
        (["pages 12-", "15"], "pages 12-15"),
        (["re-enter it, then re-", "enter again"], "re-enter it, then re-enter again"),
        (["a state-of-the-", "art one, the best"], "a state-of-the-art one, the best"),
        (["see example.org/long-", "name"], "see example.org/long-name"),
        (["Kranken-", "und Pflegekasse"], "Kranken- und Pflegekasse"),
        (["at https://example.", "org/a today"], "at https://example.org/a today"),
        (["a dash -", "then more"], "a dash - then more"),
        (["中文的句子在", "行尾断开"], "中文的句子在行尾断开"),
        (["使用 Python", "读取"], "使用 Python读取"),
        (["한국어 문장은", "띄어 쓴다"], "한국어 문장은 띄어 쓴다"),
    ],
)
def test_a_paragraph_is_one_line_of_text(lines, expected):
    result = document([block(*lines)])
    assert result.text == expected
    assert [each.text for each in result.lines] == lines


def test_an_item_and_its_price_share_a_line_and_short_lines_keep_their_ends():
    lines = [
        line("Green tea"),
        line("4.50", left=500),
        line("Ada King", top=524),
        line("12 Mill Road, Old Town, Kent ME1 2AB", top=548),
    ]
    assert (
        document([Block("paragraph", around(lines), lines)]).text
        == "Green tea\t4.50\nAda King\n12 Mill Road, Old Town, Kent ME1 2AB"
    )


def test_code_keeps_its_indentation_and_empty_lines():
    lines = [line("def f(x):"), line("if x:", 140, 524), line("return '```'", 180, 548), line("f(1)", top=596)]
    code = "def f(x):\n    if x:\n        return '```'\n\nf(1)"
    result = document([Block("code", around(lines), lines)])
    assert result.text == as_html(result).findtext(".//code").rstrip() == code


def test_a_paragraph_goes_on_past_a_footnote_and_a_running_head():
    first = [block(PROSE, f"{PROSE} to be contin-"), block("1 A note.", kind="footnote", top=2000)]
    second = [block("2 | Annual report", kind="header", top=100), block("ued here."), block("Another.", top=600)]
    result = document(first, second)
    assert result.markdown == f"{PROSE} {PROSE} to be continued here.\n\n1 A note.\n\nAnother.\n"
    assert "Annual report" in result.text


def test_a_paragraph_goes_on_in_the_next_column_but_not_after_its_end():
    assert document([block(PROSE, PROSE), block("ends.", left=800)]).markdown == f"{PROSE} {PROSE} ends.\n"
    assert document([block(PROSE, f"{PROSE}."), block("New.", left=800)]).markdown == f"{PROSE} {PROSE}.\n\nNew.\n"


def test_what_comes_back_in_the_margins_is_a_running_head_and_what_changes_is_not():
    pages = [
        [
            block("Acme Ltd", top=80),
            block(f"Invoice {17 + n}", top=200),
            block(PROSE + "."),
            block(f"Page {n} of 3", top=2250),
        ]
        for n in (1, 2, 3)
    ]
    first, *later = ([each.kind for each in page.blocks] for page in document(*pages).pages)
    assert first == ["paragraph", "paragraph", "paragraph", "footer"]
    assert later == [["header", "paragraph", "paragraph", "footer"]] * 2


def test_what_a_model_takes_for_a_running_head_is_kept_unless_something_bears_it_out():
    def page(number):
        return [block("25 August 2013", kind="header", top=80), block("Text."), block(number, kind="footer", top=2250)]

    assert document(page("Page 1 of 1")).markdown == "25 August 2013\n\nText.\n"
    assert document(page("- 14 -")).markdown == "Text.\n"


@pytest.mark.parametrize("figure", ["250", "$1", "25 €", "5%"])
def test_a_figure_at_the_foot_of_a_slip_is_no_page_number(figure):
    assert figure in document([block("Amount payable"), block(figure, kind="footer", top=2250)]).markdown


def test_code_that_a_model_cut_in_two_keeps_its_indentation():
    parts = [block("if x:", kind="code"), block("f(x)", kind="code", left=140, top=524)]
    assert as_html(document(parts)).findtext(".//code") == "if x:\n    f(x)\n"


def test_heading_levels_hold_across_pages():
    def heading(text, height, top=500):
        return block(text, kind="heading", height=height, top=top)

    result = document(
        [heading("Title", 60), heading("1 One", 40, 700)],
        [heading("1.1 Part", 30)],
        [heading("1.1.1 Detail", 30), heading("Notes", 40, 700)],
    )
    assert result.markdown == "# Title\n\n## 1 One\n\n### 1.1 Part\n\n#### 1.1.1 Detail\n\n## Notes\n"


def test_lists_nest_and_keep_their_numbers():
    items = [("1. One", 100), ("• Inner", 140), ("2. Two", 100), ("7. Seven", 100), ("(a) Lettered", 100)]
    result = document(
        [block(text, kind="list-item", left=left, top=500 + 30 * row) for row, (text, left) in enumerate(items)]
    )
    assert result.markdown == "1. One\n   - Inner\n2. Two\n- 7\\. Seven\n- (a) Lettered\n"


MARKUP = st.lists(
    st.sampled_from([*"\\`*_[]()<>|&#~$!-+=:.1 a", "<b>", "&amp;", "---", "1. ", "http://a.b"]), min_size=1, max_size=8
)


@given(MARKUP.map(lambda parts: " ".join("".join(parts).split())).filter(bool))
def test_the_documents_text_stays_text_in_markdown(text):
    blocks = [
        block(text),
        block(text, kind="heading"),
        table([[text, "b"], ["c", text]]),
        table([[text], ["c", "d"]], {(0, 0): (1, 2)}),
    ]
    html = as_html(document(blocks))
    assert [child.tag for child in html] == ["p", "h1", "table", "table"]
    assert [part.text for part in html.iter("p", "h1", "th", "td")] == [
        text,
        text,
        text,
        "b",
        "c",
        text,
        text,
        "c",
        "d",
    ]


HEAD = ["Date", "Item", "Debit", "Credit"]
RENT, PAY = ["01 May", "Rent", "2,500.00", ""], ["02 May", "Pay", "", "2,500.00"]


def test_a_table_is_rows_of_tabs_in_text_and_pipes_in_markdown():
    result = document([block("Statement"), table([HEAD, RENT, PAY])])
    assert result.text == "Statement\n\nDate\tItem\tDebit\tCredit\n01 May\tRent\t2,500.00\t\n02 May\tPay\t\t2,500.00"
    assert result.markdown.splitlines()[2:5] == [
        "| Date | Item | Debit | Credit |",
        "| --- | --- | --- | --- |",
        "| 01 May | Rent | 2,500.00 |  |",
    ]


def test_cells_that_span_are_html_and_merged():
    result = document(
        [table([["Year", "Sales"], ["", "EU", "US"], ["2024", "1", "2"]], {(0, 0): (2, 1), (0, 1): (1, 2)})]
    )
    assert (
        '<tr><th rowspan="2">Year</th><th colspan="2">Sales</th></tr>\n<tr><td>EU</td><td>US</td></tr>'
        in result.markdown
    )
    assert sorted(map(str, sheets(result)[0].merged_cells.ranges)) == ["A1:A2", "B1:C1"]


def test_a_table_that_runs_over_pages_is_one_and_loses_no_row():
    without_debits = table([["03 May", "Gift", "9.00"]] * 2, lefts=(100, 400, 1000))
    result = document(
        [table([HEAD, RENT]), block("1", kind="footer", top=2250)],
        [block("(continued)"), table([HEAD, RENT, PAY])],
        [without_debits],
    )
    [whole] = result.tables
    assert (whole.rows, whole.pages) == ([HEAD, RENT, RENT, PAY, *[["03 May", "Gift", "", "9.00"]] * 2], [1, 2, 3])
    assert len(as_html(result).findall("table")) == len(sheets(result)) == 1


@pytest.mark.parametrize(
    "later",
    [
        lambda: [block("Savings", kind="heading"), table([HEAD, PAY])],
        lambda: [table([["Name", "Town", "Height", "Weight"], ["Ada", "Rye", "1.70", "60.5"]])],
        lambda: [table([["a", "1"], ["b", "2"]])],
    ],
)
def test_another_table_on_the_next_page_stays_apart(later):
    assert len(document([table([HEAD, RENT, PAY])], later()).tables) == 2


@pytest.mark.parametrize(
    "column",
    [
        {
            "2,500.00": 2500,
            "-3.5": -3.5,
            "−7": -7,
            "(1,200)": -1200,
            "$4.50": 4.5,
            "12.5%": 0.125,
            "0.25": 0.25,
            "0": 0,
        },
        {"1.234,50": 1234.5, "1.234": 1234, "7,25 €": 7.25, "12 000": 12000},
        {"300.00-": -300, "12-": None, "-3.00-": None},
        {"20 527": 20527, "0.99 . . . . .": 0.99},
        {"1,234": 1234, "12,34,567.00": 1234567},
        dict.fromkeys(["007", "120", "4000123412341234"]),
        dict.fromkeys(["13800138000", "+4930123456", "1.2.3", "2024-05-01", "1e5", "(1)", "1234567890.1234567", "٣"]),
        dict.fromkeys(["=1+1", "+A1", "@SUM(A1)", "-", "#N/A", "TRUE"]),
    ],
)
def test_a_workbook_has_amounts_as_numbers_and_all_else_as_text(column):
    [sheet] = sheets(document([table([["Value"], *([text] for text in column)])]))
    expected = [(text, "s") if value is None else (value, "n") for text, value in column.items()]
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == expected


def test_a_column_of_codes_is_known_by_its_heading():
    [sheet] = sheets(document([table([["Account no.", "No. of units"], ["40012", "40012"]])]))
    assert [cell.value for cell in sheet[2]] == ["40012", 40012]


def test_dates_and_versions_with_a_point_are_no_amounts():
    [sheet] = sheets(document([table([["Value date", "Version", "Year to date"], ["12.10"] * 3])]))
    assert [cell.value for cell in sheet[2]] == ["12.10", "12.10", 12.1]


def test_a_workbook_without_tables_says_so(caplog):
    assert [sheet.title for sheet in sheets(document([block("Words")]))] == ["No tables"]
    assert "no table was found in a.pdf" in caplog.text


def test_that_warning_keeps_an_uploads_name_out_of_the_log(caplog):
    render("xlsx", TASK, [(b"%PDF", document([block("Words")]))])
    assert "no table was found" in caplog.text
    assert "a.pdf" not in caplog.text


def sample():
    head = block(UNREAD, kind="header", top=80)
    return document(
        [
            head,
            block("an exam-", "ple", kind="heading"),
            block("Before", UNREAD),
            table([HEAD, ["1", UNREAD, "2", "3"]]),
        ]
    )


@pytest.mark.parametrize("name", ["text", "markdown", "hocr", "csv"])
def test_unread_lines_show_in_every_format(name):
    assert written(name, sample()).decode().count(UNREAD) == 3


def test_unread_lines_show_in_a_workbook():
    cells, unread = sheets(sample())
    assert (cells["B2"].value, unread.title, unread.max_row) == (UNREAD, "Unread", 3)


def test_hocr_has_an_area_for_each_block_and_a_paragraph_for_each_cell():
    areas = lxml.html.fromstring(written("hocr", sample())).find_class("ocr_carea")
    assert [area.get("title").partition("; ")[2] for area in areas] == [
        "x_kind paragraph",
        "x_kind heading; x_level 1",
        "x_kind paragraph",
        "x_kind table",
    ]
    assert areas[3].find_class("ocr_par")[-1].get("title").endswith("x_cell 1 3 1 1")


def test_json_is_read_back_whole():
    result = sample()
    [again] = Document.from_json(written("json", result))
    assert again == result
    assert (again.markdown, again.rows()) == (result.markdown, result.rows())
    assert len(Document.from_json(written("json", result).replace(b"\n", b"\r\n") * 2)) == 2


@pytest.mark.parametrize("change", [{"lines": []}, {"unread": []}, {"width": None, "blocks": [{}]}, {"lines": 3}])
def test_json_that_does_not_hold_together_is_refused(change):
    with pytest.raises(ZooError, match="Line 1 is not a page"):
        Document.from_json(json.dumps(sample().rows()[0] | change))


@pytest.mark.parametrize("copy", [lambda same: same, lambda result: pickle.loads(pickle.dumps(result))])
def test_a_correction_reaches_every_format(copy):
    result = copy(sample())
    [page] = result.pages
    page.correct(10, "Rent")
    page.correct(4, "and after")
    page.correct(0, "")
    page.lines[0].text = "a sam-"
    assert result.text == "a sample\n\nBefore and after\n\nDate\tItem\tDebit\tCredit\n1\tRent\t2\t3"
    assert result.tables[0].rows[1] == ["1", "Rent", "2", "3"]
    assert (page.unread, result.warning()) == ([], "")
    assert all(b"Rent" in written(name, result) for name in ("markdown", "hocr", "json", "csv"))


def test_a_line_that_a_program_removes_is_gone_from_every_format():
    result = sample()
    result.pages[0].lines = [each for each in result.lines if each.text != "Debit"]
    assert not any(b"Debit" in written(name, result) for name in ("text", "markdown", "hocr", "json"))


def test_a_line_keeps_its_own_order_of_words():
    page = Page(600, 100, [line("אב 15 גד", 100, 40)])
    matrix = upright_matrix(page.lines, 600, 100)
    blocks = [LayoutBlock("paragraph", (100, 40, 180, 60), [[2, 0, 1]])]
    assert laid_out(page, page_content(page.lines, 600, 100, matrix), blocks, matrix).text == "אב 15 גד"


def test_a_line_that_runs_across_cells_is_cut():
    page = Page(600, 100, [replace(line("Rent due 2,500.00", 100, 40), fonts=())])
    matrix = upright_matrix(page.lines, 600, 100)
    cells = [LayoutCell(0, 0, 1, 1, [[0, 1]]), LayoutCell(0, 1, 1, 1, [[2]])]
    blocks = [LayoutBlock("table", (100, 40, 270, 60), [[0, 1], [2]], cells=cells)]
    cut = laid_out(page, page_content(page.lines, 600, 100, matrix), blocks, matrix)
    assert [each.text for each in cut.lines] == ["Rent due", "2,500.00"]
    assert [word.bounds for each in cut.lines for word in each.words] == [word.bounds for word in page.lines[0].words]


@pytest.mark.parametrize("name", ["text", "markdown", "json", "hocr", "csv"])
def test_a_spooled_document_is_written_as_one_in_memory(name):
    def pages():
        return [
            [block("Acme", top=80), block(f"{n}. Part", kind="heading"), table([HEAD, RENT], top=600)]
            for n in range(40)
        ]

    assert written(name, document(*pages(), collect=Spool)) == written(name, document(*pages()))


def test_tables_are_scored_by_their_cells_neighbours(tmp_path):
    cells = [[0, 0, 0, 1, "Head"], [1, 1, 0, 0, "a"], [1, 1, 1, 1, "B."]]
    (tmp_path / "a.tables.json").write_text(json.dumps([cells]))
    with pytest.raises(ZooError, match="no PDF or image named a"):
        TASK.read(tmp_path, ReadOptions("test"))
    (tmp_path / "a.pdf").touch()
    [label] = [each.target for each in TASK.read(tmp_path, ReadOptions("test"))]
    spanned, plain = (document([table([["head"], ["a", "b"]], spans)]) for spans in ({(0, 0): (1, 2)}, None))
    assert TASK.metrics([label], [spanned])["table_f1"] == 1
    assert TASK.metrics([label], [plain]) == pytest.approx(
        {"table_f1": 0.8, "table_precision": 1, "table_recall": 2 / 3}
    )
