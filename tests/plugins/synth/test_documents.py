import pytest

import zoo
from zoo_synth.documents.families import FAMILIES


@pytest.mark.parametrize("family", FAMILIES)
def test_each_word_of_a_page_has_one_block_and_no_cells_overlap(family):
    for sample in zoo.load("synth-docs", families=[family]).samples(2):
        words = [word for block in sample.target for line in block.lines for word in line]
        assert sorted(words) == list(range(len(sample.input.words))) != []
        for block in sample.target:
            places = [
                (cell.row + down, cell.column + across)
                for cell in block.cells
                for down in range(cell.row_span)
                for across in range(cell.column_span)
            ]
            assert len(places) == len(set(places)) and bool(places) == (block.kind == "table")


def test_an_invoices_labels_name_the_right_words():
    sample = zoo.load("synth-docs", families=["invoice"]).sample(0)

    def text(part):
        return "".join(sample.input.words[word].text for line in part.lines for word in line)

    (table,) = (block for block in sample.target if block.kind == "table")
    assert sample.target[0].kind == "heading" and "发票" in text(sample.target[0])
    assert [text(cell) for cell in table.cells if cell.row == 0][1:] == [
        "规格型号",
        "单位",
        "数量",
        "单价",
        "金额",
        "税率",
        "税额",
    ]


def test_text_is_set_as_it_is_and_never_run_as_typst():
    text = 'Total #panic("no") $x$ [a] \\ 100'
    assert "panic" in zoo.load("ocr").predict(zoo.load("synth-docs").predict(text).image).text


def test_a_character_that_no_font_has_is_refused():
    with pytest.raises(zoo.ZooError, match="cannot be set"):
        zoo.load("synth-docs").predict("\U00013000")
