"""Accuracy, seconds a page and peak memory of plugzoo, RapidOCR and Tesseract over a folder of page sets."""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import zoo
from zoo.data.options import ReadOptions
from zoo.results import Reading
from zoo.tasks.pages.metrics import character_error_rate, word_scores
from zoo.tasks.pages.readers.page_sets import read_pages
from zoo.tasks.recognition import Recognition

ENGINES = Path(__file__).with_name("page_engines.py")
#: What Tesseract is told of a set, beside English. Any other set with ideographs is Simplified Chinese.
LANGUAGES = {"zh-hant": "chi_tra", "ja": "jpn", "ko": "kor", "ru": "rus", "vi": "vie", "cs-pl": "ces", "de-fr": "deu"}


def measure(engine: str, name: str, samples: Sequence[zoo.Sample], peer_python: str) -> dict[str, float]:
    """The scores, the seconds a sample and the peak megabytes, on a set of pages or of lines."""
    lines = isinstance(samples[0].target, str)
    truths = [sample.target if lines else sample.target.text for sample in samples]
    chinese = any("\u4e00" <= character <= "\u9fff" for truth in truths for character in truth)
    language = LANGUAGES.get(name, "chi_sim" if chinese else None)
    command = [peer_python if engine == "rapidocr" else sys.executable, ENGINES, *["--lines"] * lines, engine]
    command += [f"{language}+eng" if language else "eng", *(sample.input for sample in samples)]
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()[-1])
    texts = result["texts"]
    if lines:
        scores = Recognition().metrics(truths, [Reading(text, 1) for text in texts])
    else:
        scores = word_scores(truths, texts) | {"cer": character_error_rate(truths, texts)}
    return scores | {"seconds": result["seconds"] / len(samples), "megabytes": result["megabytes"]}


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
        samples, rows = read_pages(options.folder / name, ReadOptions("test")), []
        for engine in options.engines:
            rows.append(row := measure(engine, Path(name).name, samples, options.peer_python))
            print(
                f"| {name} | {engine} | {row['word_f1']:.3f} | {row['cer']:.3f} | {row['seconds']:.3f} "
                f"| {row['seconds'] / rows[0]['seconds']:.1f} | {row['megabytes']:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
