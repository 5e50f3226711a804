"""Users' registries, weights from the hub, and model cards."""

import hashlib
import io
import shutil
import subprocess
import sys
import threading
from http.client import IncompleteRead
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml
from huggingface_hub import constants
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import zoo
from zoo.models.examples import drawn_line
from zoo.registry.cards import entry_card, entry_of, model_card
from zoo.registry.catalog import catalog
from zoo.registry.status import Status, plain_scores, status_of
from zoo.reports import write_report
from zoo.schema import Entry
from zoo.training.run import Report, Run

SEVEN = drawn_line(" 7 ", 40)


def registry(path, monkeypatch, text, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    monkeypatch.setenv("ZOO_REGISTRY", str(path))


def naming(file, checksum, name="mine", architecture="shapes"):
    weights = {"file": file, "sha256": checksum, "licence": "MIT"}
    entry = {"task": "image-classification", "architecture": architecture, "weights": weights}
    return yaml.safe_dump({"models": {name: entry}}, allow_unicode=True)


@pytest.fixture
def checksum(trained):
    return hashlib.sha256((trained / "best.safetensors").read_bytes()).hexdigest()


@pytest.fixture
def hub(trained, tmp_path, monkeypatch):
    """A local server that answers as the hub does for one repository. It records the paths asked for."""
    content, asked = (trained / "best.safetensors").read_bytes(), []
    files = {"/org/digits/resolve/main/model.safetensors", "/org/digits/resolve/v2/other.safetensors"}

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            found = self.path in files
            self.send_response(200 if found else 404)
            headers = {"X-Repo-Commit": "a" * 40, "ETag": '"tag"'} if found else {"X-Error-Code": "RepoNotFound"}
            for key, value in (headers | {"Content-Length": len(content) * found}).items():
                self.send_header(key, str(value))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(content * (self.path in files))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}"
        template = endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        for key, value in {
            "ENDPOINT": endpoint,
            "HUGGINGFACE_CO_URL_TEMPLATE": template,
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": False,
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
        }.items():
            monkeypatch.setattr(constants, key, value)
        yield asked
        server.shutdown()


@pytest.mark.parametrize("address", ["hf://org/digits", "hf://org/digits/", "hf://org/digits@v2/other.safetensors"])
def test_weights_open_from_the_hub(hub, trained, address):
    assert zoo.load(address).predict(SEVEN) == zoo.load(trained).predict(SEVEN)


@pytest.mark.parametrize(("address", "cause"), [("hf://org/missing", "404"), ("hf://digits", "not a hub address")])
def test_a_wrong_hub_address_is_one_line(hub, address, cause):
    with pytest.raises(zoo.ZooError, match=cause) as raised:
        zoo.load(address)
    assert "\n" not in str(raised.value)


def test_an_entry_on_the_hub_is_fetched_once(hub, checksum, tmp_path, monkeypatch):
    registry(tmp_path / "registry.yaml", monkeypatch, naming("hf://org/digits", checksum))
    zoo.load("mine")
    hub.clear()
    assert zoo.load("mine").labels == ["0", "1", "7"]
    assert hub == []


def test_an_entrys_state_follows_its_download_and_asks_no_host(hub, trained, checksum, tmp_path, monkeypatch):
    registry(tmp_path / "registry.yaml", monkeypatch, naming("hf://org/digits", checksum))
    entry = catalog().entries["mine"]
    assert (status_of(entry), hub) == (Status("download", None), [])
    zoo.load("mine")
    assert status_of(entry) == Status("ready", (trained / "best.safetensors").stat().st_size)


def test_a_pipelines_state_and_size_are_its_parts():
    def pipeline(recognizer):
        config = {"detector": "db", "recognizer": recognizer}
        return status_of(Entry(name="mine", task="ocr", architecture="ocr", ready=True, config=config))

    assert pipeline("crnn") == Status("ready", sum(status_of(catalog().entries[part]).size for part in ("db", "crnn")))
    assert pipeline("crnn.classic") == Status("to train", None)


def test_scores_are_put_in_plain_words_where_the_metric_is_known():
    metrics = {"books": {"cer": 0.0123, "accuracy": 0.5}, "empty": {}, "blots": {"closeness": 0.875}}
    entry = Entry(task="ocr", architecture="ocr", metrics=metrics)
    assert plain_scores(entry) == ["books: 1.2% of characters wrong", "blots: closeness 0.875"]


def test_a_damaged_copy_in_the_hubs_cache_is_fetched_again(hub, checksum, tmp_path, monkeypatch):
    registry(tmp_path / "registry.yaml", monkeypatch, naming("hf://org/digits", checksum))
    zoo.load("mine")
    [cached] = (tmp_path / "hub").rglob("model.safetensors")
    cached.write_bytes(b"cut short")
    assert zoo.load("mine").labels == ["0", "1", "7"]


@pytest.mark.parametrize("first", ["zoo", "huggingface_hub.constants"])
def test_the_hub_gets_no_usage_report_whichever_is_imported_first(hub, tmp_path, first):
    code = f"import os, {first}, zoo.registry.sources; zoo.registry.sources.fetch_from_hub('hf://org/digits')\n"
    code += "import huggingface_hub.utils as hub; print(hub.build_hf_headers(), os.environ['ORT_DISABLE_TELEMETRY'])"
    environment = {"HF_ENDPOINT": constants.ENDPOINT, "HF_HOME": str(tmp_path), "HOME": str(tmp_path)}
    headers = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert "hf_hub/" in headers and "torch/" not in headers and headers.endswith(" 1\n")
    assert set(hub) == {"/org/digits/resolve/main/model.safetensors"}


def test_a_download_survives_a_broken_connection_and_a_damaged_copy(trained, checksum, tmp_path, monkeypatch):
    content, asked = (trained / "best.safetensors").read_bytes(), []

    def answer(address, timeout):
        asked.append(address)
        if len(asked) == 1:
            raise IncompleteRead(content[:9])
        return io.BytesIO(content)

    monkeypatch.setattr("urllib.request.urlopen", answer)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / name)
    registry(tmp_path / "registry.yaml", monkeypatch, naming("https://example.org/数 1%2B?a=b", checksum))
    with pytest.raises(zoo.ZooError, match="Cannot download"):
        zoo.load("mine")
    zoo.load("mine")
    zoo.load("mine")
    assert asked == ["https://example.org/%E6%95%B0%201%2B?a=b"] * 2
    next(tmp_path.glob("plugzoo/weights/*")).write_bytes(b"cut short")
    assert zoo.load("mine").labels == ["0", "1", "7"]


def test_info_prints_an_entry_that_names_the_run(trained, command, tmp_path, monkeypatch):
    registry(tmp_path / "registry.yaml", monkeypatch, command("info", trained, "--format", "yaml").stdout)
    assert zoo.load("digits").predict(SEVEN) == zoo.load(trained).predict(SEVEN)
    assert "| validation | 1 " in command("info", "digits").stdout


def test_a_run_named_as_a_built_in_gets_a_free_name(trained, command, tmp_path):
    shutil.copytree(trained, tmp_path / "crnn")
    assert list(yaml.safe_load(command("info", tmp_path / "crnn", "--format", "yaml").stdout)["models"]) == [
        "crnn.tuned"
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_registry_as_people_save_it(trained, checksum, tmp_path, monkeypatch, encoding):
    shutil.copy(trained / "best.safetensors", tmp_path / "数字 1.safetensors")
    text = naming("数字 1.safetensors", checksum.upper(), "数字").replace("\n", "\r\n")
    registry(tmp_path / "registry.yaml", monkeypatch, text, encoding)
    assert zoo.load("数字").labels == ["0", "1", "7"]


def test_a_registry_in_windows_1252(trained, checksum, tmp_path, monkeypatch):
    shutil.copy(trained / "best.safetensors", tmp_path / "café £1.safetensors")
    registry(tmp_path / "registry.yaml", monkeypatch, naming("café £1.safetensors", checksum, "mine"), "cp1252")
    assert zoo.load("mine").labels == ["0", "1", "7"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text.replace("sha256: ", "sha256: " + "f" * 64 + " #"), "its SHA-256 is not the registry's"),
        (lambda text: text.replace("best.", "gone."), "Cannot read the weights"),
        (lambda text: text.replace("shapes", "crnn"), "says crnn, and its weights are shapes"),
        (lambda text: text.replace("shapes", "nothing"), "no architecture 'nothing'"),
        (lambda text: text.replace("licence", "licens"), "licen"),
        (lambda text: text + text.partition("\n")[2], "'mine' is there twice"),
        (lambda text: "format: 2\n" + text, "upgrade plugzoo"),
        (lambda text: text + "\t[", "Cannot read the registry"),
    ],
)
def test_a_faulty_registry_says_why(trained, checksum, tmp_path, monkeypatch, change, cause):
    registry(tmp_path / "registry.yaml", monkeypatch, change(naming(str(trained / "best.safetensors"), checksum)))
    with pytest.raises(zoo.ZooError, match=cause):
        zoo.load("mine")
    assert "crnn" in catalog().entries


def test_every_entry_has_a_card_with_its_metrics_and_licence():
    for entry in zoo.list_models():
        card = entry_card(entry)
        assert card.startswith(f"# {entry.name}\n")
        assert all(f"{value:.4g}" in card for scores in entry.metrics.values() for value in scores.values())
        assert ("**Licence:**" in card) == bool(entry.weights)
        assert entry.pretrained or f"zoo train {entry.name} " in card


def test_what_is_made_for_sharing_names_no_folder(trained, tmp_path):
    model = zoo.load(trained)
    reader = Path(__file__).parents[1] / "saved" / "format-1"
    pipeline = zoo.load("ocr", recognizer=str(reader), allowlist="0")
    entry = entry_of(model).model_copy(update={"config": {"fonts": [r"C:\Users\ann\a.ttf"], "allowlist": "/012"}})
    samples = [zoo.Sample(one.input, "1", f"{tmp_path}/{one.target}/a.png") for one in model.task.examples(9)]
    write_report(model, model.eval(samples), tmp_path / "report")
    Run(tmp_path).write_report(Report({}, None, [], 0, 0, 0, str(tmp_path), {"teacher": str(trained)}, str(tmp_path)))
    files = [tmp_path / name for name in ("report.json", "report/index.html", "report/mistakes.csv")]
    text = "".join([model_card(model), model_card(pipeline), entry_card(entry), *(f.read_text("utf-8") for f in files)])
    assert all(name in text for name in ("best.safetensors", "format-1", "a.ttf", "/012", "7/a.png"))
    assert not any(folder in text for folder in (tmp_path.parent.name, "saved", "Users"))


def test_a_loaded_models_card_adds_its_verbs_labels_and_settings(trained):
    card = model_card(zoo.load(trained))
    assert all(fact in card for fact in ("predict, eval, train", "**Labels:** 0, 1, 7", "channels: 16"))


@given(st.text("<>[]()*_`|&#!\\~-+1. ab\n", min_size=1))
def test_an_entrys_text_stays_text_in_its_card(text):
    entry = Entry(name="x", task="ocr", architecture="ocr", ready=True, description=text, metrics={text: {"f1": 1}})
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(entry_card(entry))
    shown = [
        "".join(child.content for child in token.children)
        for token in tokens
        if token.children is not None and all(child.type == "text" for child in token.children)
    ]
    assert shown.count(" ".join(text.split())) >= 2 or not text.strip()
