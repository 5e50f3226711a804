"""OCRmyPDF with its Tesseract default and with our engine, on one scan made of labelled pages.

python benchmarks/ocrmypdf_engines.py FOLDER_OF_ENGLISH_PAGES
python benchmarks/ocrmypdf_engines.py FOLDER_OF_CHINESE_PAGES --language chi_sim

It needs Tesseract with that language, and pdftotext, which takes the text that is scored from each finished PDF.
"""

import argparse
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from PIL import Image
from processes import heading, row, run

from zoo.data.folders import files_in
from zoo.images import SUFFIXES
from zoo.tasks.pages.metrics import word_scores

ENGINES = {"tesseract": (), "plugzoo": ("--plugin", "zoo_ocrmypdf")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="images with their text in NAME.gt.txt; too few are repeated")
    parser.add_argument("--language", default="eng")
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--engine", choices=ENGINES, help="only this one")
    options, passed_on = parser.parse_known_args()

    files = list(islice(cycle(files_in(options.folder, SUFFIXES)), options.pages))
    truths = [file.with_suffix(".gt.txt").read_text("utf-8") for file in files]
    heading("language", "engine", "seconds", "CPU seconds", "word F1")
    with tempfile.TemporaryDirectory() as folder:
        scan, out = Path(folder, "scan.pdf"), Path(folder, "out.pdf")
        first, *others = map(Image.open, files)
        first.save(scan, save_all=True, append_images=others, resolution=300)
        for name in [options.engine] if options.engine else ENGINES:
            usage = run(sys.executable, "-m", "ocrmypdf", *ENGINES[name], "-l", options.language, *passed_on, scan, out)
            texts = subprocess.check_output(["pdftotext", out, "-"], encoding="utf-8").split("\f")[:-1]
            row(
                options.language, name, usage.seconds, usage.cpu_seconds, f"{word_scores(truths, texts)['word_f1']:.3f}"
            )


if __name__ == "__main__":
    main()
