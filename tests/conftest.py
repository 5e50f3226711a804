import subprocess
import sys

import pytest
from hypothesis import settings
from PIL import Image, ImageDraw

from zoo.drawing import font
from zoo.runtime.devices import why_no_cuda

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and (reason := why_no_cuda()):
        pytest.skip(f"needs a GPU: {reason}")


@pytest.fixture(scope="session", autouse=True)
def no_installed_assets(tmp_path_factory):
    """Tests pass on a new machine, so they must not lean on the training fonts and text."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ZOO_SYNTH_ASSETS", str(tmp_path_factory.mktemp("no-assets")))
        patch.delenv("ZOO_REGISTRY", raising=False)
        yield


@pytest.fixture(scope="session")
def cli():
    """Runs `zoo` in a new process, as a user does."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "zoo", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)

    return run


@pytest.fixture(scope="session")
def typeset():
    """Draws (x, y, text) entries on a white page with Pillow alone, so not as the training data is drawn."""

    def draw(entries, size=(900, 500), em=26, ink="black", paper="white"):
        page = Image.new("RGB", size, paper)
        pen = ImageDraw.Draw(page)
        for x, y, text in entries:
            pen.text((x, y), text, ink, font(em))
        return page

    return draw


@pytest.fixture(scope="session")
def typeset_line(typeset):
    return lambda text, em=26: typeset([(6, 0, text)], (round(font(em).getlength(text)) + 12, round(1.45 * em)), em)
