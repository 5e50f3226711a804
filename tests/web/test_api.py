import io
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from playwright.sync_api import expect

import zoo

EXAMPLES = Path(zoo.__file__).with_name("tasks") / "examples"
QUEUE = 20
IMPATIENT = "import zoo.cli, zoo.serving.bodies as bodies; bodies.STALL_SECONDS = 0.2; zoo.cli.main()"


@pytest.fixture(scope="module")
def server(start):
    with start("serve", "--max-upload", "0.5", "--queue", str(QUEUE), ZOO_THREADS="2") as process:
        yield process


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        yield client


def picture(dark_rows=1, kind="PNG", **options):
    image = Image.new("L", (40, 20), 255)
    image.paste(0, (0, 0, 40, dark_rows))
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def upload(client, model, content, name="a.png", **options):
    return client.post(f"/predict/{model}", files={"file": (name, content)}, **options)


def echo(client, text):
    return client.post("/predict/guest-echo", json={"text": text})


def wait_for(client, under_way):
    wait_until(lambda: client.get("/health").json()["under_way"] == under_way)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def raw_request(url, head, body=b""):
    connection = socket.create_connection((urlsplit(url).hostname, urlsplit(url).port), timeout=60)
    connection.sendall(f"POST /predict/guest-echo HTTP/1.1\r\nHost: zoo\r\n{head}\r\n\r\n".encode() + body)
    return connection


def test_a_plugins_format_is_served_for_the_results_that_it_holds(client):
    answer = upload(client, "guest-meter", picture(5), params={"format": "per-mille"})
    assert (answer.text, answer.headers["content-type"]) == ("250‰", "text/x-ink; charset=utf-8")
    refused = upload(client, "guest-reader", picture(), params={"format": "per-mille"})
    assert (refused.status_code, "are: text, json, csv, markdown" in refused.text) == (422, True)
    assert "per-mille" in client.get("/openapi.json").text


def test_it_listens_on_loopback_and_loads_a_model_on_first_use(server, client):
    assert urlsplit(server.url).hostname == "127.0.0.1"
    assert "guest-sorter" not in client.get("/health").json()["loaded"]
    answer = client.post("/predict/guest-sorter", json={"text": "好"}).json()
    assert answer == {
        "results": [{"source": "好", "label": "好", "confidence": 0.75, "scores": {"好": 0.75, "other": 0.25}}]
    }
    assert "guest-sorter" in client.get("/health").json()["loaded"]


def test_it_lists_built_in_and_third_party_models(client):
    listed = client.get("/models").json()["results"]
    assert {"name": "guest-meter", "task": "ink-cover", "pretrained": True, "plugin": "guest"} in listed
    assert {entry.name for entry in zoo.list_models()} < {row["name"] for row in listed}


def test_a_third_party_task_has_an_endpoint(client):
    answer = upload(client, "guest-meter", picture(5), "发票 1.PNG").json()
    assert answer == {"results": [{"source": "发票 1.PNG", "share": 0.25}]}


def test_a_page_reads_as_in_the_library(client):
    page = EXAMPLES / "pages/1-invoice.png"
    rows = upload(client, "ocr", page.read_bytes(), str(page)).json()["results"]
    assert rows == zoo.load("ocr").predict(page).rows()
    assert "Porcelain teapot" in rows[0]["text"]


def test_parameters_are_settings_for_one_request_alone(client, typeset, tmp_path):
    first, second = (typeset([(20, 20, text)], (400, 80)) for text in ("Invoice 4711", "Total 1250"))
    first.save(file := tmp_path / "two.tif", save_all=True, append_images=[second])

    def read(**settings):
        return upload(client, "ocr", file.read_bytes(), str(file), params=settings).json()["results"]

    settings = {"words": True, "pages": "2", "allowlist": "0123456789"}
    assert read(**settings) == zoo.load("ocr", **settings).predict(file).rows()
    assert [row["text"] for row in read(allowlist="0123456789")] == ["4711", "1250"]
    assert [row["text"] for row in read()] == ["Invoice 4711", "Total 1250"]


def test_a_lines_allowlist_does_not_outlast_its_request(client, typeset_line):
    typeset_line("Total 1250").save(file := io.BytesIO(), "PNG")
    settings = [{}, {"allowlist": "0123456789"}, {"allowlist": "Total"}, {}]
    texts = [upload(client, "crnn", file.getvalue(), params=one).json()["results"][0]["text"] for one in settings]
    assert texts[:2] + texts[3:] == ["Total 1250", "1250", "Total 1250"] and texts[2].startswith("Total")


def test_a_stream_has_a_line_for_each_page_and_each_error(client):
    page, file = Image.new("L", (64, 64), "white"), io.BytesIO()
    page.save(file, "PDF", save_all=True, append_images=[page, page])
    files = [("file", ("a.pdf", file.getvalue().replace(b"\xff\xd8", b"\0\0", 1))), ("file", ("b.png", b""))]
    answer = client.post("/predict/guest-reader?stream=true", files=files)
    rows = [(row["source"], row.get("page"), "error" in row) for row in map(json.loads, answer.iter_lines())]
    assert (answer.status_code, answer.headers["content-type"]) == (200, "application/x-ndjson")
    assert rows == [("a.pdf", 1, True), ("a.pdf", 2, False), ("a.pdf", 3, False), ("b.png", None, True)]


def test_a_stream_that_a_bug_ends_says_so(client):
    answer = client.post("/predict/guest-echo?stream=true", json={"text": ["a"] * 8 + ["crash"]})
    *rows, last = map(json.loads, answer.iter_lines())
    assert len(rows) == 8 and "RuntimeError" in last["error"] and "secret" not in answer.text


def test_each_page_of_a_document_is_a_result(client):
    tiff = picture(kind="TIFF", save_all=True, append_images=[Image.new("L", (50, 60))])
    rows = upload(client, "guest-reader", tiff, "two.tif").json()["results"]
    assert [(row["source"], row["page"], row["width"]) for row in rows] == [("two.tif", 1, 40), ("two.tif", 2, 50)]
    refused = upload(client, "guest-reader", tiff, "two.tif", params={"format": "png"})
    assert (refused.status_code, "two.tif has 2 pages" in refused.text) == (422, True)


def test_unread_lines_are_listed_and_counted(client):
    [row] = upload(client, "guest-reader", picture(20)).json()["results"]
    assert (len(row["unread"]), row["text"][-1]) == (1, "\ufffd")
    answers = [upload(client, "guest-reader", picture(rows), params={"format": "pdf"}) for rows in (20, 1)]
    assert [answer.headers.get("Zoo-Warning") for answer in answers] == ["1 line could not be read", None]


def test_a_result_comes_in_other_formats_and_a_pdf_is_read(client):
    def as_format(name):
        return upload(client, "guest-reader", picture(), params={"format": name})

    assert as_format("text").text == "=1+1 <b>你好</b>\n"
    assert "a.png,1,'=1+1" in as_format("csv").text
    assert "&lt;b&gt;" in as_format("hocr").text
    pdf = as_format("pdf")
    assert pdf.headers["content-type"] == "application/pdf"
    [row] = upload(client, "guest-reader", pdf.content, "a.pdf").json()["results"]
    assert (row["source"], row["page"]) == ("a.pdf", 1)


def test_an_upload_is_turned_upright_by_its_exif(client):
    exif = Image.Exif()
    exif[274] = 6
    [row] = upload(client, "guest-reader", picture(kind="JPEG", exif=exif)).json()["results"]
    assert (row["width"], row["height"]) == (20, 40)


def test_a_generator_answers_with_its_picture(client):
    [row] = client.post("/predict/synth-lines", json={"text": "你好"}).json()["results"]
    drawn = client.post("/predict/synth-lines?format=png", json={"text": "你好"})
    assert Image.open(io.BytesIO(drawn.content)).size == (row["width"], row["height"])


@given(st.text(max_size=50).filter(lambda text: text not in ("crash", "refuse") and not text.startswith("hold ")))
def test_any_text_arrives_whole(client, text):
    [row] = echo(client, text).json()["results"]
    assert (row["source"], row["backwards"]) == (text, text[::-1])


@given(st.binary(max_size=60), st.integers(0, 80))
def test_a_damaged_file_is_never_the_servers_fault(client, noise, kept):
    assert upload(client, "guest-meter", picture()[:kept] + noise).status_code in (200, 422)


@given(st.lists(st.sampled_from(["a", "好", "", "refuse"]), max_size=30))
def test_several_texts_keep_their_order_and_a_bad_one_loses_no_other(client, texts):
    answer = echo(client, texts)
    assert answer.status_code == (422 if "refuse" in texts else 200)
    assert ("detail" in answer.json()) == ("refuse" in texts)
    if texts != ["refuse"]:
        rows = answer.json()["results"]
        assert [(row["source"], "error" in row) for row in rows] == [(text, text == "refuse") for text in texts]


def test_several_files_in_one_request_give_what_each_gives_alone(client):
    files = [("file", (f"{rows}.png", picture(rows))) for rows in range(1, 20)]
    alone = [client.post("/predict/guest-meter", files=[file]).json()["results"][0] for file in files]
    assert client.post("/predict/guest-meter", files=files).json() == {"results": alone}
    answer = client.post("/predict/guest-meter", files=[files[0], ("file", ("bad.png", b"")), files[1]])
    refusal = {"source": "bad.png", "error": "bad.png is empty."}
    assert answer.status_code == 422
    assert answer.json() == {"detail": refusal["error"], "results": [alone[0], refusal, alone[1]]}


def test_a_file_with_a_damaged_page_gives_its_error_and_its_other_pages(client):
    page, file = Image.new("L", (64, 64), "white"), io.BytesIO()
    page.save(file, "PDF", save_all=True, append_images=[page])
    answer = client.post("/predict/db", files={"file": ("a.pdf", file.getvalue().replace(b"\xff\xd8", b"\0\0", 1))})
    error, read = answer.json()["results"]
    assert answer.status_code == 422 and "page 1 of a.pdf" in error["error"]
    assert read == {"source": "a.pdf", "page": 2, "boxes": []}


def test_requests_of_any_size_side_by_side_get_their_own_results(client):
    requests = [[f"{size} {number}" for number in range(size)] for size in [1, 3, 40, 0, 7, 2] * 20]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda texts: echo(client, texts).json()["results"], requests))
    assert [[row["backwards"][::-1] for row in rows] for rows in answers] == requests


def test_json_saved_by_notepad_reads_the_same(client):
    answer = client.post("/predict/guest-echo", content='{"text": "你好"}\r\n'.encode("utf-8-sig"))
    assert answer.json()["results"][0]["backwards"] == "好你"


FILE = {"files": {"file": ("a.png", picture())}}


@pytest.mark.parametrize(
    ("model", "body", "status", "cause"),
    [
        ("guest-metre", FILE, 404, "Did you mean 'guest-meter'?"),
        ("log.txt", FILE, 404, "No model named 'log.txt'"),  # A file in the server's own folder.
        ("crnn.classic", FILE, 409, "zoo train crnn.classic"),
        ("guest-meter", {"json": {"text": "log.txt"}}, 415, "multipart field named 'file'"),
        ("guest-echo", FILE, 415, "JSON"),
        ("guest-meter", {"files": {"image": ("a.png", picture())}}, 422, "No file was sent"),
        ("guest-meter", {"files": {"file": (None, "log.txt")}}, 422, "No file was sent"),
        ("guest-meter", {"files": [("file", ("a.png", picture()))] * 1001}, 400, "Too many files"),
        ("guest-meter", {"files": {"file": ("a.png", picture()), "more": ("b.png", b"")}}, 422, "'more' would not"),
        ("guest-meter", FILE | {"data": {"pages": "2"}}, 422, "Settings go in the address"),
        ("guest-echo", {"json": {"text": ["a"] * 1001}}, 413, "the limit is 1,000"),
        ("guest-echo", {"json": {"text": ["a", 7]}}, 422, "valid string"),
        ("guest-echo?format=text", {"json": {"text": ["a", "b"]}}, 422, "for one input"),
        ("guest-meter", {"content": b"x", "headers": {"content-type": "multipart/form-data"}}, 400, "boundary"),
        (
            "guest-meter",
            {"content": b"x", "headers": {"content-type": "multipart/form-data; boundary=b"}},
            400,
            "multipart",
        ),
        ("guest-meter", {"files": {"file": ("a.png", b"")}}, 422, "a.png is empty"),
        ("guest-meter", {"files": {"file": ("a.png", b"words")}}, 422, "a.png is not"),
        ("guest-meter", {"files": {"file": ("cut.png", picture()[:50])}}, 422, "cut.png"),
        ("guest-meter", {"files": {"file": ("a.pgm", b"P5 10000 10000 255 ")}}, 422, "the limit is 80,000,000"),
        ("guest-meter", {"files": {"file": ("a.png", bytes(600_000))}}, 413, "limit of 0.5 MB"),
        ("guest-meter?format=png", FILE, 422, "are: text, json, csv, per-mille."),
        ("guest-echo", {"json": {"text": "a", "words": True}}, 422, "Settings go in the address"),
        ("ocr?word=true", FILE, 422, "Did you mean 'words'?"),
        ("ocr?words=perhaps", FILE, 422, "words: Input should be a valid boolean"),
        ("ocr?pages=0", FILE, 422, "They count from 1"),
        ("ocr?pages=2", FILE, 422, "a.png has no page 2"),
        ("ocr?pages=1&pages=2", FILE, 422, "once"),
        ("ocr?allowlist=" + "1" * 5000, FILE, 422, "at most 4,096"),
        ("ocr?allowlist=😀", FILE, 422, "cannot read: 😀"),
        ("ocr?recognizer=log.txt", FILE, 422, "has no parameter 'recognizer'"),
        ("ocr?recognizer.rehearsal_data=log.txt", FILE, 422, "has no parameter"),
        ("crnn?rehearsal_data=log.txt", FILE, 422, "may change are: allowlist."),
        ("guest-meter?self=1&device=cuda", FILE, 422, "may change are: none."),
        ("guest-meter?stream=perhaps", FILE, 422, "stream: Input should be"),
        ("guest-meter?stream=true&format=csv", FILE, 422, "Only JSON is streamed"),
        ("guest-echo", {"content": b"{"}, 422, "Invalid JSON"),
        ("guest-echo", {"content": b'{"text": "\\ud800"}'}, 422, "Invalid JSON"),
        ("guest-echo", {"content": '{"text": "你好"}'.encode("gbk")}, 422, "not UTF-8"),
        ("guest-echo", {"json": {"txt": "a"}}, 422, "Field required"),
        ("guest-echo", {"json": {"text": 7}}, 422, "valid string"),
        ("guest-echo", {"json": {"text": "a" * 100_001}}, 413, "the limit is 100,000"),
        ("guest-echo", {"json": {"text": "refuse"}}, 422, "not that"),
    ],
)
def test_bad_input_gets_its_cause(client, model, body, status, cause):
    answer = client.post(f"/predict/{model}", **body)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert client.get("/health").json()["under_way"] == 0


def test_a_file_of_exactly_the_limit_is_taken(client):
    assert upload(client, "guest-meter", picture().ljust(2**19, b"\0")).status_code == 200


def test_an_oversized_body_is_refused_before_it_is_sent_or_as_it_comes(server, client):
    with raw_request(server.url, "Content-Length: 9000000000") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")
    assert client.post("/predict/guest-echo", content=(b" " * 100_000 for _ in range(6))).status_code == 413


def test_a_sender_that_leaves_gives_up_its_place(server, client):
    with raw_request(server.url, "Content-Length: 100", b"{"):
        wait_for(client, 1)
    wait_for(client, 0)


def test_a_sender_that_falls_silent_gives_up_its_place(start):
    with (
        start("serve", program=("-c", IMPATIENT)) as server,
        raw_request(server.url, "Content-Length: 100", b"{") as connection,
    ):
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_a_stream_that_nobody_reads_gives_up_its_place(start):
    with (
        start("serve", program=("-c", IMPATIENT.replace("0.2", "2"))) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        client.stream("POST", "/predict/guest-echo?stream=true", json={"text": ["a" * 100_000] * 200}) as answer,
    ):
        wait_for(client, 0)
        with pytest.raises(httpx.RemoteProtocolError):
            answer.read()


def test_a_full_queue_answers_503_and_those_in_it_are_batched_without_sharing_failures(client, tmp_path):
    release = tmp_path / "release"
    texts = [f"hold {release}"] * 3 + ["crash", "refuse"] + [f"text {number}" for number in range(QUEUE - 5)]
    with ThreadPoolExecutor(QUEUE) as pool:
        try:
            pending = []
            for text in texts:
                pending.append(pool.submit(echo, client, text))
                wait_for(client, len(pending))
                # Two held in one batch would leave one of the two predicting threads free to empty the queue.
                wait_until(lambda: len(list(tmp_path.glob("held-*"))) == min(len(pending), 2))
            refused = echo(client, "one too many")
        finally:
            release.touch()
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
    answers = [answer.result() for answer in pending]
    assert [answer.status_code for answer in answers] == [200] * 3 + [500, 422] + [200] * (QUEUE - 5)
    assert "RuntimeError" in answers[3].text and "secret" not in answers[3].text
    rows = [answer.json()["results"][0] for answer in answers[5:]]
    assert [row["backwards"][::-1] for row in rows] == texts[5:]
    assert max(row["batch"] for row in rows) == 8
    assert echo(client, "room again").status_code == 200


def test_sixteen_clients_get_the_serial_results(client):
    lines = [file.read_bytes() for file in sorted((EXAMPLES / "lines").iterdir())]
    serial = [upload(client, "crnn", line).json() for line in lines]
    assert len({json.dumps(answer) for answer in serial}) == len(lines)
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda line: upload(client, "crnn", line).json(), lines * 50)) == serial * 50


def test_a_request_under_way_outlives_the_signal_to_stop(start, tmp_path):
    release = tmp_path / "release"
    with (
        start("serve") as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        pending = pool.submit(echo, client, f"hold {release}")
        wait_for(client, 1)
        server.terminate()
        with pytest.raises(httpx.TransportError):
            wait_for(client, 2)
        release.touch()
        assert pending.result().status_code == 200


def test_a_taken_port_is_one_message(server, cli):
    done = cli("serve", "--port", urlsplit(server.url).port)
    assert done.returncode == 1
    assert done.stderr.startswith("error: Cannot listen on 127.0.0.1:") and done.stderr.count("\n") == 1


def test_the_schema_gives_the_parameters_bodies_and_answers(client):
    paths = client.get("/openapi.json").json()["paths"]
    predict, of_texts = paths["/predict/ocr"]["post"], paths["/predict/guest-echo"]["post"]
    parameters = {parameter["name"]: parameter["schema"] for parameter in predict["parameters"]}
    assert {"json", "hocr", "pdf"} <= set(parameters["format"]["enum"]) and parameters["words"] == {"type": "boolean"}
    assert [parameter["name"] for parameter in of_texts["parameters"]] == ["format", "stream"]
    assert [[*one["requestBody"]["content"]] for one in (predict, of_texts)] == [
        ["multipart/form-data"],
        ["application/json"],
    ]
    answers = {status: answer["content"] for status, answer in predict["responses"].items()}
    assert "application/pdf" in answers["200"]
    assert answers["200"]["application/json"]["schema"]["$ref"].endswith("/Results")
    assert answers["422"]["application/json"]["schema"]["$ref"].endswith("/Refusal")


def test_the_api_can_be_tried_from_its_docs_with_no_other_host(server, browser):
    page = browser.new_page()
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(server.url)

    def execute(model, output="json"):
        (part := page.locator(f".opblock:has([data-path='/predict/{model}'])")).locator("[data-path]").click()
        part.locator("[data-param-name=format] select").select_option(output)
        if model != "guest-echo":
            file = {"name": "a.png", "mimeType": "image/png", "buffer": picture(5)}
            part.locator("input[type=file]").set_input_files(file)
        part.get_by_role("button", name="Execute").click()
        return part.locator(".live-responses-table")

    expect(execute("guest-meter")).to_contain_text('"share": 0.25')
    expect(execute("guest-echo")).to_contain_text(".mlif ynnuf ,mraw A")
    with page.expect_download() as download:
        execute("guest-reader", "pdf").get_by_role("link", name="Download file").click()
    made = httpx.post(f"{server.url}/predict/guest-reader?format=pdf", files={"file": picture(5)}, trust_env=False)
    assert (download.value.suggested_filename, Path(download.value.path()).read_bytes()) == ("a.pdf", made.content)
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []
