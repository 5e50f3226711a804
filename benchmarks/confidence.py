"""What a line's confidence is worth: where the errors fall, and how far it is from the share of lines read exactly."""

import argparse
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

import zoo
from zoo.tasks.pages.metrics import comparable

BINS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", help="labelled lines, or a generator")
    model = zoo.load("crnn", device="cpu")
    print(f"| set | exact | mean confidence | calibration error | edits in the least confident tenth |\n{'|---' * 5}|")
    for data in parser.parse_args().sets:
        evaluation = model.eval(data)
        pairs = sorted(zip(evaluation.results, evaluation.samples, strict=True), key=lambda pair: pair[0].confidence)
        confidence = np.array([reading.confidence for reading, _ in pairs])
        edits = np.array(
            [Levenshtein.distance(comparable(read.text), comparable(sample.target)) for read, sample in pairs]
        )
        error = np.mean([abs(gaps.mean()) for gaps in np.array_split(confidence - (edits == 0), BINS)])
        share = edits[: len(edits) // BINS].sum() / max(1, edits.sum())
        name = Path(data).stem
        print(f"| {name} | {np.mean(edits == 0):.3f} | {confidence.mean():.3f} | {error:.3f} | {share:.0%} |")


if __name__ == "__main__":
    main()
