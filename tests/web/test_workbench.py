"""The demo's Pages tab: its requests, and then the page in Chromium."""

import io
import json
import re
import signal
import time
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import httpx
import openpyxl
import pikepdf
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import zoo
from zoo.data.options import ReadOptions

INVOICE = Path(zoo.__file__).with_name("tasks") / "examples/pages/1-invoice.png"
MARKUP = "<img src=/x onerror=\"document.title='run'\"> ![a](/y) </td><script>"


@pytest.fixture(scope="module")
def demo(start, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    with start("demo", "--max-upload", "1", program=("-m", "scripted_demo"), TMPDIR=str(scratch)) as process:
        process.scratch = scratch
        yield process


def pages(kind, *widths, shade=255, **options):
    first, *others = (Image.new("L", (width, 300), shade) for width in widths)
    first.save(file := io.BytesIO(), kind, **options, **({"save_all": True, "append_images": others} if others else {}))
    return file.getvalue()


class Visitor(httpx.Client):
    def __init__(self, demo, files):
        super().__init__(base_url=f"{demo.url.rstrip('/')}/workbench", trust_env=False, timeout=60)
        self.headers["X-Batch"] = self.post("batch", json={"task": "ocr"}).json()
        self.params = {"model": "guest-reader"}
        for name, content in files:
            self.post("file", params={"name": name}, content=content).raise_for_status()

    def turn(self, **query):
        return self.post("turn", params=query).raise_for_status().json()

    def until(self, reached, **query):
        while not reached(progress := self.turn(**query)):
            pass
        return progress

    def read(self):
        return self.until(lambda progress: progress["done"])

    def correct(self, sheet, line, text):
        self.put(f"sheets/{sheet}/lines/{line}", json={"text": text}).raise_for_status()

    def download(self, kind, sheet=0, **query):
        answer = self.get(f"sheets/{sheet}/download", params={"kind": kind, **query}).raise_for_status()
        return unquote(answer.headers["content-disposition"].split("''")[1]), answer.content


def pdf_text(content):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(content)]


def test_corrections_reach_every_download_and_can_be_undone(demo):
    visitor = Visitor(demo, [("扫描/a.png", pages("PNG", 400)), ("扫描/b.pdf", pages("PDF", 200, 210))])
    visitor.read()
    before = visitor.download("text")
    for line, text in ((5, "2,500.00"), (1, ""), (2, "Typed\nin"), (3, "Costs")):
        visitor.correct(2, line, text)
    for kind in ("text", "json", "csv", "markdown", "hocr"):
        content = visitor.download(kind)[1].decode()
        assert "2,500.00" in content and "Typed" in content and "Costs" in content
    assert visitor.download("text")[1].decode().endswith("\n\nTyped in\n\nCosts\t\nRent\t2,500.00\n")
    name, book = visitor.download("xlsx")
    assert name == "扫描.xlsx"
    assert ("Rent", 2500) in [row for sheet in openpyxl.load_workbook(io.BytesIO(book)) for row in sheet.values]
    *others, last = pdf_text(visitor.download("pdf")[1])
    assert last.split()[2:] == ["Typed", "in", "Costs", "Rent", "2,500.00"]
    assert ["2,5O0.00" in text for text in others] == [True, True]

    each = ZipFile(io.BytesIO(visitor.download("markdown", scope="each")[1]))
    assert each.namelist() == ["扫描-a.md", "扫描-b.md"]
    assert visitor.download("markdown", 2, scope="file") == ("扫描-b.md", each.read("扫描-b.md"))
    for line in (1, 2, 3, 5):
        visitor.correct(2, line, None)
    assert visitor.download("text") == before


def test_labels_are_the_checked_pages_as_training_reads_them(demo, tmp_path):
    fax = pages("TIFF", 400, dpi=(200, 100))
    visitor = Visitor(demo, [("a.tif", fax), ("a.pdf", pages("PDF", 200, 210)), ("../../A.png", pages("PNG", 90))])
    visitor.read()
    assert "Tick Checked" in visitor.get("labels").json()["detail"]
    visitor.correct(0, 5, "2,500.00")
    visitor.correct(0, 4, "Re\ufffdt")
    for sheet in (0, 1):
        visitor.put(f"sheets/{sheet}/checked", json={"checked": True})
    ZipFile(io.BytesIO(visitor.get("labels").content)).extractall(tmp_path)
    [folder] = tmp_path.iterdir()
    corrected, untouched = zoo.load("ocr").task.read(folder, ReadOptions("train"))
    assert [region.text for region in corrected.target.regions[2:]] == ["###", MARKUP, "###", "2,500.00"]
    assert untouched.target.regions[-1].text == "2,5O0.00"
    assert Image.open(corrected.input).size == (400, 600)
    assert corrected.target.regions[0].polygon[0].tolist() == [40, 120]
    names = ZipFile(io.BytesIO(visitor.get("labels", params={"everything": True}).content)).namelist()
    assert len({name.lower() for name in names}) == 5 and all(name.count("/") == 1 for name in names)


def test_bad_files_and_pages_are_named_and_the_rest_is_read(demo):
    with pikepdf.open(io.BytesIO(pages("PDF", 40, 40, 40))) as pdf:
        [image] = pdf.pages[1].Resources.XObject.values()
        image.write(bytes(200), filter=pikepdf.Name.DCTDecode)
        pdf.save(torn := io.BytesIO())
    with pikepdf.new() as pdf:
        for _ in range(2001):
            pdf.add_blank_page()
        pdf.save(long := io.BytesIO())
    files = {"notes.png": b"words", "torn.pdf": torn.getvalue(), "long.pdf": long.getvalue()}
    visitor = Visitor(demo, [*files.items(), *[("same.png", pages("PNG", 40))] * 2])
    assert "limit of 1 MB" in visitor.post("file", params={"name": "a"}, content=bytes(1_100_000)).json()["detail"]
    notes, too_long, damaged = visitor.read()["problems"]
    assert notes.startswith("notes.png is not an image") and "page 2 of torn.pdf" in damaged
    assert "long.pdf was left out: it has 2,001 pages, and the demo reads 2,000" in too_long
    rows = map(json.loads, visitor.download("json")[1].splitlines())
    expected = [("torn.pdf", 1), ("torn.pdf", 3), ("same.png", 1), ("same (2).png", 1)]
    assert [(row["source"], row["page"]) for row in rows] == expected


def test_visitors_take_turns_and_nothing_is_read_for_one_who_has_left(demo):
    first = Visitor(demo, [("long.tif", pages("TIFF", 101, 102, 103, shade=0))])
    second, third = (Visitor(demo, [("a.png", pages("PNG", width))]) for width in (104, 105))
    first.until(lambda _: "READ 102" in demo.log.read_text(), first=1)  # The page that is being looked at.
    assert [second.turn()["place"], third.turn()["place"]] == [1, 2]
    assert second.turn(stop=True)["place"] is None
    (release := demo.folder / "release").touch()
    third.read()
    release.unlink()
    assert re.findall(r"READ (10\d)\n", demo.log.read_text()) == ["102", "105"]
    name, text = first.download("text")
    assert name == "long-partial.txt" and re.findall(rb"Width \d+", text) == [b"Width 102"]


def test_only_its_own_token_opens_a_batch(demo):
    owner, other = Visitor(demo, [("secret.png", pages("PNG", 400))]), Visitor(demo, [])
    owner.read()
    assert owner.get("sheets/0/picture").headers["cache-control"] == "no-store"
    assert other.read()["files"] == [] and other.get("sheets/0/picture").status_code == 404
    other.headers["X-Batch"] = "guess"
    assert other.get("sheets/0/picture").status_code == 410
    for file in demo.scratch.glob("zoo-pages-*/*"):
        assert other.get(f"{demo.url.rstrip('/')}/gradio_api/file={file}").status_code == 403
    assert owner.post("turn", params={"model": str(INVOICE)}).status_code == 404


@pytest.fixture(scope="module")
def page(browser, demo):
    page = browser.new_page(viewport={"width": 1400, "height": 900}, permissions=["clipboard-read", "clipboard-write"])
    page.set_default_timeout(60_000)
    page.faults, page.questions = [], []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("request", lambda request: request.url.endswith(("/x", "/y")) and page.faults.append(request.url))
    page.on("dialog", lambda dialog: (page.questions.append(dialog.message), dialog.accept()))
    page.goto(demo.url)
    page.get_by_role("tab", name="Pages", exact=True).click()
    yield page
    assert page.faults == []


def choose(page, model):
    page.get_by_role("tabpanel").locator(".controls input").first.click()
    page.get_by_role("option", name=model, exact=True).click()
    page.wait_for_function("name => window.zooModels?.ocr === name", arg=model)


def upload(page, **files):
    given = [{"name": name.replace("_", "."), "mimeType": "", "buffer": content} for name, content in files.items()]
    page.get_by_role("tabpanel").locator(".drop-zone input").set_input_files(given)
    return page.get_by_role("tabpanel")


def download(page, caption):
    with page.expect_download() as started:
        page.get_by_role("button", name=caption).click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def test_an_example_is_read_beside_its_picture(page):
    tab, expected = page.get_by_role("tabpanel"), zoo.load("ocr").predict(INVOICE)
    tab.locator(".example-images button").first.click()
    expect(tab.get_by_role("status")).to_contain_text(f"1-invoice.png · 1 page · {len(expected.lines)} lines")
    expect(tab.get_by_alt_text("The page")).to_have_js_property("naturalWidth", expected.pages[0].width)
    assert download(page, "Markdown") == ("1-invoice.md", expected.markdown.encode())


def test_a_folder_is_checked_and_corrected_by_mouse_and_keyboard(page, tmp_path):
    choose(page, "guest-reader")
    (folder := tmp_path / "scans/old").mkdir(parents=True)
    for name, content in {
        "10.png": pages("PNG", 410),
        "9.png": pages("PNG", 409),
        ".DS_Store": b"",
        "a.doc": b"",
    }.items():
        (folder / name).write_bytes(content)
    tab = page.get_by_role("tabpanel")
    tab.locator("[webkitdirectory]").set_input_files(folder.parent)
    expect(tab.get_by_role("status")).to_contain_text("2 files · 2 pages · 10 lines · 2 lines could not be read")
    expect(tab.get_by_role("alert")).to_have_text("Left out, as neither images nor PDFs: scans/old/a.doc.")
    expect(tab.get_by_label("Line 1")).to_have_value("Width 409")

    tab.locator("polygon.unread").click()
    expect(tab.get_by_label("Line 3, not read")).to_be_focused()
    page.keyboard.type("Typed <b>")
    page.keyboard.press("Control+Enter")
    expect(tab.get_by_label("Line 6, doubtful")).to_be_focused()
    expect(tab.locator("polygon.doubtful.chosen")).to_be_in_viewport()
    page.keyboard.press("Control+Enter")  # Accepts it, and goes on to the next file.
    expect(tab.get_by_label("Line 1")).to_have_value("Width 410")
    expect(tab.get_by_role("button", name="Next to check (2)")).to_be_visible()
    tab.get_by_label("Line 6").fill("2,500.00")
    name, text = download(page, "Text")  # Straight from the field.
    assert name == "scans.txt" and b"Typed <b>" in text and text.endswith(b"Rent\t2,500.00\n")

    tab.get_by_role("button", name="Formatted").click()
    expect(tab.get_by_role("document").locator("p, th, td")).to_have_text(
        [MARKUP, "\ufffd", MARKUP, "Rent", "2,500.00"]
    )
    expect(tab.get_by_role("document").get_by_role("heading")).to_have_text("Width 410")
    assert page.title() == "plugzoo"
    tab.get_by_role("button", name="Copy page").click()
    expect(tab.locator(".copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("# Width 410\n")
    tab.get_by_role("button", name="Lines").click()

    choose(page, "ocr")
    expect(tab.get_by_role("status")).to_contain_text("no text was found · read by ocr")
    choose(page, "guest-reader")
    expect(tab.get_by_label("Line 3, corrected")).to_have_value("Typed <b>")
    tab.get_by_label("Line 3").click()
    tab.get_by_role("button", name="Undo").click()
    expect(tab.get_by_label("Line 3, not read")).to_be_focused()


def test_a_refused_file_takes_the_last_result_away(page):
    tab = upload(page, large_png=bytes(1_100_000))
    expect(tab.get_by_role("alert")).to_have_text("large.png is larger than the limit of 1 MB.")
    expect(tab.get_by_role("button", name="Searchable PDF")).to_be_hidden()
    assert page.questions == ["Your corrections have not been downloaded. Discard them?"]


def test_the_place_in_the_queue_shows(page, demo):
    Visitor(demo, [("black.png", pages("PNG", 77, shade=0))]).until(lambda _: "READ 77" in demo.log.read_text())
    tab = upload(page, mine_png=pages("PNG", 400))
    expect(tab.get_by_role("status")).to_have_text("mine.png · waiting… · number 2 in the queue")
    (release := demo.folder / "release").touch()
    expect(tab.get_by_role("status")).to_contain_text("mine.png · 1 page")
    release.unlink()


def test_a_long_document_can_be_cancelled_continued_and_seen_at_any_page_on_a_phone(page, demo):
    page.set_viewport_size({"width": 390, "height": 800})
    tab = upload(page, book_tif=pages("TIFF", *range(200, 230), shade=0, compression="packbits"))
    expect(tab.get_by_role("status")).to_contain_text("book.tif · reading page 1 of 30")
    expect(tab.get_by_role("button", name="Searchable PDF")).to_be_disabled()
    tab.get_by_role("button", name="Cancel").click()
    with page.expect_response(re.compile("stop=true")):
        pass
    (demo.folder / "release").touch()
    expect(tab.get_by_role("status")).to_contain_text("stopped after 1 of 30 pages")
    tab.get_by_label("Page", exact=True).fill("27")
    page.keyboard.press("Enter")
    expect(tab.get_by_text("This page has not been read yet.")).to_be_visible()
    tab.get_by_role("button", name="Continue").click()
    expect(tab.get_by_label("Line 1")).to_have_value("Width 226")
    picture = tab.get_by_alt_text("The page")
    expect(picture).to_have_js_property("naturalWidth", 226)
    expect(picture).to_be_in_viewport()
    expect(tab.get_by_label("Line 1")).to_be_in_viewport()
    width = picture.bounding_box()["width"]
    tab.get_by_role("button", name="Zoom in").click()
    assert picture.bounding_box()["width"] == pytest.approx(1.5 * width, abs=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_files_expire_and_the_page_says_so(page, demo):
    expect(page.get_by_role("button", name="Searchable PDF")).to_be_enabled()
    assert list(demo.scratch.glob("zoo-pages-*/*"))
    demo.send_signal(signal.SIGUSR1)
    deadline = time.monotonic() + 30
    while list(demo.scratch.glob("zoo-pages-*")):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    page.evaluate("document.querySelector('.bench .download').click()")  # Unless the heartbeat was first.
    expect(page.get_by_role("alert")).to_have_text("These files have expired. Upload them again.")
    expect(page.get_by_role("button", name="Searchable PDF")).to_be_hidden()
    assert "Traceback" not in demo.log.read_text()
