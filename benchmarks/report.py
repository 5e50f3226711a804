"""Measures the tables of docs/benchmarks.md, and writes each between its markers as soon as it is done. Linux only."""

import argparse
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

from pages import ENGINES, measure
from peer_scores import PEERS, reader_of, recorded
from processes import ZOO, run

import zoo
from zoo.data.options import ReadOptions
from zoo.markdown import table
from zoo.parallel import cpu_count
from zoo.tasks.pages.readers.page_sets import read_pages

HERE = Path(__file__).parent
PAGE = HERE.parent / "docs/benchmarks.md"
TIMED_SETS = ["forms-en", "receipts", "forms-zh", "books-en", "layouts"]
MODELS = ["ocr", "crnn", "mnist-cnn", "hanzi-cnn", "textcnn"]
NAMES = {"ocr": "`ocr`"} | PEERS
METRICS = {"word_f1": "word F1", "word_recall": "word recall", "cer": "CER", "alnum_accuracy": "alnum accuracy"}
COLD_ROUNDS = 3

Rows = Iterator[Sequence[str]]


def accuracy(options: argparse.Namespace) -> Rows:
    yield "set", "score", "plugzoo", *PEERS.values()
    models = {name: zoo.load(name, device="cpu") for name in ("ocr", "crnn")}
    for name, metrics in recorded().items():
        ours = models[reader_of(name)].eval(options.data / name).metrics
        for metric, theirs in metrics.items():
            figures = [round(ours[metric], 3), *(theirs[peer] for peer in PEERS)]
            best = min(figures) if metric == "cer" else max(figures)
            cells = (f"**{figure:.3f}**" if figure == best else f"{figure:.3f}" for figure in figures)
            yield name.partition("/")[2].removesuffix(".zip"), METRICS[metric], *cells


def speed(options: argparse.Namespace) -> Rows:
    ratios = (f"{name}'s time ÷ ours" for name in PEERS.values())
    yield "set", "`ocr`, s/page", *ratios, *(f"{name}, MB" for name in NAMES.values())
    for name in options.sets:
        samples = first_pages(options, name)
        ours, *theirs = results = [measure(engine, name, samples, options.peer_python) for engine in NAMES]
        slower = (f"{peer['seconds'] / ours['seconds']:.1f}" for peer in theirs)
        yield name, f"{ours['seconds']:.3f}", *slower, *(f"{result['megabytes']:,.0f}" for result in results)


def cold(options: argparse.Namespace) -> Rows:
    yield "engine", "seconds", "peak MB"
    page = first_pages(options, "forms-en")[0].input
    commands = {
        "ocr": (*ZOO, "predict", "ocr", page, "--device", "cpu"),
        "rapidocr": (options.peer_python, ENGINES, "--cold", "rapidocr", "eng", page),
        "tesseract": ("env", "OMP_THREAD_LIMIT=1", "tesseract", page, "-"),
    }
    for engine, command in commands.items():
        best = min(run(*command) for _ in range(COLD_ROUNDS))
        yield NAMES[engine], f"{best.seconds:.2f}", f"{best.megabytes:,.0f}"


def confidence(options: argparse.Namespace) -> Rows:
    return script("confidence.py", "synth-lines", options.data / "lines/uw3.zip", options.data / "lines/iiit5k.zip")


def turned(options: argparse.Namespace) -> Rows:
    return script("turned_pages.py", *(options.data / "pages" / name for name in options.sets), "--first", 4)


def interfaces(options: argparse.Namespace) -> Rows:
    rows = script("interfaces.py", options.data, "--models", *options.models, "--seconds", 1, "--rounds", 2)
    return zip(*rows, strict=True)


def first_pages(options: argparse.Namespace, name: str) -> list[zoo.Sample]:
    return read_pages(options.data / "pages" / name, ReadOptions("test"))[: options.first]


def script(name: str, *arguments: object) -> Rows:
    """The rows of the table that it prints."""
    rows = re.findall(r"^\| (.*) \|$", printed(sys.executable, HERE / name, *arguments), re.MULTILINE)
    return (row.split(" | ") for row in rows)


def printed(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), encoding="utf-8").strip()


def caption(options: argparse.Namespace, name: str) -> str:
    cpu = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    parts = [
        f"{cpu_count()} cores of {cpu['model name']} (family {cpu['cpu family']}, model {cpu['model']})",
        f"plugzoo at {printed('git', '-C', HERE, 'rev-parse', '--short', 'HEAD')}",
        f"ONNX Runtime {version('onnxruntime')}",
    ]
    if name in ("speed", "cold"):
        ask = "import sys, importlib.metadata as m; print(m.version(sys.argv[1]))"
        parts += [f"{peer} {printed(options.peer_python, '-c', ask, peer)}" for peer in ("RapidOCR", "OpenVINO")]
        parts.append(f"Tesseract {printed('tesseract', '--version').split()[1]}")
    if name == "speed":
        parts.append(f"the first {options.first} pages of each set")
    return f"*{'; '.join(parts)}.*"


def main() -> None:
    tables = {part.__name__: part for part in (accuracy, speed, cold, interfaces, confidence, turned)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of sets that the page describes")
    parser.add_argument("--only", nargs="+", choices=tables, default=list(tables), help="these tables")
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter with rapidocr and openvino")
    parser.add_argument("--first", type=int, default=6, help="how many pages of each set are timed")
    parser.add_argument("--sets", nargs="+", default=TIMED_SETS, help="those of `speed` and `turned`")
    parser.add_argument("--models", nargs="+", default=MODELS, help="those of `interfaces`")
    parser.add_argument("--page", type=Path, default=PAGE, help="another file with the markers")
    options = parser.parse_args()

    for name in options.only:
        opening, closing, started = f"<!-- {name} -->", f"<!-- /{name} -->", time.perf_counter()
        block = f"{table(list(tables[name](options)), aligned=False)}\n\n{caption(options, name)}"
        print(f"\n{name}, in {time.perf_counter() - started:.0f} s\n\n{block}", flush=True)
        text = options.page.read_text("utf-8")
        before, after = text[: text.index(opening)], text[text.index(closing) :]
        options.page.write_text(f"{before}{opening}\n\n{block}\n\n{after}", "utf-8")


if __name__ == "__main__":
    main()
