"""The plugin API: it is small and documented, and the project's own plugins use nothing else."""

import ast
import runpy
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parents[1]
REFERENCE = runpy.run_path(str(ROOT / "docs/make_api.py"))
API = REFERENCE["PLUGIN_API"]
PLUGINS = [*ROOT.glob("plugins/zoo_*"), ROOT / "demos/example-plugin", ROOT / "zoo/registry/template"]


def core_names(source):
    """Each dotted name below `zoo` that the source imports, or reaches through a module that it imports."""
    nodes, bound = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            bound |= {alias.asname or alias.name: prefix + alias.name for alias in node.names}
    names = set(bound.values())
    for node in nodes:
        if isinstance(node, ast.Attribute) and (module := bound.get(ast.unparse(node.value))) in API:
            names.add(f"{module}.{node.attr}")
    return {name for name in names if name.startswith("zoo.")}


def internals(source):
    public = {*API, *(f"{module}.{name}" for module in API for name in import_module(module).__all__)}
    return core_names(source) - public


@pytest.mark.parametrize("folder", PLUGINS, ids=lambda folder: folder.name)
def test_a_plugin_uses_only_the_api(folder):
    files = [*folder.rglob("*.py"), *folder.rglob("*.py.in")]
    # The template's placeholders become names.
    found = {file.name: internals(file.read_text("utf-8").replace("$", "")) for file in files}
    assert files and {name: used for name, used in found.items() if used} == {}


def test_the_demo_uses_only_the_api_the_server_and_the_registry():
    """Like the command line, it lists, loads and runs every model, which no plugin needs to."""
    used = {name for file in ROOT.glob("demos/zoo_demo/**/*.py") for name in internals(file.read_text("utf-8"))}
    assert {name for name in used if not name.startswith(("zoo.serving.", "zoo.registry."))} == set()


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("import zoo\nfrom zoo import images\nzoo.load, images.read_image", set()),
        ("def f():\n    from zoo.runtime import workers", {"zoo.runtime.workers"}),
        ("import zoo.weights", {"zoo.weights"}),
        ("from zoo.images import opened_image", {"zoo.images.opened_image"}),
        ("from zoo import images as i\ni.opened_image", {"zoo.images.opened_image"}),
        ("import zoo\nzoo.registry.catalog", {"zoo.registry"}),
    ],
)
def test_each_way_to_an_internal_is_seen(source, found):
    assert internals(source) == found


def test_the_api_and_the_loose_modules_are_few():
    assert len(API) <= 16
    assert len(list(ROOT.glob("zoo/[a-z]*.py"))) <= 12


@pytest.mark.parametrize("module", [*API, *REFERENCE["FOR_PROGRAMS"]])
def test_every_public_name_exists_and_is_documented(module):
    imported = import_module(module)
    assert imported.__all__ and all(hasattr(imported, name) for name in imported.__all__)
    outlines = {name: REFERENCE["declaration"](module, name) for name in imported.__all__}
    assert [name for name, outline in outlines.items() if not REFERENCE["is_documented"](outline)] == []


def test_the_reference_is_current():
    assert (ROOT / "docs/api.md").read_text("utf-8") == REFERENCE["page"](), "Run: python docs/make_api.py"


def test_no_file_imports_itself_through_others():
    """import-linter compares siblings, so it misses a cycle through a package's __init__.py."""
    graph = grimp.build_graph("zoo", cache_dir=None)
    TopologicalSorter({name: graph.find_modules_directly_imported_by(name) for name in graph.modules}).prepare()
