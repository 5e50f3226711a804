"""The demo, in Chromium."""

import io
import json
import os
import re
import signal
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

import zoo
from zoo.models.examples import drawn_line

EXAMPLES = Path(zoo.__file__).with_name("tasks") / "examples"
INVOICE = EXAMPLES / "pages/1-invoice.png"
MARKUP = "<img src=x onerror=\"document.title='run'\">${1+1}{{2}}"
# `zoo demo`, but it looks for old files often, and logs every name that it looks up and address that it connects to.
# SIGUSR1 makes everything old, and SIGUSR2 logs whether a line's text is in memory.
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
        tab.get_by_role("link", name=caption).click()
    return started.value.suggested_filename, Path(started.value.path()).read_bytes()


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def verdict(tab, model):
    return tab.locator(".answer", has=tab.page.get_by_role("heading", name=model, exact=True)).locator(".verdict")


def result(tab):
    return tab.get_by_role("region", name="Result")


def pictured(page, tab):
    page.wait_for_function("image => image.naturalWidth > 0", arg=tab.locator(".pictures img").last.element_handle())


def test_every_page_of_a_pdf_is_searched_and_the_first_are_pictured(page):
    tab, sheet = open_tab(page, "Boxes"), Image.new("L", (40, 30), 255)
    upload(tab, "发票 #1.pdf", saved(sheet, "PDF", save_all=True, append_images=[sheet] * 11))
    expect(tab.locator(".summary")).to_contain_text("发票 #1.pdf · 12 pages · 0 boxes")
    expect(tab.locator(".notice")).to_contain_text("Nothing was found.")
    expect(tab.locator(".pictures img")).to_have_count(10)
    name, content = download(page, tab, "JSON")
    assert (name, len(content.splitlines())) == ("发票 #1.jsonl", 12)

    upload(tab, "book.tif", saved(sheet, "TIFF", save_all=True, append_images=[sheet] * 300))
    expect(tab.get_by_role("alert")).to_contain_text("book.tif has 301 pages; the demo's limit is 300")


def test_a_broken_or_refused_file_takes_the_last_result_away(page):
    tab = open_tab(page, "Ink cover")
    files = [{"name": name, "mimeType": "", "buffer": name.encode()} for name in ("notes.png", "more.png")]
    for given, cause in ((files[0], "notes.png is not an image"), (files, "one file at a time, and got 2")):
        tab.get_by_role("button", name="Example 1").click()
        expect(result(tab)).to_be_visible()
        tab.locator(".drop-zone input").set_input_files(given)
        expect(tab.get_by_role("alert")).to_contain_text(cause)
        expect(result(tab)).to_be_hidden()


def test_a_late_result_is_never_shown(page, tmp_path):
    tab = open_tab(page, "Echoing")
    texts = [f"hold {tmp_path / name / 'release'}" for name in "ab"]
    for text, name in zip(texts, "ab", strict=True):
        (tmp_path / name).mkdir()
        tab.get_by_label("Text", exact=True).fill(text)
        tab.get_by_role("button", name="Run").click()
    (tmp_path / "a/release").touch()
    expect(tab.locator(".answer-area code")).to_have_text(texts[0][::-1])
    expect(tab.locator(".answer-area code")).to_be_hidden()
    (tmp_path / "b/release").touch()
    expect(result(tab)).to_have_text(texts[1][::-1])


def test_a_page_given_as_a_line_points_to_its_tab(page):
    tab = open_tab(page, "Lines")
    upload(tab, "scan.pdf", saved(Image.open(INVOICE).convert("L"), "PDF"))
    expect(tab.locator(".advice")).to_contain_text("scan.pdf is not what this tab reads")
    upload(tab, "invoice.png", INVOICE.read_bytes())
    expect(tab.locator(".advice")).to_contain_text("invoice.png is not what this tab reads")
    expect(result(tab)).to_be_hidden()
    tab.get_by_role("link", name="Pages").press("Enter")
    expect(page.get_by_role("tab", name="Pages")).to_have_attribute("aria-selected", "true")


def test_tabbing_past_a_dropdown_closes_it(page):
    open_tab(page, "Lines").get_by_label("Model", exact=True).focus()
    expect(page.get_by_role("option").first).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("option")).to_have_count(0)


def test_a_pasted_picture_is_read(page):
    tab = open_tab(page, "Lines")
    page.evaluate(
        "bytes => navigator.clipboard.write("
        "[new ClipboardItem({'image/png': new Blob([new Uint8Array(bytes)], {type: 'image/png'})})])",
        list((EXAMPLES / "lines/2-chinese.png").read_bytes()),
    )
    page.keyboard.press("ControlOrMeta+V")
    expect(result(tab)).to_have_text("千里之行，始于足下。")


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
    expect(tab.locator(".answer h3")).to_have_text(["mnist-cnn", "hanzi-cnn"])
    expect(tab.locator(".verdict:visible")).to_have_text(["7"])

    tab.locator(".sketchpad button").click()
    expect(tab.locator(".verdict")).to_have_count(0)
    tab.locator(".example-images button").nth(3).click()
    expect(tab.locator(".verdict:visible")).to_have_text(["五"])
    expect(tab.locator(".answer h3")).to_have_text(["hanzi-cnn", "mnist-cnn"])
    inked = "pad => pad.getContext('2d').getImageData(0, 0, pad.width, pad.height).data.some(value => value < 99)"
    page.wait_for_function(inked, arg=tab.locator("canvas").element_handle())  # The pad shows the example.
    upload(tab, "blank.png", saved(Image.new("L", (40, 40), 255), "PNG"))
    expect(tab.get_by_role("status").first).to_have_text("Nothing was found.")


def test_a_sentence_is_classified_and_markup_stays_text(page):
    tab = open_tab(page, "Text")
    box, sentence = tab.get_by_role("textbox"), "A wonderful, moving film."
    box.fill(sentence)
    box.press("Enter")
    expect(tab.get_by_role("checkbox", name="guest-sorter")).to_be_checked()
    expect(tab.locator(".verdict:visible")).to_have_text(["positive", sentence])
    expect(tab.locator(".answer:has(.unsuited) h3")).to_have_text("textcnn.zh")
    tab.locator(".example-texts button").last.click()
    expect(tab.locator(".answer:has(.unsuited) h3")).to_have_text("textcnn")
    expect(tab.locator(".verdict").first).to_have_text("negative")
    box.fill(" ")
    box.press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text("The text is empty")

    box.fill(MARKUP)
    tab.get_by_role("button", name="Classify").click()
    expect(verdict(tab, "guest-sorter")).to_have_text(MARKUP)
    assert page.title() == "plugzoo"


def choose(tab, label, option):
    tab.get_by_label(label, exact=True).click()
    tab.page.get_by_role("option", name=option, exact=True).click()


def test_a_generators_settings_stay_and_its_samples_download_with_labels(page):
    tab = open_tab(page, "Generators", "synth-lines")
    tab.get_by_label("Height").fill("40")
    choose(tab, "Language", "de")
    expect(tab.get_by_label("Fonts")).to_have_count(0)
    open_tab(page, "Text")
    open_tab(page, "Generators").get_by_role("button", name="Generate").click()
    labels = [sample.target for sample in zoo.load("synth-lines", height=40, language="de").generate(12)]
    expect(tab.locator("figcaption")).to_have_text(labels)
    expect(tab.locator(".samples img").first).to_have_js_property("naturalHeight", 40)
    archive = zipfile.ZipFile(io.BytesIO(download(page, tab, "Images and labels")[1]))
    rows = [row.split("\t") for row in archive.read("labels.txt").decode().splitlines()]
    assert [label for name, label in rows if name in archive.namelist()] == labels

    tab.get_by_role("button", name="千里之行").click()
    expect(tab.get_by_label("Or draw this text")).to_have_value("千里之行，始于足下。")
    tab.get_by_role("button", name="Generate").click()
    expect(tab.locator("figcaption")).to_have_text(["千里之行，始于足下。"])
    tab.get_by_label("Or draw this text").fill("")


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("Count", "2.5", "Count must be a whole number from 1 to 24"),
        ("Seed", "-1", "Seed must be a whole number from 0 to"),
        ("Count", "100000", "Count must be a whole number from 1 to 24"),
        ("Height", "99999", "height: Input should be less than or equal to 1024"),
    ],
)
def test_a_bad_number_is_named_with_its_range(page, field, value, cause):
    tab = open_tab(page, "Generators")
    tab.get_by_label(field).fill(value)
    tab.get_by_label(field).press("Enter")
    expect(tab.get_by_role("alert")).to_contain_text(cause)
    tab.get_by_label(field).fill("10")


def test_examples_and_settings_follow_the_generator(page):
    tab = open_tab(page, "Generators", "synth-hanzi")
    expect(tab.locator(".example-texts button")).to_have_text(["一", "二", "三"])
    open_tab(page, "Generators", "guest-stamper")
    expect(tab.get_by_label("Serial")).to_have_value("12345678901234567891")
    tab.get_by_label("Serial").fill("12345678901234567893")
    choose(tab, "Ink", "grey")
    tab.get_by_role("button", name="Generate").click()
    expect(tab.locator("figcaption").first).to_have_text("12345678901234567893 grey")


def test_a_third_partys_tasks_have_pages(page):
    tab = open_tab(page, "Ink cover")
    expect(tab.locator(".lead")).to_have_text("See how much of a picture is <b>ink</b>.")
    tab.locator(".example-images button").nth(1).click()
    expect(result(tab)).to_have_text("25% ink")
    upload(tab, "black.bmp", saved(Image.new("L", (9, 9)), "BMP"))
    expect(result(tab)).to_have_text("100% ink")
    assert download(page, tab, "Per mille") == ("black.ink", "1000‰".encode())

    tab = open_tab(page, "Echoing")
    tab.locator(".example-texts button").last.click()
    expect(result(tab)).to_have_text("。了点不也再，了凉都饭，时小个两了等")
    tab.get_by_label("Text", exact=True).fill("crash")
    tab.get_by_role("button", name="Run").click()
    expect(tab.get_by_role("alert")).to_contain_text("guest-echo failed with RuntimeError")

    expect(open_tab(page, "Unloadable").get_by_role("alert")).to_contain_text("zoo-guest could not load")


def test_an_entry_without_weights_shows_how_to_train_it(page):
    tab = open_tab(page, "Boxes", "db.resnet18 (untrained)")
    expect(tab.locator(".answer-area .notice")).to_contain_text("zoo train db.resnet18 --out")


def test_every_model_is_listed_with_its_card(page):
    tab = open_tab(page, "All models")
    row = tab.locator(".model", has_text="guest-meter")
    expect(row.locator("summary").first).to_contain_text("Measures <b>ink</b>.")
    for summary in row.locator("summary").all():
        summary.press("Enter")
    row.get_by_role("button", name="Copy: Shell").press("Enter")
    assert page.evaluate("navigator.clipboard.readText()") == "zoo predict guest-meter image.png"
    expect(row.get_by_role("cell")).to_have_text(["blots", "0.875"])
    assert {entry.name for entry in zoo.list_models()} < set(tab.locator("summary > b").all_text_contents())
    states = {name: tab.locator(f"summary > b:text-is('{name}') + em") for name in ("ocr", "ppocr", "crnn.classic")}
    assert [state.inner_text() for state in states.values()] == ["ready", "download", "to train"]
    expect(tab.locator("summary > b:text-is('ppocr.det')")).to_be_hidden()

    tab.get_by_role("link", name="Try svm").click()
    expect(page.get_by_role("tabpanel").locator(".answer h3")).to_have_text(["svm"])


@pytest.mark.parametrize("model", ["on-the-web", "on-the-hub"])
def test_it_downloads_nothing_unasked(page, model):
    tab = open_tab(page, "Lines", f"{model} (download)")
    tab.locator(".example-images button").first.click()
    expect(tab.get_by_role("button", name=f"Download {model}")).to_be_visible()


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
    tab = open_tab(page, "Ink cover")
    upload(tab, "secret.png", INVOICE.read_bytes())
    expect(tab.get_by_role("status")).to_contain_text("secret.png")
    expect(tab.locator(".downloads")).to_contain_text("Downloads expire after 15 minutes.")
    pictured(page, tab)

    def files():
        return [file for file in demo.scratch.glob("zoo-demo-*/**/*") if file.is_file()]

    assert {"secret.png", "secret.ink"} < {file.name for file in files()}
    for file in files():
        os.utime(file, (time.time() - 16 * 60,) * 2)
    deadline = time.monotonic() + 20
    examples = {file.name for file in EXAMPLES.rglob("*.png")} | {f"example-{number}.png" for number in range(1, 5)}
    while {file.name for file in files()} != examples:
        assert time.monotonic() < deadline, files()
        time.sleep(0.1)
    tab.get_by_role("link", name="Per mille").click()
    expect(tab.get_by_role("alert")).to_contain_text("This download has expired")
    assert ["410" in fault for fault in page.faults] == [True]
    page.faults.clear()


def test_an_idle_visitors_results_leave_memory_and_the_page_still_works(page, demo):
    def held():
        asked = demo.log.read_text().count("HELD")
        demo.send_signal(signal.SIGUSR2)
        while len(answers := re.findall("HELD (True|False)\n", demo.log.read_text())) == asked:
            time.sleep(0.05)
        return answers[-1] == "True"

    tab = open_tab(page, "Lines", "crnn")
    upload(tab, "private.png", saved(Image.fromarray(drawn_line("Porcelain teapot", 30)), "PNG"))
    expect(result(tab)).to_have_text("Porcelain teapot")
    pictured(page, tab)
    assert held()
    demo.send_signal(signal.SIGUSR1)
    deadline = time.monotonic() + 60
    while held():
        assert time.monotonic() < deadline
        time.sleep(0.5)  # A search holds up the demo's event loop, which has to sweep.

    tab = open_tab(page, "Echoing")
    tab.get_by_label("Text", exact=True).fill("again")
    tab.get_by_role("button", name="Run").click()
    expect(result(tab)).to_have_text("niaga")


def test_stopping_it_leaves_no_file_and_no_traceback(page, demo):
    earlier = demo.log.read_text()
    demo.send_signal(signal.SIGINT)
    assert demo.wait(20) == 0
    assert demo.log.read_text() == earlier
    assert not list(demo.scratch.glob("zoo-demo-*"))
    page.faults.clear()
