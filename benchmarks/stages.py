"""What each repair stage of `ocr` gains: the errors that a set has without it, less those that it has with it."""

import argparse
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

import zoo
from zoo.data.options import ReadOptions
from zoo.images import read_image
from zoo.tasks.pages.metrics import words
from zoo.tasks.pages.readers.page_sets import read_pages
from zoo_ocr.page import ReadBox
from zoo_ocr.stages import STAGES, run_stages

ESSENTIAL = {"find_lines", "read_lines", "order_by_rows", "apply_allowlist"}
REPAIRS = [stage for stage in STAGES if stage.__name__ not in ESSENTIAL]


def remembering(state):
    """The same page, whose networks see each input once."""
    found, readings = {}, cache(lambda box: state.read([np.frombuffer(box).reshape(4, 2).astype("f")])[0].reading)

    def detect(pixels):
        if pixels.shape not in found:
            found[pixels.shape] = state.detect(pixels)
        return found[pixels.shape]

    return replace(
        state, detect=detect, read=lambda boxes: [ReadBox(box, readings(box.astype(float).tobytes())) for box in boxes]
    )


def errors(truth: str, lines: list[ReadBox]) -> tuple[int, int]:
    """Words missed or invented, and edits. Unlike the scores' edits, these tell dashes and line ends apart."""
    text = "\n".join(line.reading.text or "\ufffd" for line in lines)
    expected, read = words(truth), words(text)
    return (expected - read).total() + (read - expected).total(), Levenshtein.distance(truth.strip(), text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--recognizer", default="crnn")
    options = parser.parse_args()
    model = zoo.load("ocr", device="cpu", recognizer=options.recognizer)

    totals = np.zeros((1 + len(REPAIRS), len(options.sets), 2), int)
    for column, folder in enumerate(options.sets):
        for sample in read_pages(folder, ReadOptions("test")):
            state = remembering(model.page_state(read_image(sample.input, colour=model.colour)))
            for row, left_out in enumerate([None, *REPAIRS]):
                lines = run_stages(state, [stage for stage in STAGES if stage is not left_out])
                totals[row, column] += errors(sample.target.text, lines)

    for kind, title in enumerate(("wrong words", "wrong characters")):
        print(
            f"\n| {title} | {' | '.join(folder.name for folder in options.sets)} |\n{'|---' * (totals.shape[1] + 1)}|"
        )
        print(f"| with every stage | {' | '.join(map(str, totals[0, :, kind]))} |")
        for stage, row in zip(REPAIRS, totals[1:] - totals[0], strict=True):
            print(f"| without `{stage.__name__}` | {' | '.join(f'{more:+}' for more in row[:, kind])} |")


if __name__ == "__main__":
    main()
