"""Handwriting classifiers from files, in Python and on the command line, beside another checkout in the same run."""

import argparse
import sys
import tempfile
from pathlib import Path
from shutil import unpack_archive

import cv2
import numpy as np
from processes import ZOO, heading, row, run

import zoo
from zoo.data.options import ReadOptions
from zoo.images import read_image
from zoo.training import open_data

ROOT = Path(__file__).resolve().parents[1]
DIGITS, NUMERALS = ("mnist-cnn", "mnist-cnn.tiny"), ("hanzi-cnn", "svm")
MNIST_FILES, PHOTOS = 5000, 12
QUALITY = cv2.IMWRITE_JPEG_QUALITY, 90
#: Prints the CPU seconds of a warm `predict` on a folder's files.
PROGRAM = """import pathlib, sys, time, zoo
model, files = zoo.load(sys.argv[1], device="cpu"), [str(f) for f in pathlib.Path(sys.argv[2]).rglob("*.*g")]
model.predict(files[:2])
started = time.process_time()
model.predict(files)
print(time.process_time() - started)"""


def write_files(data: Path, folder: Path) -> dict[str, tuple[Path, tuple[str, ...]]]:
    """For each kind of file, its folder and the models to time on it."""
    for name in ("mnist", "photos"):
        (folder / name).mkdir()
    digits = open_data(data / "mnist", zoo.load("mnist-cnn").task, ReadOptions("test"))[:MNIST_FILES]
    inks = [read_image(sample.input, colour=False) for sample in digits]
    for number, ink in enumerate(inks):
        cv2.imwrite(str(folder / f"mnist/{number}.png"), ink)
    grain = np.random.default_rng(0).standard_normal((3024, 4032), np.float32)
    paper = np.linspace(170, 220, 4032, dtype=np.float32) + 4 * grain
    for number, ink in enumerate(inks[:PHOTOS]):
        photo = paper.astype(np.uint8)
        photo[700:2100, 1200:2600][cv2.resize(ink, (1400, 1400)) > 128] //= 3
        cv2.imwrite(str(folder / f"photos/{number}.jpg"), cv2.merge([photo - 20, photo, photo + 8]), QUALITY)
    for name in ("hanzi-test", "usps-scans"):
        unpack_archive(data / f"{name}.zip", folder)
    return {
        "MNIST, 28 px PNG": (folder / "mnist", DIGITS),
        "numerals, 64 px JPEG": (folder / "hanzi-test", NUMERALS),
        "USPS, about 80 px PNG": (folder / "usps-scans", DIGITS),
        "12 MP JPEG of 2.4 MB": (folder / "photos", DIGITS[:1]),
    }


def cpu_seconds(checkout: Path, model: str, folder: Path) -> tuple[float, float]:
    """In Python once warm, and of the whole command."""
    there = ("env", "PYTHONSAFEPATH=1", f"PYTHONPATH={checkout}:{checkout / 'plugins'}")
    warm = run(*there, sys.executable, "-c", PROGRAM, model, folder).printed
    return float(warm), run(*there, *ZOO, "predict", model, folder, "--device", "cpu").cpu_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with handwriting/{mnist,hanzi-test.zip,usps-scans.zip}")
    parser.add_argument("baseline", type=Path, help="a checkout of an earlier commit")
    options = parser.parse_args()
    heading("files", "count", "model", "Python, files a CPU second", "times as fast", "command", "times as fast")
    with tempfile.TemporaryDirectory() as scratch:
        for kind, (folder, models) in write_files(options.data / "handwriting", Path(scratch)).items():
            count = len(list(folder.rglob("*.*g")))
            for model in models:
                before, now = (cpu_seconds(checkout, model, folder) for checkout in (options.baseline.resolve(), ROOT))
                figures = (figure for old, new in zip(before, now, strict=True) for figure in (count / new, old / new))
                row(kind, f"{count:,}", f"`{model}`", *figures)


if __name__ == "__main__":
    main()
