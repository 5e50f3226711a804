"""The demo as a team shares it: behind a login, over plain HTTP, on a phone, with a tuned model and one from a hub."""

import hashlib
import html
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

import zoo
from zoo.registry.catalog import catalog
from zoo_demo import markup

USER, PASSWORD = "anna", "pass:wörd"


@pytest.fixture(scope="module")
def hub():
    """Answers as the hub does for one repository, once it is `open`, and records the paths asked for."""
    entry = catalog().entries["mnist-cnn.tiny"]
    content = zoo.fetch_weights(entry.weights, entry.folder).read_bytes()

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.asked.append(self.path)
            self.send_response(200 if server.open else 404)
            headers = {"X-Repo-Commit": "a" * 40, "ETag": '"tag"'} if server.open else {"X-Error-Code": "RepoNotFound"}
            for key, value in (headers | {"Content-Length": len(content) * server.open}).items():
                self.send_header(key, str(value))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(content * server.open)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.open, server.sha256 = [], False, hashlib.sha256(content).hexdigest()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def demo(start, hub, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    shown = markup.how_to_train(catalog().entries["mnist-cnn.quick"], "")
    train, register, launch = html.unescape("\n".join(re.findall("<code>(.*?)</code>", shown, re.DOTALL))).splitlines()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    script = f"{train} synth-hanzi --set count=100 --set batch_size=20 --set min_steps=0 && {register}"
    subprocess.run(script, shell=True, cwd=home, env=os.environ | {"PATH": path}, check=True)
    assert launch == "ZOO_REGISTRY=mine.yaml zoo demo"

    weights = {"file": "hf://org/digits", "sha256": hub.sha256, "licence": "MIT"}
    entry = {"task": "image-classification", "architecture": "mnist-cnn", "weights": weights}
    (home / "hub.yaml").write_text(json.dumps({"models": {"digits": entry}}))
    variables = {
        "ZOO_REGISTRY": os.pathsep.join(str(home / name) for name in ("mine.yaml", "hub.yaml")),
        "ZOO_DEMO_LOGIN": f"{USER}:{PASSWORD}",
        "HF_HOME": str(home),
        "HF_HUB_OFFLINE": "0",
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
    }
    with start("demo", **variables) as process:
        yield process


@pytest.fixture(scope="module")
def page(browser, demo):
    login = {"username": USER, "password": PASSWORD}
    page = browser.new_page(
        viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True, http_credentials=login
    )
    page.set_default_timeout(60_000)
    # As over plain HTTP. The test reads the clipboard through the real one.
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script("window.realClipboard = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.goto(demo.url)
    return page


def open_tab(page, title):
    tab = page.get_by_role("tab", name=title, exact=True)
    tab.tap()
    page.wait_for_timeout(300)
    if tab.get_attribute("aria-selected") != "true":  # A tap during the last test's scroll only stops the scroll.
        tab.tap()
    return page.get_by_role("tabpanel")


def test_nothing_is_served_without_the_login(demo):
    assert urlsplit(demo.url).hostname == "127.0.0.1"
    with httpx.Client(base_url=demo.url, trust_env=False) as client:
        for path in ("/", "/config", "/chinese.otf", "/gradio_api/file=a", "/gradio_api/upload", "/workbench/a"):
            for login in (None, (USER, "wrong"), ("", "")):
                assert client.get(path, auth=login).status_code == client.post(path, auth=login).status_code == 401
        assert client.get("/config", auth=(USER, PASSWORD)).status_code == 200
    assert PASSWORD not in demo.log.read_text()


@pytest.mark.parametrize("login", ["", "anna", "anna:"])
def test_half_a_login_is_refused(login):
    command, variables = [sys.executable, "-m", "zoo", "demo", "--port", "0"], os.environ | {"ZOO_DEMO_LOGIN": login}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, "take USER:PASSWORD" in done.stderr) == (1, True)


def test_the_pad_ignores_a_second_finger_and_fits_with_its_answer(page):
    tab = open_tab(page, "Handwriting")
    expect(tab.locator("canvas")).to_be_visible()
    pad, screen = tab.locator("canvas").bounding_box(), page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"id": id, "x": pad["x"] + x, "y": pad["y"] + y} for id, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch("touchStart", (110, 40))
    touch("touchStart", (110, 40), (20, 200))
    touch("touchMove", (210, 40), (300, 190))
    touch("touchMove", (150, 180), (20, 120))
    touch("touchEnd")
    expect(tab.locator(".verdict").first).to_have_text("7")
    for shown in (tab.locator(".verdict").first, tab.locator("canvas")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_an_error_comes_into_view(page):
    tab = open_tab(page, "Generators")
    tab.get_by_label("Count").fill("0")
    tab.get_by_role("button", name="Generate").tap()
    expect(tab.get_by_role("alert")).to_be_in_viewport(ratio=0.99)


def test_copying_works_over_plain_http(page):
    row = open_tab(page, "All models").locator(".model", has_text="Reads one handwritten digit.")
    row.locator("summary").first.tap()
    row.get_by_role("button", name="Copy: Python").tap()
    assert page.evaluate("realClipboard.readText()") == 'import zoo\nprint(zoo.load("mnist-cnn").predict("image.png"))'


def try_on_an_example(page, model):
    open_tab(page, "All models").get_by_role("link", name=f"Try {model}", exact=True).tap()
    tab = page.get_by_role("tabpanel")
    expect(tab.locator(".answer h3")).to_have_text([model])
    tab.get_by_role("button", name="Example 2").tap()
    return tab.locator(".verdict")


def test_a_model_trained_as_the_page_says_opens(page):
    expect(try_on_an_example(page, "my-mnist-cnn.quick")).to_have_text(re.compile("^[一二三四五六七八九十]$"))


def test_only_the_button_downloads_and_the_model_then_predicts(page, hub):
    tab = open_tab(page, "All models")
    assert hub.asked == []
    tab.get_by_role("button", name="Download digits").tap()
    expect(tab.get_by_role("alert").last).to_contain_text("Cannot get hf://org/digits")
    hub.open = True
    tab.get_by_role("button", name="Download digits").tap()
    expect(tab.get_by_role("link", name="Try digits")).to_be_visible()
    assert set(hub.asked) == {"/org/digits/resolve/main/model.safetensors"}

    hub.asked.clear()
    page.reload()
    expect(try_on_an_example(page, "digits")).to_have_text("3")
    expect(page.get_by_role("checkbox", name="digits", exact=True)).to_be_checked()
    assert hub.asked == []
