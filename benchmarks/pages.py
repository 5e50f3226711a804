"""Accuracy, seconds a page and peak memory of plugzoo, RapidOCR and Tesseract over a folder of page sets."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from zoo.data.options import ReadOptions
from zoo.tasks.pages.metrics import character_error_rate, word_f1
from zoo.tasks.pages.readers.page_sets import read_pages


def measure(python: str, engine: str, pages: list[str], truths: list[str]) -> dict[str, float]:
    chinese = any("\u4e00" <= character <= "\u9fff" for truth in truths for character in truth)
    command = [python, Path(__file__).with_name("page_engines.py"), engine, "chi_sim+eng" if chinese else "eng", *pages]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])
    return {
        "word_f1": word_f1(truths, result["texts"]),
        "cer": character_error_rate(truths, result["texts"]),
        "seconds": result["seconds"] / len(pages),
        "megabytes": result["megabytes"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one folder for each page set")
    parser.add_argument("--sets", nargs="+", help="by default, all but those named *-train")
    parser.add_argument("--engines", nargs="+", default=["ocr", "rapidocr", "tesseract"], help="peers or zoo models")
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter with rapidocr and openvino")
    options = parser.parse_args()
    found = sorted(path.name for path in options.folder.iterdir() if path.is_dir() and not path.name.endswith("-train"))

    print(f"| set | engine | word F1 | CER | s/page | time ÷ `{options.engines[0]}` | peak MB |\n{'|---' * 7}|")
    for name in options.sets or found:
        samples = read_pages(options.folder / name, ReadOptions("test"))
        pages, truths = [str(sample.input) for sample in samples], [sample.target.text for sample in samples]
        rows = []
        for engine in options.engines:
            rows.append(
                row := measure(options.peer_python if engine == "rapidocr" else sys.executable, engine, pages, truths)
            )
            print(
                f"| {name} | {engine} | {row['word_f1']:.3f} | {row['cer']:.3f} | {row['seconds']:.3f} "
                f"| {row['seconds'] / rows[0]['seconds']:.1f} | {row['megabytes']:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
