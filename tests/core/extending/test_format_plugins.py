"""Output formats that plugins add."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image

import zoo
from zoo.formats import formats_for, render
from zoo.models.examples import drawn_line
from zoo.registry.catalog import catalog

MANUAL = (Path(__file__).parents[3] / "docs/plugins.md").read_text("utf-8")
EXAMPLE = re.search(r"## Output formats\n.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def install_example(install, site):
    def run(code=EXAMPLE, name="words"):
        (site / "zoo_words_format.py").write_text(code)
        install("zoo-words", f"@hookimpl\ndef zoo_formats():\n    return {{'{name}': 'zoo_words_format:Words'}}")

    return run


def test_the_manuals_format_goes_to_a_stream_a_file_and_a_folder(install_example, command, tmp_path):
    install_example()
    Image.fromarray(drawn_line("Total 2048", 32)).save(page := tmp_path / "page.png")
    expected = b'["Total", "2048"]\n'
    assert command("predict", "ocr", page, "--format", "words").stdout_bytes == expected
    command("predict", "ocr", page, "--out", tmp_path / "all.WORDS")
    command("predict", "ocr", page, "--format", "words", "--out", tmp_path / "each")
    assert (tmp_path / "all.WORDS").read_bytes() == (tmp_path / "each/page.words").read_bytes() == expected
    assert "words" not in formats_for(catalog().task("recognition"))


@pytest.mark.parametrize(
    ("code", "name", "cause"),
    [
        ("import no_such_library", "words", "zoo-words could not load"),
        ("Words = 3", "words", "subclass of zoo.formats.Format"),
        (EXAMPLE, "other", "the name 'other'"),
        (EXAMPLE.replace('"words"', '"json"'), "json", "already has one"),
    ],
    ids=["import", "class", "name", "taken"],
)
def test_a_broken_format_is_named_and_harms_no_other(install_example, command, caplog, code, name, cause):
    install_example(code, name)
    task = catalog().task("ocr")
    assert json.loads(render("json", task, [("a", zoo.results.Reading("b", 1))]))["text"] == "b"
    assert cause in caplog.text
    done = command("doctor")
    assert (done.exit_code, cause in done.stdout) == (1, True)
