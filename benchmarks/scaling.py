"""What ten times the pages, or the training lines, costs in CPU time and peak memory. Linux and macOS only."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

import zoo

PAGES, LINES = 20, 200


def cost(*arguments: object) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of one `zoo` command, start-up included."""
    command = [sys.executable, "-m", "zoo", *map(str, arguments), "--device", "cpu"]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def make_inputs(folder: Path) -> None:
    page = Image.fromarray(zoo.load("synth-pages").generate(1)[0].input)
    for times in (1, 10):
        page.save(folder / f"{times}.pdf", save_all=True, append_images=[page] * (PAGES * times - 1))
        zoo.load("synth-lines").generate(LINES * times, folder / f"lines{times}")


def main() -> None:
    if len(sys.argv) > 1:
        make_inputs(Path(sys.argv[1]))
        return
    with tempfile.TemporaryDirectory() as name:
        # In another process, because a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, __file__, name], check=True)
        jobs: dict[str, Callable[[int], tuple[float, float]]] = {
            f"{PAGES} PDF pages": lambda n: cost("predict", "ocr", f"{name}/{n}.pdf", "--format", "json"),
            f"{LINES} lines": lambda n: cost("train", "ocr", f"{name}/lines{n}", "--epochs", 1, "--out", f"{name}/{n}"),
        }
        for title, job in jobs.items():
            (seconds, memory), (more_seconds, more_memory) = job(1), job(10)
            print(f"{title}: {seconds:.1f} s, {memory:.0f} MB; ten times: {more_seconds:.1f} s, {more_memory:.0f} MB")


if __name__ == "__main__":
    main()
