import io
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter

from zoo import ZooError, images
from zoo.drawing import font

LINES = ("Invoice 2048", "合计金额")
Turn = Image.Transpose
#: How each EXIF orientation stores an upright picture.
STORED = {
    2: Turn.FLIP_LEFT_RIGHT,
    3: Turn.ROTATE_180,
    4: Turn.FLIP_TOP_BOTTOM,
    5: Turn.TRANSPOSE,
    6: Turn.ROTATE_90,
    7: Turn.TRANSVERSE,
    8: Turn.ROTATE_270,
}


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientations_give_the_upright_page(ocr, printed, tmp_path, orientation, kind):
    page, exif = printed(*LINES), Image.Exif()
    exif[0x0112] = orientation
    content = saved(page.transpose(STORED[orientation]) if orientation > 1 else page, kind, exif=exif)
    (path := tmp_path / "photo").write_bytes(content)
    for document in ocr.predict([path, content, Image.open(io.BytesIO(content))]):
        assert ([line.text for line in document.lines], document.pages[0].width) == (list(LINES), page.width)
        assert document.lines[0].bounds[0] < 40 and document.lines[0].bounds[1] < 40


@pytest.mark.parametrize("ink", ["black", "white"])
def test_text_on_a_transparent_ground(ocr, printed, ink):
    page = Image.new("RGBA", (420, 160), ink)
    page.putalpha(printed(*LINES, mode="L", paper=0, ink=255))
    assert [line.text for line in ocr.predict(saved(page, "PNG")).lines] == list(LINES)


def test_black_and_white_text_on_one_transparent_ground(ocr, printed):
    page = printed("Black words", mode="RGBA", paper=(0, 0, 0, 0))
    ImageDraw.Draw(page).text((30, 85), "White words", "white", font(28))
    assert [line.text for line in ocr.predict(saved(page, "PNG")).lines] == ["Black words", "White words"]


@pytest.mark.parametrize(
    "kind_and_mode",
    [
        *("PNG 1", "TIFF 1", "PNG P", "PNG LA", "PNG I;16", "TIFF I;16", "JPEG CMYK"),
        *("WEBP RGB", "BMP RGB", "GIF P", "HEIF RGB"),
    ],
)
def test_every_mode_and_format_reads_as_the_rgb_image(ocr, printed, kind_and_mode):
    kind, mode = kind_and_mode.split()
    pillow_heif.register_heif_opener()
    page = printed(*LINES)
    if mode == "I;16":
        page = Image.fromarray(np.asarray(page.convert("L"), np.uint16) * 257)
    document = ocr.predict(saved(page.convert(mode, dither=Image.Dither.NONE), kind))
    assert [line.text for line in document.lines] == list(LINES)


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_every_page_in_order(ocr, printed, kind):
    first, *rest = (printed(f"Page {number}") for number in range(11, 23))
    document = ocr.predict(saved(first, kind, save_all=True, append_images=rest))
    assert [(page.page, page.text) for page in document.pages] == [(n - 10, f"Page {n}") for n in range(11, 23)]
    assert {(page.width, page.height) for page in document.pages} == {first.size}


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_memory_is_flat_over_300_pages(printed, tmp_path):
    page = printed("Page 12", size=(700, 500), mode="1")
    for name in ("30.tif", "300.tif", "30.pdf", "300.pdf"):
        page.save(tmp_path / name, save_all=True, append_images=[page] * (int(name[:-4]) - 1))
    # Pages are decoded and passed on but not read, which keeps this quick. Keeping the pages would add 95 MB.
    script = """if True:
        import pathlib, re, sys, zoo
        ocr = zoo.load("ocr", device="cpu")
        ocr.predict_batch = lambda pages: [zoo.results.Page(700, 500, []) for page in pages]
        for name in sys.argv[1:]:
            pages = len(ocr.predict(name).pages)
            print(pages, re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
    """
    command = [sys.executable, "-c", script, "30.tif", "30.pdf", "300.tif", "300.pdf"]
    rows = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout.splitlines()
    pages, kilobytes = zip(*(map(int, row.split()) for row in rows), strict=True)
    assert pages == (30, 30, 300, 300)
    assert kilobytes[-1] - kilobytes[1] < 20_000


def test_chinese_folders_spaces_and_capital_endings(predict, printed, tmp_path):
    (folder := tmp_path / "张三" / "发票 1").mkdir(parents=True)
    printed(*LINES).save(folder / "a.PNG")
    (folder / "._a.PNG").write_bytes(b"macOS metadata")
    result = predict("张三", "--format", "json")
    assert result.exit_code == 0
    row = json.loads(result.stdout)
    assert (row["source"], [line["text"] for line in row["lines"]]) == ("张三/发票 1/a.PNG", list(LINES))


def test_a_long_screenshot_has_every_line_once(ocr, printed):
    lines = [f"Message {number} sent" for number in range(1000, 1249)]
    assert [line.text for line in ocr.predict(printed(*lines, size=(600, 15_000))).lines] == lines


def test_a_tiny_crop_and_a_thin_strip(ocr):
    crop = Image.new("L", (200, 60), "white")
    ImageDraw.Draw(crop).text((5, 5), "482593", 0, font(36))
    crop = crop.crop(crop.point(lambda shade: 255 - shade).getbbox()).resize((60, 14), Image.Resampling.LANCZOS)
    assert ocr.predict(crop).text == "482593"
    strip, sentence = Image.new("L", (2000, 30), "white"), " ".join(["the quick brown fox jumps over the dog"] * 5)
    ImageDraw.Draw(strip).text((4, 14), sentence, 0, font(20), anchor="lm")
    assert ocr.predict(strip).text.split() == sentence.split()


def test_a_blank_page_and_a_photo_have_no_lines(predict, tmp_path):
    Image.new("RGB", (800, 600), "white").save(tmp_path / "blank.png")
    patches = np.random.default_rng(0).integers(0, 255, (6, 8, 3), np.uint8)
    Image.fromarray(patches).resize((800, 600)).filter(ImageFilter.GaussianBlur(9)).save(tmp_path / "photo.jpg")
    result = predict(".", "--format", "json")
    assert result.exit_code == 0
    assert [json.loads(row)["lines"] for row in result.stdout.splitlines()] == [[], []]


def test_bad_files_are_named_and_the_rest_are_read(predict, printed, tmp_path, caplog):
    page = printed(*LINES)
    bad = {"empty.png": b"", "notes.jpg": b"not an image", "empty.pdf": b""}
    bad |= {f"cut.{kind.lower()}": saved(page, kind)[:900] for kind in ("PNG", "JPEG", "TIFF", "PDF")}
    for name, content in (bad | {"good.png": saved(page, "PNG")}).items():
        (tmp_path / name).write_bytes(content)
    result = predict(".", "missing.png", "--format", "json")
    assert result.exit_code == 1
    assert [line["text"] for line in json.loads(result.stdout)["lines"]] == list(LINES)
    assert all(name in caplog.text for name in [*bad, "missing.png"])


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_too_many_pixels_are_refused_before_decoding(ocr, side):
    def chunk(content):
        return struct.pack(">I", len(content) - 4) + content + struct.pack(">I", zlib.crc32(content))

    header_only = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    with pytest.raises(ZooError, match="limit is 80,000,000 pixels"):
        ocr.predict(header_only + chunk(b"IDAT"))


def test_an_a3_page_at_600_dpi_is_within_the_limit():
    assert images.read_image(saved(Image.new("1", (7016, 9921), 1), "PNG"), colour=False).shape == (9921, 7016)


def blank_pdf(pages, side):
    document, file = pdfium.PdfDocument.new(), io.BytesIO()
    for _ in range(pages):
        document.new_page(side, side).close()
    document.save(file)
    document.close()
    return file.getvalue()


def test_too_many_pages_are_refused(ocr):
    with pytest.raises(ZooError, match="10,001 pages; the limit is 10,000"):
        ocr.predict(blank_pdf(10_001, 100))


def test_a_huge_pdf_page_is_rendered_within_the_pixel_limit():
    [load] = images.open_pages(blank_pdf(1, 14_400), colour=False)
    assert load().shape == (6000, 6000)


@given(st.sampled_from(["PNG", "JPEG", "TIFF", "GIF", "BMP", "WEBP", "PDF"]), st.floats(0, 1), st.integers(0, 255))
def test_a_damaged_file_gives_pixels_or_a_clear_error(kind, place, value):
    content = bytearray(saved(Image.linear_gradient("L").resize((24, 16)), kind))
    content[int(place * (len(content) - 1))] = value
    try:
        assert all(load().dtype == np.uint8 for load in images.open_pages(bytes(content), colour=True))
    except ZooError as error:
        assert "<bytes>" in str(error)
