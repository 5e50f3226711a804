import importlib
import sys
import textwrap

import pytest
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.registry.catalog import _catalog
from zoo.registry.scaffold import write_plugin


def forget(site):
    """Make the zoo look at what is installed afresh."""
    importlib.invalidate_caches()
    _catalog.cache_clear()
    for name, module in list(sys.modules.items()):
        if str(site) in str(vars(module).get("__file__") if module else ""):
            del sys.modules[name]


def write_metadata(site, distribution, entry_points):
    info = site / f"{distribution.replace('-', '_')}-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[zoo]\n{entry_points}\n")


@pytest.fixture
def site(tmp_path, monkeypatch):
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    yield folder
    forget(folder)


@pytest.fixture
def install(site):
    """Installs a one-module plugin, as pip lays it out. `models` is the body of its registry."""

    def run(distribution, code="", *, name=None, api=1, models=None, into=site):
        module = distribution.replace("-", "_")
        write_metadata(into, distribution, f"{name or module} = {module}")
        source = f"from pathlib import Path\nfrom zoo import hookimpl\nZOO_API = {api}\n{textwrap.dedent(code)}\n"
        if models:
            (into / f"{module}.yaml").write_text(f"format: 1\nmodels: {models}\n")
            source += "@hookimpl\ndef zoo_registry():\n    return Path(__file__).with_suffix('.yaml')\n"
        (into / f"{module}.py").write_text(source)
        forget(site)

    return run


def install_template(site, name, *task):
    write_plugin(name, site, *task)
    write_metadata(site, f"plugzoo-{name}", f"{name} = zoo_{name}")
    forget(site)
    return site / f"zoo_{name}"


@pytest.fixture
def template(site):
    """Installs what `zoo new NAME` writes, and gives its package's folder."""
    return lambda name, *task: install_template(site, name, *task)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A run folder of the template's classifier, installed as "shapes", that tells 0, 1 and 7 apart."""
    site, run = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("runs") / "digits"
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        install_template(site, "shapes")
        model = zoo.load("shapes", channels=16, device="cpu")
        model.train(model.task.examples(60), epochs=6, out=run)
        yield run
    forget(site)


@pytest.fixture
def command():
    """Runs `zoo` in this process."""
    return lambda *arguments: CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
