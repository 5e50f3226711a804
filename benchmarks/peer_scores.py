"""Scores RapidOCR and Tesseract on whole sets, into peer_scores.json. It is slow, and no change of ours moves them."""

import argparse
import json
import sys
from pathlib import Path

from pages import measure

import zoo
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions

FILE = Path(__file__).with_suffix(".json")
PEERS = {"rapidocr": "RapidOCR", "tesseract": "Tesseract"}


def recorded() -> dict[str, dict[str, dict[str, float]]]:
    """By the set's path in the folder of data, then the metric, then the peer."""
    return json.loads(FILE.read_text("utf-8"))


def reader_of(name: str) -> str:
    return "crnn" if name.startswith("lines/") else "ocr"


def main() -> None:
    scores = recorded()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with {', '.join(scores)}")
    parser.add_argument("--sets", nargs="+", choices=scores, default=list(scores), metavar="SET")
    parser.add_argument("--engines", nargs="+", choices=PEERS, default=list(PEERS))
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter with rapidocr and openvino")
    options = parser.parse_args()
    for name in options.sets:
        samples = open_data(options.data / name, zoo.load(reader_of(name)).task, ReadOptions("test"))
        for engine in options.engines:
            measured = measure(engine, Path(name).name, samples, options.peer_python)
            for metric, figures in scores[name].items():
                figures[engine] = round(measured[metric], 3)
            FILE.write_text(json.dumps(scores, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()
