"""The manual: its links resolve, its commands exist, its Python runs and its generated page is current."""

import re
import runpy
import shutil
from pathlib import Path
from urllib.parse import unquote

import pytest
import typer
from markdown_it import MarkdownIt

import zoo
from zoo.cli import build_app

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PATTERNS = ("*.md", "docs/*.md", "recipes/*.md", "examples/*/*.md", "demos/*/*.md")
PAGES = sorted(page for pattern in PATTERNS for page in ROOT.glob(pattern))
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def tokens(page):
    blocks = MarkdownIt("js-default").parse(page.read_text("utf-8"))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def anchors(page):
    """As GitHub makes them of headings."""
    found = tokens(page)
    headings = (found[index + 1].content for index, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link or picture within the project."""
    addresses = (token.attrs.get("href") or token.attrs.get("src") for token in tokens(page))
    local = (unquote(address).partition("#") for address in addresses if address and "://" not in address)
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in local]


@each_page
def test_links_resolve(page):
    broken = [(file, name) for file, name in links(page) if not file.exists() or (name and name not in anchors(file))]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links(ROOT / "README.md")}


def test_pages_that_the_code_names_exist():
    sources = [ROOT / "registry.yaml"]
    sources += [file for name in ("zoo", "plugins", "demos", "benchmarks") for file in (ROOT / name).rglob("*.py")]
    named = {name for source in sources for name in re.findall(r"\bdocs/([\w.-]+\.md)", source.read_text("utf-8"))}
    assert set() < named <= {page.name for page in DOCS.glob("*.md")}


def test_the_commands_and_options_shown_exist_and_every_command_is_shown():
    commands = typer.main.get_command(build_app()).commands
    code = [token.content for page in PAGES for token in tokens(page) if token.type in ("fence", "code_inline")]
    for name, rest in re.findall(r"(?:^|[ /])zoo ([a-z]+)([^\n#|]*)", "\n".join(code), re.MULTILINE):
        assert name in commands
        known = {option for parameter in commands[name].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= known | {"--help"}, f"zoo {name}{rest}"
    assert set(commands) == set(re.findall(r"`zoo ([a-z]+)", (DOCS / "cli.md").read_text("utf-8")))


def test_the_page_of_models_is_current():
    current = runpy.run_path(str(DOCS / "make_models.py"))["page"]()
    assert (DOCS / "models.md").read_text("utf-8") == current, "Run: python docs/make_models.py"
    assert all(f"| `{entry.name}` |" in current for entry in zoo.list_models())


def test_the_python_page_runs(tmp_path, monkeypatch):
    shutil.copy(ROOT / "examples/page.png", tmp_path)
    monkeypatch.chdir(tmp_path)
    made = {}
    for token in tokens(DOCS / "python.md"):
        if token.type == "fence":
            exec(token.content, made)
    assert "Delivery Note" in made["document"].text and made["pdf"].startswith(b"%PDF")
    assert [review.label for review in made["reviews"]] == ["positive", "negative"]
    assert "missing.png" in str(*made["errors"])
    assert zoo.load("mine.safetensors").labels == zoo.load("mine.onnx").labels == made["model"].labels
    assert (tmp_path / "report/confusion.png").exists()
