import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from shutil import which

import pytest
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="session")
def start(tmp_path_factory):
    """Starts `zoo serve` or `zoo demo` on a free port, with the guest plugin installed, and gives its address."""
    site = tmp_path_factory.mktemp("site")
    info = site / "zoo_guest-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: zoo-guest\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[zoo]\nguest = zoo_guest\n")
    path = os.pathsep.join([str(site), str(Path(__file__).with_name("guest"))])

    @contextmanager
    def started(*arguments, program=("-m", "zoo"), **variables):
        folder = tmp_path_factory.mktemp("server")
        log = folder / "log.txt"
        with log.open("w") as file:
            process = subprocess.Popen(
                [sys.executable, *program, *arguments, "--port", "0"],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": path} | variables,
                stdout=file,
                stderr=file,
            )
        try:
            while not (found := re.search(r"Listening on (\S+) ", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            process.url, process.log, process.folder = found[1], log, folder
            yield process
        finally:
            process.terminate()
            process.wait()

    return started


@pytest.fixture(scope="module")
def browser():
    chromium = which("chromium") or which("chromium-browser")
    assert chromium, "These tests need Chromium on PATH: apt-get install chromium"
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
