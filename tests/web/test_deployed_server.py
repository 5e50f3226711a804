"""What a server that others use needs: fair turns, limits, a key, metrics and a log."""

import io
import json
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest
from PIL import Image
from prometheus_client.parser import text_string_to_metric_families

KEY = "s3cret-key"
PAGES = 400
#: `guest-reader` notes each page's width, and a page 7 pixels high takes a while.
WATCHED = """
import time, zoo.cli, zoo_guest
predict = zoo_guest.Reader.predict_batch
def watched(self, inputs):
    with open("widths", "a") as file:
        print(inputs[0].shape[1], file=file)
    time.sleep(0.2 * (len(inputs[0]) == 7))
    return predict(self, inputs)
zoo_guest.Reader.predict_batch = watched
zoo.cli.main()
"""


@pytest.fixture(scope="module")
def server(start):
    with start("serve", "--max-pages", str(PAGES), program=("-c", WATCHED), ZOO_THREADS="2", ZOO_API_KEY=KEY) as server:
        yield server


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(
        base_url=server.url, headers={"Authorization": f"Bearer {KEY}"}, timeout=60, trust_env=False
    ) as client:
        yield client


def document(pages, width, height=7, kind="TIFF", name="long.tif"):
    page, file = Image.new("L", (width, height), 255), io.BytesIO()
    page.save(file, kind, save_all=True, append_images=[page] * (pages - 1))
    return {"file": (name, file.getvalue())}


def sent(client, files, query=""):
    """The connection of a request whose answer nobody waits for."""
    request, address = client.build_request("POST", "/", files=files), urlsplit(str(client.base_url))
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    connection = socket.create_connection((address.hostname, address.port), timeout=60)
    connection.sendall(f"POST /predict/guest-reader{query} HTTP/1.1\r\n{head}\r\n".encode() + request.read())
    return connection


def pages_read(server, width):
    file = server.folder / "widths"
    return file.read_text().split().count(str(width)) if file.exists() else 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def logged(server):
    return [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]


@pytest.mark.parametrize(("query", "width"), [("", 21), ("?format=pdf", 22), ("?stream=true", 23)])
def test_work_stops_when_its_client_leaves(server, client, query, width):
    before = sum(line["status"] == 499 for line in logged(server))
    with sent(client, document(PAGES, width), query):
        wait_until(lambda: pages_read(server, width))
    wait_until(lambda: sum(line["status"] == 499 for line in logged(server)) > before)
    assert client.get("/health").json()["under_way"] == 0
    read = pages_read(server, width)
    client.post("/predict/guest-reader", files=document(4, 20)).raise_for_status()  # Time for two more of its pages.
    assert pages_read(server, width) <= read + 1 < PAGES / 2
    assert "Traceback" not in server.log.read_text()


def test_long_documents_take_turns_and_hold_up_no_short_one(server, client):
    widths = (31, 32, 33)
    with ExitStack() as stack:
        for width in widths:
            stack.enter_context(sent(client, document(PAGES, width)))
        wait_until(lambda: all(pages_read(server, width) for width in widths))
        for pages in (1, 2):
            assert len(client.post("/predict/guest-reader", files=document(pages, 30, 20)).json()["results"]) == pages
        assert max(pages_read(server, width) for width in widths) < PAGES / 4


def test_a_streams_first_page_comes_before_its_last_is_read(server, client):
    with client.stream("POST", "/predict/guest-reader?stream=true", files=document(PAGES, 41)) as answer:
        assert json.loads(next(lines := answer.iter_lines()))["page"] == 1
        assert pages_read(server, 41) < PAGES / 2 and client.get("/health").json()["under_way"] == 1
        assert json.loads(next(lines))["page"] == 2


def test_too_many_pages_are_refused_unread_and_some_can_be_chosen(server, client):
    halves = [*document(PAGES // 2, 51).items(), *document(PAGES // 2 + 1, 51).items()]
    refused = client.post("/predict/guest-reader", files=halves)
    assert (refused.status_code, pages_read(server, 51)) == (413, 0) and f"The limit is {PAGES}" in refused.text
    long = document(PAGES + 1, 51, 20)
    assert "?pages=" in client.post("/predict/ocr", files=long).json()["detail"]
    assert [row["page"] for row in client.post("/predict/ocr?pages=400-", files=long).json()["results"]] == [400, 401]


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer wrong", f"Bearer {KEY}x", f"Basic {KEY}", "Bearer 密".encode()]
)
def test_the_key_guards_all_but_health_and_the_docs(client, header):
    def status(method, path):
        return client.request(method, path, headers={"Authorization": header}).status_code

    guarded = [("POST", "/predict/guest-echo"), ("POST", "/predict/nothing"), ("GET", "/models"), ("GET", "/metrics")]
    assert [status(*request) for request in guarded] == [401] * 4
    assert [status("GET", path) for path in ("/health", "/docs")] == [200] * 2


def test_an_empty_key_does_not_leave_the_server_open(cli, monkeypatch):
    monkeypatch.setenv("ZOO_API_KEY", "")
    assert "is empty" in cli("serve", "--port", 0, timeout=60).stderr


def test_metrics_and_the_log_count_requests_and_hold_nothing_of_the_clients(server, client):
    client.post("/predict/guest-echo", json={"text": ["private", "words"]})
    client.post("/predict/guest-meter", files={"file": ("private.png", b"")})
    client.post("/predict/guest-meter?private=private")
    client.post("/predict/private")
    client.get("/private", headers={"User-Agent": "private", "X-Forwarded-For": "private"})
    text = client.get("/metrics").text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(sample.name, *sorted(sample.labels.values())): sample.value for sample in samples}
    assert values["zoo_requests_total", "/predict/{model}", "422", "guest-meter"] == 2
    assert (values["zoo_pages_total", "guest-echo"], values["zoo_request_seconds_count", "guest-echo"]) == (2, 1)
    [line] = [line for line in logged(server) if line["model"] == "guest-echo"]
    assert (line["client"], line["method"], line["status"], line["pages"]) == ("127.0.0.1", "POST", 200, 2)
    assert [word for word in ("private", KEY) if word in text + server.log.read_text()] == []
