"""Real installs, run from outside the checkout. They borrow this environment's dependencies."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """What a commit of the working tree would hold."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "core.compression=0"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "snapshot"]):
        run(*git, *step)
    return folder


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_install_reads_a_page(repository, tmp_path, route):
    source = f"git+{repository.as_uri()}"
    if route == "wheel":  # Built from the sdist, so that is tested too.
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, repository)
        source = next(tmp_path.glob("*.whl"))
    home = tmp_path / "environment"
    venv.create(home)
    paths = sysconfig.get_paths(vars={"base": home, "platbase": home})
    # A folder named in a .pth file has its own .pth files skipped, so the editable checkout stays out of reach.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = Path(paths["scripts"], "python")
    run(python, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--ignore-installed", source)
    shutil.copy(ROOT / "examples/page.png", tmp_path)

    assert Path(run(python, "-c", "import zoo_crnn; print(zoo_crnn.__file__)", cwd=tmp_path)).is_relative_to(home)
    text = run(python.with_name("zoo"), "predict", "ocr", "page.png", cwd=tmp_path)
    assert text == (ROOT / "examples/page.gt.txt").read_text("utf-8")
    assert run(python.with_name("zoo"), "doctor", cwd=tmp_path).endswith("No problems.\n")
