"""pip really builds, installs and removes two plugins, in an environment of their own that borrows this one."""

import json
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import zoo
from zoo.images import encode_image
from zoo.registry.catalog import _catalog
from zoo.serving.api import create_app
from zoo.serving.model_cache import ModelCache

EXAMPLE = Path(__file__).parents[3] / "demos" / "example-plugin"


class Environment:
    def __init__(self, folder):
        venv.create(folder)
        paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
        self.python, self.site = Path(paths["scripts"], "python"), Path(paths["purelib"])
        borrowed = (f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
        (self.site / "borrowed.pth").write_text("".join(borrowed))

    def run(self, *arguments):
        done = subprocess.run([self.python, "-m", *map(str, arguments)], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def install(self, project):
        self.run("pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", project)
        _catalog.cache_clear()

    def models(self):
        return {row["name"]: row for row in map(json.loads, self.run("zoo", "list", "--format", "json").splitlines())}


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """What it installs is seen by this process too, which has torch loaded already."""
    made = Environment(tmp_path / "venv")
    monkeypatch.syspath_prepend(made.site)
    yield made
    _catalog.cache_clear()
    for name in [name for name in sys.modules if name.startswith(("zoo_skew", "zoo_my_digits"))]:
        del sys.modules[name]


def run_own_tests(project, test, *arguments):
    namespace = {}
    exec(next((project / "tests").glob("test_*.py")).read_text("utf-8"), namespace)
    namespace[test](*arguments)


def served(name, image):
    with TestClient(create_app(ModelCache("cpu"), max_upload=1, queue=4), base_url="http://127.0.0.1") as client:
        return client.post(f"/predict/{name}", files={"file": ("a.png", image)}).json()["results"][0]


def test_the_example_plugin_adds_a_task_and_leaves_no_trace(environment, command, tmp_path):
    environment.install(shutil.copytree(EXAMPLE, tmp_path / "project"))
    assert environment.models()["skew"].items() > {"task": "skew", "plugin": "skew", "state": "ready"}.items()
    for name in ("skew", "skew.net"):
        run_own_tests(EXAMPLE, "test_it_keeps_the_contract", name)
    run_own_tests(EXAMPLE, "test_it_measures_drawn_pages")

    samples = zoo.load("skew").task.examples(40)
    for number, sample in enumerate(samples):
        (tmp_path / f"{number}.png").write_bytes(encode_image(sample.input))
    (tmp_path / "labels.txt").write_text("".join(f"{n}.png\t{sample.target}\n" for n, sample in enumerate(samples)))
    tilt = pytest.approx(samples[0].target, abs=0.5)
    assert float(environment.run("zoo", "predict", "skew", tmp_path / "0.png")) == tilt
    assert served("skew", (tmp_path / "0.png").read_bytes())["degrees"] == tilt
    command("train", "skew.net", tmp_path / "labels.txt", "--out", tmp_path / "run", "--epochs", 20)
    assert zoo.load(tmp_path / "run").eval(tmp_path / "labels.txt").metrics["error"] < 0.05

    environment.run("pip", "uninstall", "--yes", "plugzoo-skew")
    _catalog.cache_clear()
    assert {"skew", "skew.net"}.isdisjoint(environment.models())
    with pytest.raises(zoo.ZooError, match="install plugzoo-skew"):
        zoo.load(tmp_path / "run")


def test_a_new_plugin_installs_trains_exports_and_serves(environment, command, tmp_path, monkeypatch):
    project, run = tmp_path / "project", tmp_path / "runs" / "first"
    command("new", "my-digits", "--out", project)
    environment.install(project)
    assert environment.models()["my-digits"]["task"] == "image-classification"
    run_own_tests(project, "test_it_keeps_the_contract")

    model = zoo.load("my-digits")
    *samples, unseen = model.task.examples(48)
    model.train(samples, epochs=5, out=run)
    assert model.export(tmp_path / "digits.onnx").agreement == 1
    (tmp_path / "registry.yaml").write_text(command("info", run, "--format", "yaml").stdout)
    monkeypatch.setenv("ZOO_REGISTRY", str(tmp_path / "registry.yaml"))
    assert served("first", encode_image(unseen.input))["label"] == unseen.target
