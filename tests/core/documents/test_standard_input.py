import io
import json
import subprocess
import sys

import pypdfium2 as pdfium
import pytest
from PIL import Image


@pytest.fixture
def piped(typeset, tmp_path):
    typeset([(20, 20, "Invoice 4711")], (400, 80)).save(file := io.BytesIO(), "PNG")
    image = file.getvalue()

    def run(*arguments, content=image):
        command = [sys.executable, "-m", "zoo", "predict", "ocr", "-", *arguments]
        return subprocess.run(command, input=content, capture_output=True, cwd=tmp_path)

    return run


def test_an_image_is_read(piped):
    assert piped().stdout == b"Invoice 4711\n"


def test_it_can_be_drawn_and_made_a_pdf_which_can_be_piped_too(piped, tmp_path):
    assert piped("--out", "a.pdf", "--draw", "pictures").returncode == 0
    assert Image.open(tmp_path / "pictures/1.png").size == (800, 80)
    assert pdfium.PdfDocument(tmp_path / "a.pdf")[0].get_textpage().get_text_range() == "Invoice 4711"
    row = json.loads(piped("--format", "json", content=(tmp_path / "a.pdf").read_bytes()).stdout)
    assert (row["source"], row["text"]) == ("<stdin>", "Invoice 4711")


@pytest.mark.parametrize(("arguments", "cause"), [((), b"<stdin> is empty"), (("a.png",), b"the only input")])
def test_a_mistake_is_named(piped, arguments, cause):
    done = piped(*arguments, content=b"")
    assert (done.returncode, done.stdout, cause in done.stderr) == (1, b"", True)
