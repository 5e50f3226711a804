"""Whole commands on large inputs that nothing was tuned to, each beside its natural baseline."""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from large_inputs import LINES, PAGES, made
from processes import ZOO, Usage, heading, row, run

from zoo.tasks.pages.metrics import character_error_rate, word_f1

HERE = Path(__file__).parent
BASELINE = (sys.executable, HERE / "baselines.py")
READ = """
import pathlib, sys
from zoo.tasks.texts.labelled_texts import ReadOptions, read_labelled_texts
read_labelled_texts(pathlib.Path(sys.argv[1]), ReadOptions())
"""
STREAM = """
import sys, zoo
print("\\n".join(result.label for result in zoo.load("textcnn").stream(sys.stdin)))
"""
#: Tesseract gets one page or line in this many, and its time is scaled up.
PAGE_STEP, LINE_STEP = 20, 100
#: What was run, what it used, and a remark on its result.
Rows = Iterator[tuple[str, Usage, str]]


def scored(title: str, usage: Usage, source: Path, text: str | None = None) -> tuple[str, Usage, str]:
    pair = [source.with_suffix(".gt.txt").read_text("utf-8")], [usage.printed if text is None else text]
    order = "" if source.suffix == ".pdf" else f", CER {character_error_rate(*pair):.3f}"
    return title, usage, f"word F1 {word_f1(*pair):.3f}{order}"


def scaled(usage: Usage, factor: int) -> Usage:
    return usage._replace(seconds=usage.seconds * factor, cpu_seconds=usage.cpu_seconds * factor)


def searchable(source: Path, scratch: Path) -> tuple[str, Usage, str]:
    usage = run(*ZOO, "predict", "ocr", source, "--out", out := scratch / "out.pdf")
    return "the same, `--out FILE.pdf`", usage, f"{out.stat().st_size / 1e6:.1f} MB"


def page(name: str, options: Any, scratch: Path) -> Rows:
    source = made(name, options.inputs, options.data)
    yield scored("`zoo predict ocr`", run(*ZOO, "predict", "ocr", source), source)
    yield searchable(source, scratch)
    tesseract = run("env", "OMP_THREAD_LIMIT=1", "tesseract", source, "-", "--psm", 1)  # 1 finds the page's direction.
    yield scored("Tesseract", tesseract, source)
    rapid = run(options.peer_python, HERE / "page_engines.py", "rapidocr", "eng", source, "--cold")
    yield scored("RapidOCR", rapid, source, json.loads(rapid.printed.splitlines()[-1])["texts"][0])


def photo(options: Any, scratch: Path) -> Rows:
    return page("photo.jpg", options, scratch)


def newspaper(options: Any, scratch: Path) -> Rows:
    return page("newspaper.png", options, scratch)


def pdf(options: Any, scratch: Path) -> Rows:
    source = made("report.pdf", options.inputs, options.data)
    yield scored("`zoo predict ocr`", run(*ZOO, "predict", "ocr", source), source)
    yield searchable(source, scratch)
    yield scored("pdftotext", run("pdftotext", source, "-"), source)
    each = 'pdftoppm -r 200 -gray -f {} -l {} "$0" | OMP_THREAD_LIMIT=1 tesseract - -'
    pipeline = f"seq 1 {PAGE_STEP} {PAGES} | xargs -P $(nproc) -I {{}} sh -c '{each}' \"$0\""
    yield "pdftoppm and Tesseract", scaled(run("sh", "-c", pipeline, source), PAGE_STEP), "scaled from a sample"


def train(options: Any, scratch: Path) -> Rows:
    table, held_out = made("reviews.csv", options.inputs, options.data), options.data / "text/sst2-dev.csv"
    yield "reading it", run(sys.executable, "-c", READ, table), ""
    yield "the `csv` module", run(*BASELINE, "read", table), ""
    ours = run(*ZOO, "train", "textcnn", table, "--from-scratch", "--out", scratch / "run")
    metrics = json.loads(run(*ZOO, "eval", scratch / "run", held_out, "--format", "json").printed)
    yield "`zoo train textcnn --from-scratch`", ours, f"sst2-dev {metrics['accuracy']:.3f}"
    yield "`zoo predict RUN -`", run(*ZOO, "predict", scratch / "run", "-", stdin=table.with_suffix(".txt")), ""


def peer(options: Any, scratch: Path) -> Rows:
    table, model = made("reviews.csv", options.inputs, options.data), scratch / "model"
    trained = run(*BASELINE, "train", table, model)
    accuracy = float(run(*BASELINE, "score", model, options.data / "text/sst2-dev.csv").printed)
    yield "TF-IDF and `LinearSVC`: training", trained, f"sst2-dev {accuracy:.3f}"
    yield "TF-IDF and `LinearSVC`: predicting", run(*BASELINE, "predict", model, stdin=table.with_suffix(".txt")), ""


def predict(options: Any, scratch: Path) -> Rows:
    texts = made("reviews.csv", options.inputs, options.data).with_suffix(".txt")
    yield "`zoo predict textcnn -`", run(*ZOO, "predict", "textcnn", "-", stdin=texts), ""
    yield "`model.stream`", run(sys.executable, "-c", STREAM, stdin=texts), ""


def lines(options: Any, scratch: Path) -> Rows:
    if not (folder := options.inputs / "lines").exists():
        command = (*ZOO, "generate", "synth-lines", "--set", "language=en", "--count", LINES, "--out", folder)
        yield "`zoo generate synth-lines`", run(*command), ""
    ours = run(*ZOO, "eval", "crnn", folder, "--format", "json")
    yield "`zoo eval crnn`", ours, f"CER {json.loads(ours.printed)['cer']:.3f}"
    labelled = [line.split("\t") for line in (folder / "labels.txt").read_text("utf-8").splitlines()[::LINE_STEP]]
    (listing := scratch / "list").write_text("".join(f"{folder / image}\n" for image, _ in labelled))
    theirs = run("env", "OMP_THREAD_LIMIT=1", "tesseract", listing, "-", "--psm", 7)
    cer = character_error_rate([text for _, text in labelled], theirs.printed.split("\f"))
    yield "Tesseract, one process", scaled(theirs, LINE_STEP), f"CER {cer:.3f}; scaled from a sample"


def main() -> None:
    cases = {case.__name__: case for case in (photo, newspaper, pdf, train, predict, peer, lines)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with text/sst2-train.csv and text/sst2-dev.csv")
    parser.add_argument("inputs", type=Path, help="where the inputs are made, and kept for the next run")
    parser.add_argument("--only", nargs="+", choices=cases, default=cases)
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter with rapidocr and openvino")
    options = parser.parse_args()
    heading("case", "command", "seconds", "CPU seconds", "peak MB", "result")
    for name in options.only:
        with tempfile.TemporaryDirectory() as scratch:
            for title, usage, remark in cases[name](options, Path(scratch)):
                row(name, title, usage.seconds, usage.cpu_seconds, f"{usage.megabytes:,.0f}", remark)


if __name__ == "__main__":
    main()
