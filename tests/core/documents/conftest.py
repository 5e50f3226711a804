import pytest
from PIL import Image, ImageDraw
from typer.testing import CliRunner

import zoo
from zoo.cli import build_app
from zoo.drawing import font


@pytest.fixture(scope="session")
def ocr():
    return zoo.load("ocr", device="cpu")


@pytest.fixture(scope="session")
def printed():
    """Draws lines of text, 60 pixels apart from (30, 25)."""

    def draw(*lines, size=(420, 160), mode="RGB", paper="white", ink="black"):
        image = Image.new(mode, size, paper)
        for number, line in enumerate(lines):
            ImageDraw.Draw(image).text((30, 25 + 60 * number), line, ink, font(28))
        return image

    return draw


@pytest.fixture
def predict(ocr, tmp_path, monkeypatch):
    """Runs `zoo predict ocr` in this process, in an empty folder. An expected failure raises its ZooError."""
    app = build_app()
    monkeypatch.chdir(tmp_path)

    def run(*arguments, model="ocr"):
        command = ["predict", model, *map(str, arguments), "--device", "cpu"]
        return CliRunner().invoke(app, command, catch_exceptions=False)

    return run
