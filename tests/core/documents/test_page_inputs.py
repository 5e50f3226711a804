"""Pages that could vanish on their way in, and what hOCR says of them."""

import io
import json
import zlib
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageDraw, PngImagePlugin, TiffImagePlugin

import zoo
from zoo.data.folders import files_in
from zoo.errors import PageError
from zoo.formats import render
from zoo.geometry import rotated_rectangle
from zoo.images import SUFFIXES, open_pages, read_image
from zoo.models.base import outcomes_of
from zoo.results import Document, Line, Page

TEXT = "Invoice 2048"


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def edited(content, edit):
    with pikepdf.open(io.BytesIO(content)) as pdf:
        edit(pdf)
        pdf.save(file := io.BytesIO())
    return file.getvalue()


def typeset_pdf(size, content, **entries):
    pdf = pikepdf.new()
    page = pdf.add_blank_page()
    page.MediaBox, page.Contents = [0, 0, *size], pdf.make_stream(content)
    font = pikepdf.Dictionary(Type=pikepdf.Name.Font, Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.Helvetica)
    page.add_resource(font, pikepdf.Name.Font, pikepdf.Name.F)
    for key, value in entries.items():
        page[f"/{key}"] = value
    pdf.save(file := io.BytesIO())
    return file.getvalue()


def titles(hocr, kind):
    nodes = ElementTree.fromstring(hocr).findall(f".//*[@class='{kind}']")
    return [dict(entry.split(" ", 1) for entry in node.get("title").split("; ")) for node in nodes]


@pytest.mark.parametrize(
    ("name", "kind"), [("a.avif", "AVIF"), ("a.jp2", "JPEG2000"), ("a.jfif", "JPEG"), ("a.pnm", "PPM")]
)
def test_a_folder_gives_these_formats_too(predict, printed, name, kind):
    printed(TEXT).save(name, kind)
    assert predict(".").stdout == f"{TEXT}\n"


def test_linked_folders_are_listed_once_and_what_is_skipped_is_named(tmp_path, caplog):
    for name in ("in/b/1.png", "in/notes.docx", "far/2.png", "beside.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for link, target in {"in/a": "in/b", "in/far": "far", "far/back": "in", "in/up": ".", "in/gone.png": "no"}.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    found = files_in(tmp_path / "in", SUFFIXES, mention_others=True)
    assert found == [tmp_path / "in/b/1.png", tmp_path / "in/far/2.png"]
    assert "1 .docx" in caplog.text and "gone.png" in caplog.text


def test_a_pdf_may_have_a_preamble_and_an_image_may_name_a_pdf(ocr, printed):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Source", "%PDF-1.7")
    pdf = b"Content-Type: application/pdf\r\n\r\n" + saved(printed(TEXT), "PDF")
    assert [found.text for found in ocr.predict([pdf, saved(printed(TEXT), "PNG", pnginfo=notes)])] == [TEXT, TEXT]
    with pytest.raises(zoo.ZooError, match="is a PDF"):
        read_image(pdf)


def test_a_page_in_larger_units_is_rendered_at_its_true_size(ocr):
    [page] = ocr.predict(typeset_pdf((21.6, 7.2), b"BT /F 1.2 Tf 2 3 Td (Invoice 2048) Tj ET", UserUnit=10)).pages
    assert (page.text, page.width, page.height, page.dpi) == (TEXT, 600, 200, (200, 200))


def test_a_thin_page_is_rendered_in_few_pixels():
    assert open_pages(typeset_pdf((10_000_000, 1), b""), colour=False)[0]().shape == (1, 40_000)


def test_a_scan_inside_a_form_keeps_its_resolution(printed):
    def wrap(pdf):
        form = pdf.pages[0].as_form_xobject()
        form.write(form.read_bytes())
        form.Matrix = [2, 0, 0, 2, 0, 0]
        pdf.pages[0].Resources = pikepdf.Dictionary(XObject={"/Form": form})
        pdf.pages[0].Contents = pdf.make_stream(b"0.5 0 0 0.5 0 0 cm /Form Do")

    [load] = open_pages(edited(saved(printed(TEXT), "PDF", resolution=400), wrap), colour=False)
    assert (load().shape, load.dpi) == ((160, 420), (400, 400))


@pytest.mark.parametrize("damage", ["zeroed DCT", "cut DCT", "cut Flate", "cut JBIG2"])
def test_a_damaged_page_is_named_and_the_others_are_read(ocr, predict, printed, caplog, damage):
    first, *rest = (printed(f"Page {number}", mode="L") for number in (11, 12, 13))

    def spoil(pdf):
        [image] = pdf.pages[1].Resources.XObject.values()
        flate = damage.endswith("Flate")
        data = zlib.compress(rest[0].tobytes()) if flate else image.read_raw_bytes()
        data = bytes(len(data)) if damage.startswith("zeroed") else data[: len(data) // 3]
        image.write(data, filter=pikepdf.Name(f"/{damage.split()[1]}Decode"))

    Path("a.pdf").write_bytes(edited(saved(first, "PDF", save_all=True, append_images=rest), spoil))
    done = predict("a.pdf", "--format", "json", "--draw", "drawn")
    assert {path.name for path in Path("drawn").glob("*.png")} == {"a.png", "a.page3.png"}
    rows = [json.loads(row) for row in done.stdout.splitlines()]
    assert (done.exit_code, [(row["page"], row["text"]) for row in rows]) == (1, [(1, "Page 11"), (3, "Page 13")])
    assert "page 2 of a.pdf" in caplog.text
    for out in ("out.csv", "out/"):
        predict("a.pdf", "--out", out)
        assert predict("a.pdf", "--out", out, "--resume").exit_code == 1
        assert "Page 2 of a.pdf could not be read" in caplog.messages[-1]
    assert Path("out.csv").read_text("utf-8").count("Page 11") == 1
    with pytest.raises(PageError, match="page 2"):
        ocr.predict("a.pdf")
    error, after = outcomes_of(ocr, ["a.pdf", first])
    assert (error.result.text, after.text) == ("Page 11\n\nPage 13", "Page 11")


@pytest.mark.parametrize("thumbnail_first", [False, True])
def test_a_thumbnail_is_not_a_page(ocr, printed, tmp_path, thumbnail_first):
    frames = [(printed(TEXT), 0), (printed(TEXT).reduce(2), 1)]
    with TiffImagePlugin.AppendingTiffWriter(tmp_path / "a.tif", new=True) as file:
        for image, reduced in frames[:: -1 if thumbnail_first else 1]:
            image.save(file, "TIFF", tiffinfo={254: reduced})
            file.newFrame()
    assert [(page.page, page.width) for page in ocr.predict(tmp_path / "a.tif").pages] == [(1, 420)]
    assert read_image(tmp_path / "a.tif").shape == (160, 420, 3)


def test_a_detector_takes_every_page_and_a_line_reader_refuses_several(predict, printed, caplog):
    printed(TEXT).save("a.tif", save_all=True, append_images=[printed(TEXT, TEXT)])
    rows = map(json.loads, predict("a.tif", "--format", "json", "--draw", "drawn", model="db").stdout.splitlines())
    assert [(row["page"], len(row["boxes"])) for row in rows] == [(1, 1), (2, 2)]
    assert len(list(Path("drawn").glob("*.png"))) == 2
    table = predict("a.tif", "--format", "csv", model="db").stdout
    assert [row.split(",")[1] for row in table.splitlines()] == ["page", "1", "2", "2"]
    assert predict("a.tif", "--format", "paddle", model="db").exit_code == 1
    assert predict("a.tif", model="crnn").exit_code == 1
    assert "a.tif has 2 pages" in caplog.text


def test_a_fax_is_read_in_its_true_proportions_with_polygons_in_its_own_pixels(ocr, printed):
    fax = saved(printed("", TEXT, size=(408, 204)).resize((408, 98)), "TIFF", dpi=(204, 98))
    document = ocr.predict(fax)
    [page], rows = document.pages, np.flatnonzero((read_image(fax, colour=False) < 128).any(axis=1))
    assert (page.text, page.width, page.height, page.dpi) == (TEXT, 408, 98, (204, 98))
    assert page.lines[0].bounds[1::2] == pytest.approx((rows[0], rows[-1]), abs=5)
    assert ocr.task.draw(fax, document)[0].shape == (204, 816, 3)


@pytest.mark.parametrize("ink", ["white", "black"])
@pytest.mark.parametrize("veil", [3, 40])
def test_ink_shows_through_a_veil(ocr, printed, ink, veil):
    page = Image.new("RGBA", (420, 160), ink)
    page.putalpha(printed(TEXT, mode="L", paper=veil, ink=240))
    assert ocr.predict(saved(page, "PNG")).text == TEXT


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "PDF", "array"])
@pytest.mark.parametrize(("ink", "paper"), [("#ff0000", "#008200"), ("#0070ff", "#c04030"), ("#808080", "#ff40c0")])
def test_ink_as_bright_as_its_ground_is_read(ocr, printed, ink, paper, kind):
    page = printed(TEXT, "Doors open", ink=ink, paper=paper)
    assert np.ptp(np.asarray(page.convert("L"))) < 16
    document = ocr.predict(np.asarray(page) if kind == "array" else saved(page, kind))
    assert [line.text for line in document.lines] == [TEXT, "Doors open"]


def test_one_coloured_banner_on_a_page_is_read_with_the_rest(ocr, printed):
    page = printed(*[TEXT] * 5, size=(1240, 1754))
    page.paste(printed("Summer sale ends Friday", size=(420, 90), ink="#ff0000", paper="#008200"), (0, 400))
    assert [line.text for line in ocr.predict(page).lines] == [*[TEXT] * 5, "Summer sale ends Friday"]


@pytest.mark.parametrize("mark", [None, "red", "#2020c8", "yellow"])
def test_grey_pages_and_those_with_seals_or_highlights_keep_their_luminance(printed, mark):
    page, marks = printed(TEXT, TEXT), Image.new("RGB", (420, 160), "white")
    if mark == "yellow":
        ImageDraw.Draw(marks).rectangle((25, 28, 220, 66), mark)
    elif mark:
        marks = printed("合同专用章", ink=mark).rotate(-20, fillcolor="white")
        ImageDraw.Draw(marks).ellipse((40, 5, 190, 155), outline=mark, width=5)
    page = Image.fromarray(np.minimum(page, marks))
    assert np.array_equal(read_image(saved(page, "PNG"), colour=False), page.convert("L"))
    (jpeg := Image.open(io.BytesIO(content := saved(page, "JPEG")))).draft("L", None)
    assert np.array_equal(read_image(content, colour=False), jpeg)


def test_hocr_numbers_each_page_once_and_gives_known_resolutions(ocr, printed):
    page = printed(TEXT)
    sources = [
        saved(page, "PNG", dpi=(300, 300)),
        saved(page, "PDF", resolution=150),
        saved(page, "JPEG", dpi=(72, 72)),
    ]
    pages = titles(render("hocr", ocr.task, zip(sources, ocr.predict(sources), strict=True)), "ocr_page")
    assert [(page["ppageno"], page.get("scan_res")) for page in pages] == [
        ("0", "300 300"),
        ("1", "150 150"),
        ("2", None),
    ]


@pytest.mark.parametrize("text", [TEXT, "Paying by cheque"])
def test_the_hocr_baseline_is_where_the_letters_stand(ocr, printed, text):
    page = printed(text, mode="L")
    [line] = titles(render("hocr", ocr.task, [(page, ocr.predict(page))]), "ocr_line")
    foot = np.flatnonzero((np.asarray(printed("H", mode="L")) < 128).any(axis=1))[-1] + 1
    assert "textangle" not in line
    assert int(line["bbox"].split()[3]) + int(line["baseline"].split()[1]) == pytest.approx(foot, abs=2)


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_hocr_gives_a_turned_line_the_baseline_of_the_upright_one(ocr, turn):
    polygon = rotated_rectangle((200, 200), 200, 20, -turn - 10).tolist()
    [line] = titles(render("hocr", ocr.task, [("", Document([Page(400, 400, [Line("a", 1, polygon)])]))]), "ocr_line")
    assert (line.get("textangle", "0"), line["baseline"]) == (str(turn), "-0.1763 -3")
