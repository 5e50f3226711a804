"""The demo, in Chromium."""

import io
import json
import os
import re
import signal
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pikepdf
import pypdfium2
import pytest
from PIL import Image
from playwright.sync_api import expect

import zoo

EXAMPLES = Path(zoo.__file__).with_name("tasks") / "examples"
INVOICE = EXAMPLES / "pages/1-invoice.png"
MARKUP = "<img src=x onerror=\"document.title='run'\">${1+1}{{2}}"
# `zoo demo`, but it looks for old files often, and logs every name that it looks up and address that it connects to.
# SIGUSR1 makes everything old, and SIGUSR2 logs whether the invoice's text is in memory.
WATCHED = """
import gc, signal, sys, zoo.cli, zoo_demo.expiry as expiry
expiry.SWEEP_SECONDS = 0.2
def search(*_):
    gc.collect()
    near = gc.get_referents(*gc.get_objects())
    near += gc.get_referents(*(item for item in near if type(item) is dict))
    print("HELD", any(type(item) is str and "PORCELAIN TEA".capitalize() in item for item in near), file=sys.stderr)
signal.signal(signal.SIGUSR1, lambda *_: setattr(expiry, "KEEP_SECONDS", 0))
signal.signal(signal.SIGUSR2, search)
sys.addaudithook(
    lambda event, args: event in ("socket.connect", "socket.getaddrinfo") and print("OUTGOING", args, file=sys.stderr)
)
zoo.cli.main()
"""


@pytest.fixture(scope="module")
def elsewhere():
    """Another web server, which counts its visitors."""

    class Counting(BaseHTTPRequestHandler):
        def handle(self):
            server.visits += 1

    with HTTPServer(("127.0.0.1", 0), Counting) as server:
        server.visits, server.host = 0, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def demo(start, elsewhere, tmp_path_factory):
    scratch, home = tmp_path_factory.mktemp("scratch"), tmp_path_factory.mktemp("home")
    models = {
        name: {
            "task": "recognition",
            "architecture": "crnn",
            "weights": {"file": file, "sha256": "0" * 64, "licence": "MIT"},
        }
        for name, file in (("on-the-web", f"https://{elsewhere.host}/a"), ("on-the-hub", "hf://org/repo"))
    }
    (home / "registry.yaml").write_text(json.dumps({"models": models}))
    variables = {
        "TMPDIR": str(scratch),
        "ZOO_REGISTRY": str(home / "registry.yaml"),
        "HF_HOME": str(home),
        "HF_ENDPOINT": f"http://{elsewhere.host}",
    }
    with start("demo", "--max-upload", "1", program=("-c", WATCHED), **variables) as process:
        process.scratch = scratch
        yield process


@pytest.fixture(scope="module")
def page(browser, demo):
    page = browser.new_page(viewport={"width": 1400, "height": 1000}, permissions=["clipboard-read", "clipboard-write"])
    page.set_default_timeout(60_000)
    page.requested, page.faults = [], []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
    page.goto(demo.url)
    return page


@pytest.fixture(autouse=True)
def nothing_leaves_and_nothing_breaks(page, demo, elsewhere):
    yield
    faults, page.faults[:] = list(page.faults), []
    assert faults == []
    assert [url for url in page.requested if not url.removeprefix("blob:").startswith((demo.url, "data:"))] == []
    assert "OUTGOING" not in demo.log.read_text()
    assert elsewhere.visits == 0


def open_tab(page, title, model=None):
    page.get_by_role("tab", name=title, exact=True).click()
    tab = page.get_by_role("tabpanel")
    if model:
        tab.locator(".controls input").first.click()
        page.get_by_role("option", name=model, exact=True).click()
        page.keyboard.press("Escape")
    return tab


def upload(tab, name, content):
    tab.locator(".drop-zone input").set_input_files({"name": name, "mimeType": "", "buffer": content})


def download(page, tab, caption):
    with page.expect_download() as started:
        tab.get_by_role("button", name=caption).click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def verdict(tab, model):
    return tab.locator(".answer", has=tab.page.get_by_role("heading", name=model, exact=True)).locator(".verdict")


def test_an_uploaded_page_gives_boxes_text_and_files(page):
    tab, expected = open_tab(page, "Pages"), zoo.load("ocr").predict(INVOICE)
    upload(tab, "发票 1.PNG", INVOICE.read_bytes())
    expect(tab.get_by_role("status")).to_contain_text(f"发票 1.PNG · 1 page · {len(expected.lines)} lines")
    assert "Porcelain teapot" in expected.text
    expect(tab.locator(".result-text textarea")).to_have_value(expected.text)
    expect(tab.locator(".pictures img")).to_have_js_property("naturalWidth", 2 * expected.pages[0].width)

    assert download(page, tab, "Text") == ("发票 1.txt", f"{expected.text}\n".encode())
    assert json.loads(download(page, tab, "JSON")[1]) == expected.rows()[0] | {"source": "发票 1.PNG"}
    assert (
        "teapot" in pypdfium2.PdfDocument(download(page, tab, "Searchable PDF")[1])[0].get_textpage().get_text_range()
    )
    tab.locator(".result-text").get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == expected.text


def test_unread_lines_are_shown_and_counted(page):
    tab = open_tab(page, "Pages", "guest-reader")
    upload(tab, "dark.png", saved(Image.new("L", (40, 20)), "PNG"))
    expect(tab.get_by_role("status")).to_contain_text("1 line could not be read")
    expect(tab.locator(".result-text textarea")).to_have_value(re.compile("\ufffd$"))


def test_every_page_of_a_pdf_is_read_and_the_first_are_pictured(page):
    tab, sheet = open_tab(page, "Pages", "guest-reader"), Image.new("L", (40, 30), 255)
    upload(tab, "long.pdf", saved(sheet, "PDF", save_all=True, append_images=[sheet] * 11))
    expect(tab.get_by_role("status")).to_contain_text("long.pdf · 12 pages · 12 lines")
    expect(tab.locator(".pictures img")).to_have_count(10)
    expect(tab.locator(".result-text textarea")).to_have_value("\n\n".join(["=1+1 <b>你好</b>"] * 12))

    tab.locator(".pictures img").last.click()
    expect(tab.locator(".pictures .preview")).to_be_visible()
    upload(tab, "short.png", saved(sheet, "PNG"))
    expect(tab.locator(".pictures img")).to_have_count(1)
    expect(tab.locator(".pictures .preview")).to_have_count(0)

    upload(tab, "book.tif", saved(sheet, "TIFF", save_all=True, append_images=[sheet] * 300))
    expect(tab.get_by_role("alert")).to_contain_text("book.tif has 301 pages; the demo's limit is 300")


def test_a_damaged_page_is_named_and_the_others_are_shown(page):
    tab, sheet, file = open_tab(page, "Pages", "guest-reader"), Image.new("L", (40, 30), 255), io.BytesIO()
    with pikepdf.open(io.BytesIO(saved(sheet, "PDF", save_all=True, append_images=[sheet] * 2))) as pdf:
        [image] = pdf.pages[1].Resources.XObject.values()
        image.write(bytes(200), filter=pikepdf.Name.DCTDecode)
        pdf.save(file)
    upload(tab, "torn.pdf", file.getvalue())
    expect(tab.get_by_role("alert")).to_contain_text("page 2 of torn.pdf")
    expect(tab.get_by_role("status")).to_contain_text("torn.pdf · 2 pages")
    expect(tab.locator(".pictures img")).to_have_count(2)
    expect(tab.locator(".result-text textarea")).to_have_value("\n\n".join(["=1+1 <b>你好</b>"] * 2))
    assert [json.loads(row)["page"] for row in download(page, tab, "JSON")[1].splitlines()] == [1, 3]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("notes.png", b"words", "notes.png is not an image"), ("cut.png", INVOICE.read_bytes()[:900], "cut.png")],
    ids=["not an image", "cut short"],
)
def test_a_broken_file_is_named_and_the_last_result_goes(page, name, content, cause):
    tab = open_tab(page, "Pages", "guest-reader")
    tab.locator(".example-images button").first.click()
    expect(tab.locator(".result-text")).to_be_visible()
    upload(tab, name, content)
    expect(tab.get_by_role("alert")).to_contain_text(cause)
    expect(tab.locator(".result-text")).to_be_hidden()


def test_a_slow_browser_shows_the_whole_of_a_result_that_follows_an_error(page, demo):
    throttle = page.context.new_cdp_session(page)
    try:
        for slowdown in (2, 4, 6):
            page.goto(demo.url)
            tab = open_tab(page, "Pages", "guest-reader")
            throttle.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
            upload(tab, "notes.png", b"words")
            expect(tab.get_by_role("alert")).to_contain_text("notes.png")
            upload(tab, "invoice.png", INVOICE.read_bytes())
            expect(tab.locator(".downloads button").last).to_be_enabled()
            expect(tab.locator(".pictures img")).to_be_visible()
            expect(tab.locator(".result-text textarea")).to_have_value("=1+1 <b>你好</b>")
    finally:
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def test_a_pasted_picture_is_read(page):
    tab = open_tab(page, "Lines")
    page.evaluate(
        "bytes => navigator.clipboard.write("
        "[new ClipboardItem({'image/png': new Blob([new Uint8Array(bytes)], {type: 'image/png'})})])",
        list((EXAMPLES / "lines/2-chinese.png").read_bytes()),
    )
    page.keyboard.press("ControlOrMeta+V")
    expect(tab.locator(".result-text textarea")).to_have_value("千里之行，始于足下。")


def test_a_small_seven_drawn_in_the_corner_is_a_seven_and_a_clean_pad_is_nothing(page):
    tab = open_tab(page, "Handwriting")
    pad = tab.locator("canvas").bounding_box()
    page.mouse.move(pad["x"] + 15, pad["y"] + 18)
    page.mouse.down()
    page.mouse.move(pad["x"] + 62, pad["y"] + 16, steps=4)
    page.mouse.up()
    expect(verdict(tab, "hanzi-cnn")).to_have_text("一")
    page.mouse.down()  # The first stroke stays on the pad.
    page.mouse.move(pad["x"] + 32, pad["y"] + 90, steps=4)
    page.mouse.up()
    expect(verdict(tab, "mnist-cnn")).to_have_text("7")
    expect(tab.locator(".bars li")).to_have_count(10)  # Five for each of two models.

    tab.locator(".sketchpad button").click()
    expect(tab.locator(".verdict")).to_have_count(0)
    tab.locator(".example-images button").nth(3).click()
    expect(verdict(tab, "hanzi-cnn")).to_have_text("五")
    inked = "pad => pad.getContext('2d').getImageData(0, 0, pad.width, pad.height).data.some(value => value < 99)"
    page.wait_for_function(inked, arg=tab.locator("canvas").element_handle())  # The pad shows the example.


def test_a_sentence_is_classified_and_markup_stays_text(page):
    tab = open_tab(page, "Text")
    box, sentence = tab.get_by_role("textbox"), "A wonderful, moving film."
    box.fill(sentence)
    box.press("Enter")
    expect(tab.get_by_role("checkbox", name="guest-sorter")).to_be_checked()  # A third party's comes first.
    expect(verdict(tab, "textcnn")).to_have_text("positive")

    box.fill(MARKUP)
    tab.get_by_role("button", name="Classify").click()
    expect(verdict(tab, "guest-sorter")).to_have_text(MARKUP)
    assert page.title() == "plugzoo"


def test_a_generator_has_controls_from_its_config_and_none_for_a_path(page):
    tab = open_tab(page, "Generators", "synth-lines")
    tab.get_by_label("Height").fill("40")
    expect(tab.get_by_label("Fonts")).to_have_count(0)
    tab.get_by_role("button", name="Generate").click()
    samples = zoo.load("synth-lines", height=40).generate(12)
    expect(tab.locator(".caption-label")).to_have_text([sample.target for sample in samples])
    expect(tab.locator(".samples img").first).to_have_js_property("naturalHeight", 40)

    tab.locator(".samples img").last.click()  # Enlarged, it must not hide the next samples.
    tab.get_by_role("button", name="千里之行").click()
    expect(tab.get_by_label("Or draw this text")).to_have_value("千里之行，始于足下。")
    tab.get_by_role("button", name="Generate").click()
    expect(tab.locator(".caption-label")).to_have_text(["千里之行，始于足下。"])
    expect(tab.locator(".samples .preview")).to_have_count(0)
    tab.get_by_label("Height").fill("99999")
    tab.get_by_role("button", name="Generate").click()
    expect(tab.get_by_role("alert")).to_contain_text("height")


def test_a_generators_language_and_kind_can_be_chosen(page):
    tab, config = open_tab(page, "Generators", "synth-lines"), {"language": "de", "kind": "receipt"}
    for key, value in config.items():
        tab.get_by_label(key.capitalize(), exact=True).click()
        page.get_by_role("option", name=value, exact=True).click()
    for label in ("Height", "Or draw this text"):
        tab.get_by_label(label).fill("")
    tab.get_by_role("button", name="Generate").click()
    samples = zoo.load("synth-lines", **config).generate(12)
    expect(tab.locator(".caption-label")).to_have_text([sample.target for sample in samples])


def test_a_third_partys_tasks_have_pages(page):
    tab = open_tab(page, "Ink cover")
    expect(tab.locator(".lead")).to_have_text("See how much of a picture is <b>ink</b>.")
    tab.locator(".example-images button").nth(1).click()
    expect(tab.locator(".result-text textarea")).to_have_value("25% ink")
    upload(tab, "black.bmp", saved(Image.new("L", (9, 9)), "BMP"))
    expect(tab.locator(".result-text textarea")).to_have_value("100% ink")
    assert download(page, tab, "Per mille") == ("black.ink", "1000‰".encode())

    tab = open_tab(page, "Echoing")
    tab.locator(".example-texts button").last.click()
    expect(tab.locator(".result-text textarea")).to_have_value("。了点不也再，了凉都饭，时小个两了等")
    tab.get_by_label("Text").fill("crash")
    tab.get_by_role("button", name="Run").click()
    expect(tab.get_by_role("alert")).to_contain_text("guest-echo failed with RuntimeError")

    expect(open_tab(page, "Unloadable").get_by_role("alert")).to_contain_text("zoo-guest could not load")


def test_an_entry_without_weights_shows_how_to_train_it(page):
    tab = open_tab(page, "Boxes", "db.resnet18 (untrained)")
    expect(tab.locator(".notice")).to_contain_text("zoo train db.resnet18 --out")


def test_every_model_is_listed_with_its_card(page):
    tab = open_tab(page, "All models")
    row = tab.locator("details", has_text="guest-meter")
    row.locator("summary").click()
    expect(row.locator("summary")).to_contain_text("Measures <b>ink</b>.")
    expect(row.get_by_role("cell")).to_have_text(["blots", "0.875"])
    assert {entry.name for entry in zoo.list_models()} < set(tab.locator("summary > b").all_inner_texts())


@pytest.mark.parametrize("model", ["on-the-web", "on-the-hub"])
def test_it_downloads_no_weights(page, model):
    tab = open_tab(page, "Lines", model)
    tab.locator(".example-images button").first.click()
    expect(tab.get_by_role("alert")).to_contain_text(f"{model} needs weights from another host")


def test_it_serves_no_other_file_and_fetches_no_address(demo, elsewhere):
    assert urlsplit(demo.url).hostname == "127.0.0.1"
    [own] = demo.scratch.glob("zoo-demo-*")
    (demo.scratch / "gradio").mkdir(exist_ok=True)
    (neighbour := demo.scratch / "gradio/other-app.txt").write_text("private")
    with httpx.Client(base_url=demo.url, trust_env=False) as client:
        assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
        for path in ("log.txt", demo.log, neighbour, f"{own}/%2E%2E/gradio/other-app.txt", f"http://{elsewhere.host}/"):
            named = {
                "data": [{"path": str(path).replace("%2E", "."), "meta": {"_type": "gradio.FileData"}}],
                "fn_index": 0,
            }
            for answer in (client.get(f"/gradio_api/file={path}"), client.post("/gradio_api/queue/join", json=named)):
                assert (answer.status_code, "only its own" in answer.text) == (403, True)
        assert client.get(f"/gradio_api/proxy=http://{elsewhere.host}/").status_code == 404
        assert client.post("/gradio_api/upload", files={"files": ("a.png", bytes(1_100_000))}).status_code == 413


def test_uploads_and_results_expire_and_the_examples_stay(page, demo):
    tab = open_tab(page, "Pages", "guest-reader")
    upload(tab, "secret.png", INVOICE.read_bytes())
    expect(tab.get_by_role("status")).to_contain_text("secret.png")
    # The picture and the files follow the text, and must not expire on their way to the browser.
    expect(tab.locator(".downloads button").last).to_be_enabled()
    page.wait_for_function("image => image.naturalWidth > 0", arg=tab.locator(".pictures img").element_handle())

    def files():
        return [file for file in demo.scratch.glob("zoo-demo-*/**/*") if file.is_file()]

    assert {"secret.png", "secret.pdf"} < {file.name for file in files()}
    for file in files():
        os.utime(file, (time.time() - 16 * 60,) * 2)
    deadline = time.monotonic() + 20
    examples = {file.name for file in EXAMPLES.rglob("*.png")} | {f"example-{number}.png" for number in range(1, 5)}
    while {file.name for file in files()} != examples:
        assert time.monotonic() < deadline, files()
        time.sleep(0.1)
    expect(open_tab(page, "Pages", "ocr").get_by_role("alert")).to_contain_text("secret.png has expired")


def test_an_idle_visitors_results_leave_memory_and_the_page_still_works(page, demo):
    def held():
        asked = demo.log.read_text().count("HELD")
        demo.send_signal(signal.SIGUSR2)
        while len(answers := re.findall("HELD (True|False)\n", demo.log.read_text())) == asked:
            time.sleep(0.05)
        return answers[-1] == "True"

    tab = open_tab(page, "Pages", "ocr")
    upload(tab, "private.png", INVOICE.read_bytes())
    expect(tab.get_by_role("status")).to_contain_text("private.png")
    page.wait_for_function("image => image.complete", arg=tab.locator(".pictures img").element_handle())
    assert held()
    demo.send_signal(signal.SIGUSR1)
    deadline = time.monotonic() + 60
    while held():
        assert time.monotonic() < deadline
        time.sleep(0.5)  # A search holds up the demo's event loop, which has to sweep.

    tab = open_tab(page, "Echoing")
    tab.get_by_label("Text").fill("again")
    tab.get_by_role("button", name="Run").click()
    expect(tab.locator(".result-text textarea")).to_have_value("niaga")


def test_stopping_it_leaves_no_file_and_no_traceback(page, demo):
    earlier = demo.log.read_text()
    demo.send_signal(signal.SIGINT)
    assert demo.wait(20) == 0
    assert demo.log.read_text() == earlier
    assert not list(demo.scratch.glob("zoo-demo-*"))
    page.faults.clear()
