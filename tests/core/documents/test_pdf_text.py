"""A PDF's own text is taken where a viewer shows it and it says what it shows. All else is read from pixels."""

import io
import json
import zlib

import numpy as np
import openpyxl
import pikepdf
import pypdfium2 as pdfium
import pytest
from pikepdf import Dictionary, Name

import zoo
from zoo import ZooError
from zoo.formats import render
from zoo.geometry import rectangle
from zoo.results import UNREAD, Document, Line
from zoo.tasks.pages.drawings import without_drawings
from zoo.tasks.pages.opening import open_inputs, page_ranges


def text(words, x=30, y=200, font="F", size=20):
    return f"BT /{font} {size} Tf {x} {y} Td ({words}) Tj ET "


SHOWN = text("lsfit\\(\\) Il1 O0", y=260)
PICTURE = "q 420 0 0 160 0 0 cm /Scan Do Q "


def font(name, **entries):
    return Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name(f"/{name}"), **entries)


def mapped(pdf, target):
    """Helvetica, whose printable characters are said to be those that `target` gives."""
    pairs = "".join(f"<{code:02X}> <{target(code):04X}>\n" for code in range(33, 127))
    cmap = f"1 begincodespacerange <00> <FF> endcodespacerange 94 beginbfchar\n{pairs}endbfchar"
    return font("Helvetica", ToUnicode=pdf.make_stream(cmap.encode()))


def made(*contents, scan=None, form="", **entries):
    """Pages of 420×300 points. /Form draws `form`, and the layer /Off is switched off."""
    pdf = pikepdf.new()
    layer = pdf.make_indirect(Dictionary(Type=Name.OCG, Name="draft"))
    pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    fonts = Dictionary(F=font("Helvetica"), B=font("Helvetica-Bold"), M=font("Courier"))
    fonts.Private = mapped(pdf, lambda code: 0xE000 + code)
    fonts.Shifted = mapped(pdf, lambda code: 33 + (code - 30) % 94)
    fonts.Hebrew = mapped(pdf, lambda code: 0x5D0 + code - ord("a") if chr(code).islower() else code)
    resources = Dictionary(Font=fonts, Properties=Dictionary(Off=layer), ExtGState=Dictionary(Clear=Dictionary(ca=0)))
    drawn = pdf.make_stream(form.encode(), Subtype=Name.Form, BBox=[0, 0, 420, 300], Resources=Dictionary(Font=fonts))
    resources.XObject = Dictionary(Form=drawn)
    if scan:
        image = pdf.make_stream(zlib.compress(scan.convert("L").tobytes()), Subtype=Name.Image, Filter=Name.FlateDecode)
        image.Width, image.Height, image.BitsPerComponent, image.ColorSpace = *scan.size, 8, Name.DeviceGray
        resources.XObject.Scan = image
    for content in contents:
        page = pdf.add_blank_page(page_size=(420, 300))
        page.Resources, page.Contents = resources, pdf.make_stream(content.encode("latin-1"))
        for key, value in entries.items():
            page[f"/{key}"] = value
    pdf.save(file := io.BytesIO())
    return file.getvalue()


def loaded(pdf):
    return open_inputs(pdf, colour=False)[0]()


def own(pdf):
    return [line.text for line in loaded(pdf).lines]


def read(model, pdf):
    return sorted((line.text, line.origin) for line in model.predict(pdf).lines)


def found(pdf):
    """The words that a viewer's search finds."""
    document = pdfium.PdfDocument(pdf)
    words = [word for page in document for word in page.get_textpage().get_text_bounded(-999, -999, 999, 999).split()]
    document.close()
    return sorted(words)


def pixels(pdf):
    return zoo.images.open_pages(pdf, colour=True)[0]()


def searchable(model, pdf):
    return render("pdf", model.task, [(pdf, model.predict(pdf))])


def test_a_typeset_page_gives_its_exact_characters_and_no_pixels(ocr):
    pdf = made(SHOWN + "30 240 360 1 re f")
    assert loaded(pdf).patches == []
    [line] = ocr.predict(pdf).rows()[0]["lines"]
    assert (line["text"], line["origin"], line["confidence"]) == ("lsfit() Il1 O0", "pdf", 1)


def test_pdf_text_can_be_turned_off():
    assert read(zoo.load("ocr", device="cpu", pdf_text=False), made(text("Plain words"))) == [("Plain words", "ocr")]


@pytest.mark.parametrize(
    "entries", [{}, {"Rotate": 90}, {"Rotate": 180}, {"CropBox": [20, 100, 400, 290]}, {"UserUnit": 2}], ids=str
)
def test_word_boxes_cover_their_ink_on_the_page_as_it_is_shown(ocr, entries):
    pdf = made(text("Quickly    typed") + text("words", y=150, font="B", size=30), **entries)
    [page], ink = ocr.predict(pdf).pages, pixels(pdf).min(axis=2) < 128
    assert (page.height, page.width) == ink.shape
    words = [word for line in page.lines for word in line.words]
    assert [word.text for word in words] == ["Quickly", "typed", "words"]
    for left, top, right, bottom in (word.bounds for word in words):
        assert ink[top:bottom, left:right].mean() > 0.08
        ink[top:bottom, left:right] = False
    assert not ink.any()


def test_fonts_are_known():
    lines = loaded(made(text("a", font="B", size=18) + text("b", y=100, font="M", size=9))).lines
    assert [tuple(line.fonts[0]) for line in lines] == [(50, True, False), (25, False, True)]


HIDDEN = {
    "invisible": "q 3 Tr " + text("secret") + "Q ",
    "white": "q 1 g " + text("secret") + "Q ",
    "transparent": "q /Clear gs " + text("secret") + "Q ",
    "under a black box": text("secret") + "25 190 100 30 re f ",
    "under a white box": text("secret") + "q 1 g 25 190 100 30 re f Q ",
    "under a thick stroke": text("secret") + "q 30 w 25 205 m 125 205 l S Q ",
    "black on black": "25 190 100 30 re f " + text("secret"),
    "clipped": "q 0 0 20 20 re W n " + text("secret") + "Q ",
    "off the page": text("secret", x=500),
    "on a layer that is off": "/OC /Off BDC " + text("secret") + "EMC ",
    "too small to read": text("secret", size=0.3),
}


@pytest.mark.parametrize("case", HIDDEN)
@pytest.mark.parametrize("in_form", [False, True])
def test_text_that_nobody_sees_is_not_trusted(case, in_form):
    if in_form and case in ("transparent", "on a layer that is off"):
        pdf = made(SHOWN + HIDDEN[case].replace(text("secret"), "/Form Do "), form=text("secret"))
    else:
        pdf = made(SHOWN + "/Form Do", form=HIDDEN[case]) if in_form else made(SHOWN + HIDDEN[case])
    assert own(pdf) == ["lsfit() Il1 O0"]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("25 190 300 30 re f 1 g " + text("white, on black.", size=8), "white, on black."),
        ("0.85 g " + text("pale"), "pale"),
        ("1 Tr " + text("outlined"), "outlined"),
        (text("struck") + "25 206 100 1 re f", "struck"),
        (text("1,000") + "q 1 g 25 190 100 30 re f Q " + text("9,500"), "9,500"),
        (text("Card 12345678") + "78 190 200 30 re f", "Card"),
        (text("twice") + text("twice", x=30.4), "twice"),
        (text("again") + "q 1 g 25 190 100 30 re f Q " + text("again"), "again"),
    ],
)
def test_what_a_viewer_shows_is_taken_once(content, expected):
    assert own(made(content)) == [expected]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("[(kern) -20 (ed) -280 (words)] TJ", "kerned words"),
        ("(a plain line with ) Tj 5 Tc (SPACED WORDS) Tj", "a plain line with SPACED WORDS"),
        ("5 Tc (SPACED OUT) Tj", "SPACED OUT"),
        ("[(caf\\302) 445 (e)] TJ", "café"),
        ("(10) Tj /F 12 Tf 8 Ts (3) Tj", "10³"),
        ("/F 12 Tf 8 Ts (1) Tj /F 20 Tf 0 Ts (Note) Tj", "1 Note"),
        ("(\\256nal) Tj", "final"),
        ("[(size) -400 (t)] TJ ET 66.5 199.6 6.5 0.4 re f BT", "size_t"),
    ],
)
def test_characters_make_the_words_that_a_reader_sees(shown, expected):
    assert own(made(f"BT /F 20 Tf 30 200 Td {shown} ET")) == [expected]


@pytest.mark.parametrize(
    ("seen", "expected"), [("fed 20.24 cba", "אבג 20.24 דהו"), ("ONE cba 12 ed TWO", "ONE דה 12 אבג TWO")]
)
def test_right_to_left_text_is_in_the_order_in_which_it_is_read(seen, expected):
    assert own(made(text(seen, font="Hebrew"))) == [expected]


def typeset(source):
    return pytest.importorskip("typst").compile(source.encode(), ignore_system_fonts=True)


def test_a_fonts_own_superior_figures_do_not_join_a_number():
    pdf = typeset('It costs 100#footnote[Less tax.] or 10#super[−3], in 1984 or #text(number-type: "old-style")[1168]')
    assert own(pdf) == ["It costs 100¹ or 10⁻³, in 1984 or 1168", "1 Less tax."]


def test_right_to_left_text_keeps_its_brackets_and_its_order_through_layout(ocr):
    words = "שלום (עולם טוב) 12/03/2024 עבור 15 20 חדש"
    assert ocr.predict(typeset(f'#set text(lang: "he")\n{words}')).text == words


def test_a_ticked_box_is_told_from_an_empty_one(ocr):
    pdf = pikepdf.open(io.BytesIO(made(text("Agree", x=60) + text("Decline", x=60, y=100))))
    looks = {f"/{state}": pdf.make_stream(b"2 2 m 9 9 l S", BBox=[0, 0, 20, 20]) for state in ("Yes", "Off", "Chosen")}
    pdf.pages[0].Annots = [
        pdf.make_indirect(
            Dictionary(Subtype=Name.Widget, FT=Name.Btn, T=str(y), AS=state, AP={"/N": looks}, Rect=[30, y, 50, y + 20])
        )
        for state, y in ((Name.Chosen, 198), (Name.Off, 98))
    ]
    pdf.Root.AcroForm = Dictionary(Fields=pdf.pages[0].Annots)
    pdf.save(file := io.BytesIO())
    assert ocr.predict(file.getvalue()).text.split() == ["☑", "Agree", "Decline"]
    assert found(searchable(ocr, file.getvalue())) == ["Agree", "Decline"]


@pytest.mark.parametrize("width", [120, 360])
def test_a_comb_field_gives_its_value(ocr, width):
    pdf = pikepdf.open(io.BytesIO(made(text("No.", x=10))))
    field = pdf.make_indirect(Dictionary(FT=Name.Tx, T="account", Ff=1 << 24, MaxLen=8, V="00123456", DA="/F 12 Tf"))
    widget = Dictionary(Subtype=Name.Widget, Parent=field, Rect=[50, 196, 50 + width, 218])
    field.Kids = pdf.pages[0].Annots = [pdf.make_indirect(widget)]
    pdf.Root.AcroForm = Dictionary(Fields=[field], DR=pdf.pages[0].Resources)
    pdf.save(file := io.BytesIO())
    assert ocr.predict(file.getvalue()).text.split() == ["No.", "00123456"]


@pytest.mark.parametrize(("typed", "expected"), [("", ["Card", "held"]), ("gone", ["Card", "gone", "held"])])
def test_a_covered_word_in_a_visible_line_is_not_found_in_the_searchable_copy(ocr, typed, expected):
    pdf = made(text("Card 12345678 held") + "q 1 g 76 190 92 30 re f Q " + text(typed, x=90))
    copy = searchable(ocr, pdf)
    assert found(copy) == expected
    assert np.array_equal(pixels(copy), pixels(pdf))


def test_a_picture_that_fills_a_shape_as_a_pattern_is_read_and_plain_grey_is_not(ocr, printed):
    content = f"{SHOWN} /Pattern cs /Tile scn 0 0 420 160 re f"
    pdf = pikepdf.open(io.BytesIO(made(content, scan=printed("In a pattern"))))
    resources = pdf.pages[0].Resources
    tile = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "BBox": [0, 0, 420, 160], "XStep": 420, "YStep": 160}
    own_resources = Dictionary(XObject=resources.XObject)
    resources.Pattern = Dictionary(Tile=pdf.make_stream(PICTURE.encode(), Resources=own_resources, **tile))
    pdf.save(file := io.BytesIO())
    assert read(ocr, file.getvalue()) == [("In a pattern", "ocr"), ("lsfit() Il1 O0", "pdf")]
    assert loaded(made(f"{SHOWN} 0.749 g 0 0 420 160 re f")).patches == []


def test_a_charts_bars_are_no_writing_and_its_labels_are(printed):
    chart = np.array(printed("40", "0", size=(300, 160), mode="L"))
    chart[30:140:4, 150:180] = chart[30:140, 150:180:4] = chart[140:142, 100:] = 0
    boxes = {"40": (24, 24, 70, 64), "0": (24, 84, 52, 124), "8888": (147, 40, 183, 130), UNREAD: (147, 27, 183, 60)}
    lines = [Line(words, 0.5, rectangle(*box).tolist()) for words, box in boxes.items()]
    assert [line.text for line in without_drawings(lines, chart)] == ["40", "0"]


SALES = "#table(columns: 3, [Region], [North], [South], [Sales], [10], [20], [Costs], [30], [40], [Tax], [5], [6])"


@pytest.mark.parametrize("degrees", [90, -90])
@pytest.mark.parametrize("turned", ["table", "text"])
def test_a_table_that_runs_across_the_other_text_keeps_its_rows(ocr, turned, degrees):
    parts = {"table": SALES, "text": "#block(width: 300pt, lorem(90))"}
    parts[turned] = f"#rotate({degrees}deg, reflow: true)[{parts[turned]}]"
    [table] = ocr.predict(typeset("\n#v(3em)\n".join(parts.values()))).tables
    assert table.rows[:2] == [["Region", "North", "South"], ["Sales", "10", "20"]]


@pytest.mark.parametrize(
    ("lines", "width", "expected"),
    [
        (["DE8937040044", "0532013000"], 82, "DE89370400440532013000"),
        (["1,234,5", "67.00"], 82, "1,234,567.00"),
        (["1.234.", "567,00"], 82, "1.234.567,00"),
        (["13800138000", "62751234"], 120, "13800138000 62751234"),
        (["202401010001", "202401010002"], 82, "202401010001 202401010002"),
        (["1,250.00", "300.00"], 60, "1,250.00 300.00"),
    ],
)
def test_a_number_that_its_cell_cuts_is_whole_and_two_numbers_stay_two(ocr, lines, width, expected):
    rows = f'[Name], [Account], [Town], [Ann], "{chr(10).join(lines)}", [Leeds], [Bob], [12], [York]'
    document = ocr.predict(typeset(f"#table(columns: (60pt, {width}pt, 60pt), {rows})"))
    assert document.tables[0].rows[1] == ["Ann", expected, "Leeds"]
    [again] = Document.from_json(render("json", ocr.task, [("a.pdf", document)]))
    assert again.text == document.text


def test_a_picture_on_a_typeset_page_is_read_and_only_it_is_drawn(ocr, printed):
    pdf = made(SHOWN + "q 210 0 0 80 100 40 cm /Scan Do Q", scan=printed("In a picture"))
    [patch] = loaded(pdf).patches
    assert patch.pixels.size < pixels(pdf)[..., 0].size / 4
    assert read(ocr, pdf) == [("In a picture", "ocr"), ("lsfit() Il1 O0", "pdf")]
    left, top, right, bottom = next(line for line in ocr.predict(pdf).lines if line.origin == "ocr").bounds
    assert (pixels(pdf)[400:] < 128).sum() == (pixels(pdf)[top:bottom, left:right] < 128).sum()


def test_text_on_a_picture_is_read_once(ocr, printed):
    pdf = made(PICTURE + text("Typed on top", y=40), scan=printed("Scanned"))
    assert read(ocr, pdf) == [("Scanned", "ocr"), ("Typed on top", "pdf")]


def test_letters_that_a_fill_shows_through_are_read(ocr):
    pdf = made(f"{SHOWN} q 7 Tr {text('Masked title')} 0 0 1 rg 0 100 420 140 re f Q")
    assert read(ocr, pdf) == [("Masked title", "ocr"), ("lsfit() Il1 O0", "pdf")]
    assert found(searchable(ocr, pdf)) == ["Il1", "Masked", "O0", "lsfit()", "title"]


def test_outlined_letters_are_read(ocr):
    from fontTools.pens.qu2cuPen import Qu2CuPen
    from fontTools.pens.recordingPen import RecordingPen
    from fontTools.ttLib import TTFont

    face, drawing = TTFont(zoo.drawing.font(20).path), ""
    glyphs, scale = face.getGlyphSet(), 24 / face["head"].unitsPerEm
    for letter in "Drawn shapes":
        glyph, pen = glyphs[face.getBestCmap()[ord(letter)]], RecordingPen()
        glyph.draw(Qu2CuPen(pen, 1, all_cubic=True))
        for step, points in pen.value:
            operator = {"moveTo": "m", "lineTo": "l", "curveTo": "c", "closePath": "h"}[step]
            drawing += " ".join([*(f"{value:.1f}" for point in points for value in point), operator, ""])
        drawing += f"f 1 0 0 1 {glyph.width} 0 cm "
    pdf = made(f"{SHOWN} {scale} 0 0 {scale} 30 100 cm {drawing}")
    assert read(ocr, pdf) == [("Drawn shapes", "ocr"), ("lsfit() Il1 O0", "pdf")]


@pytest.mark.parametrize("name", ["Private", "Shifted"])
def test_text_that_does_not_say_what_it_shows_is_read_and_replaced(ocr, name):
    sentence = "The second statement shows a gain in sales"
    pdf = made(SHOWN + text(sentence, font=name, size=16))
    assert read(ocr, pdf) == [(sentence, "ocr"), ("lsfit() Il1 O0", "pdf")]
    copy = searchable(ocr, pdf)
    assert found(copy) == sorted([*sentence.split(), "lsfit()", "Il1", "O0"])
    assert np.array_equal(pixels(copy), pixels(pdf))
    assert read(ocr, copy) == read(ocr, pdf)


def test_text_that_only_looks_odd_is_kept(ocr):
    codes = "XKCD-7Q ZZT_9 #$% qwrtp mnbvc lkjhg"
    assert read(ocr, made(text(codes, size=16))) == [(codes, "pdf")]


def test_a_lone_unknown_sign_is_reported(ocr):
    document = ocr.predict(made("BT /F 20 Tf 30 200 Td (x ) Tj /Private 20 Tf (@) Tj /F 20 Tf ( y) Tj ET"))
    assert (document.text, document.warning()) == (f"x {UNREAD} y", "1 line could be read only in part")


OLD = text("0ld vvords", y=110)
LAYERS = {
    "invisible": PICTURE + "3 Tr " + OLD,
    "under the scan": OLD + PICTURE,
    "transparent": PICTURE + "/Clear gs " + OLD,
    "in a form": PICTURE + "/Form Do",
}


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize("stamp", ["", text("Stamp 17", y=260)])
def test_an_old_ocr_layer_is_ignored_and_replaced(ocr, printed, layer, stamp):
    pdf = made(stamp + LAYERS[layer], scan=printed("New words"), form="3 Tr " + OLD)
    assert read(ocr, pdf) == [("New words", "ocr"), *[("Stamp 17", "pdf")] * bool(stamp)]
    copy = searchable(ocr, pdf)
    assert found(copy) == found(searchable(ocr, copy)) == sorted(["New", "words", *["Stamp", "17"] * bool(stamp)])
    assert np.array_equal(pixels(copy), pixels(pdf))


def test_removing_hidden_text_does_not_move_what_follows_it(ocr):
    pdf = made("BT /F 20 Tf 24 TL 30 200 Td 3 Tr (gone ) Tj 0 Tr (stays) Tj 3 Tr (too) ' 0 Tr (below) ' ET")
    copy = searchable(ocr, pdf)
    assert found(copy) == ["below", "stays"]
    assert np.array_equal(pixels(copy), pixels(pdf))


@pytest.mark.parametrize("pdf_text", [True, False])
def test_a_searchable_copy_does_not_double_sound_text(pdf_text):
    model = zoo.load("ocr", device="cpu", pdf_text=pdf_text)
    assert found(searchable(model, made(text("Once only")))) == ["Once", "only"]


@pytest.mark.parametrize("entries", [{}, {"Rotate": 90}])
def test_a_correction_of_a_pdfs_own_text_is_what_its_searchable_copy_finds(ocr, entries):
    row = "BT /F 20 Tf 30 150 Td [(Rent) -6000 (2,500.00)] TJ ET "  # One object, and two lines.
    pdf = made(text("Stays as it is", y=260) + text("Draft copy", y=236) + row + text("Last", y=126), **entries)
    document = ocr.predict(pdf)
    [page] = document.pages
    for old, new in (("2,500.00", "2,600.00 due"), ("Draft copy", ""), ("Last", "Last")):
        page.correct([line.text for line in page.all_lines].index(old), new)
    copy = render("pdf", ocr.task, [(pdf, document)])
    assert found(copy) == sorted(["Stays", "as", "it", "is", "Rent", "2,600.00", "due", "Last"])
    assert np.array_equal(pixels(copy), pixels(pdf))


def test_a_watermark_stands_apart_from_the_text_that_it_crosses(ocr):
    body = [
        "These three lines of a paragraph lie under a",
        "watermark that runs across them all, and they",
        "stay together.",
    ]
    mark = "0.8 g BT /F 50 Tf 0.8 0.6 -0.6 0.8 80 100 Tm (DRAFT) Tj ET"
    pdf = made("".join(text(line, y=200 - 14 * row, size=12) for row, line in enumerate(body)) + mark)
    assert ocr.predict(pdf).markdown == f"{' '.join(body)}\n\nDRAFT\n"


def test_a_statement_is_one_table_in_markdown_and_in_a_workbook(predict, tmp_path):
    head = ["Date", "Description", "Debit", "Credit"]
    rows = [[f"{day:02}/03/2026", f"Payment {day}", *[f"{day},500.00", ""][:: (-1) ** day]] for day in range(1, 17)]

    def sheet(rows):
        cells = ((cell, row, column) for row, cells in enumerate([head, *rows]) for column, cell in enumerate(cells))
        drawn = (text(cell, 30 + 95 * column, 250 - 22 * row, "F" if row else "B", 10) for cell, row, column in cells)
        grid = (f"{25 + 95 * column} {243 - 22 * row} 95 22 re S " for row in range(9) for column in range(4))
        return "".join([*drawn, *grid])

    (tmp_path / "a.pdf").write_bytes(made(sheet(rows[:8]), sheet(rows[8:])))
    assert predict("a.pdf", "--out", "a.md").exit_code == predict("a.pdf", "--out", "a.xlsx").exit_code == 0
    table = [head, ["---"] * 4, *rows]
    assert (tmp_path / "a.md").read_text("utf-8") == "".join(f"| {' | '.join(row)} |\n" for row in table)
    [cells] = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets
    assert list(cells.values)[1:3] == [("01/03/2026", "Payment 1", None, 1500), ("02/03/2026", "Payment 2", 2500, None)]


def test_rules_are_lines_and_the_visible_edges_of_shading():
    shading = "0.8 g 36 36 72 18 re f 36 54 72 18 re f "
    rules = loaded(made(SHOWN + "36 228 m 360 228 l S 1 g 200 36 72 72 re f " + shading)).rules * 72 / 200
    middles = sorted((round((left + right) / 2), round((top + bottom) / 2)) for left, top, right, bottom in rules)
    assert middles == [(36, 246), (72, 228), (72, 264), (108, 246), (198, 72)]


def test_a_page_that_is_cropped_to_nothing_is_named(ocr):
    with pytest.raises(ZooError, match=r"page 1 .* cropped to nothing"):
        ocr.predict(made(SHOWN, CropBox=[500, 500, 600, 600]))


def test_pages_are_chosen_and_keep_their_numbers(predict, tmp_path):
    (tmp_path / "a.pdf").write_bytes(made(*(text(f"Sheet {letter}") for letter in "ABCDEF")))
    rows = map(json.loads, predict("a.pdf", "--pages", "5-9,2,5", "--format", "json").stdout.splitlines())
    assert [(row["page"], row["text"]) for row in rows] == [(2, "Sheet B"), (5, "Sheet E"), (6, "Sheet F")]
    with pytest.raises(ZooError, match="has no page 7: its last is 6"):
        zoo.load("ocr", device="cpu", pages=[1, 7]).predict(tmp_path / "a.pdf")


@pytest.mark.parametrize("pages", ["", "0", "5-3", "a", "1,,2", "-", "1 2", "2-0"])
def test_a_bad_choice_of_pages_is_refused(pages):
    with pytest.raises(ValueError, match="no page or range"):
        page_ranges(pages)
