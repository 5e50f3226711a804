"""Characters a second on one core: `synth-lines` with its default wear, beside trdg with skew and blur."""

import argparse
import subprocess
import sys
import time

import cv2

import zoo

TRDG = """
import time
from trdg.generators import GeneratorFromDict
for language, words in (("en", 3), ("cn", 12)):
    wear = {"skewing_angle": 2, "random_skew": True, "blur": 1, "random_blur": True}
    lines = GeneratorFromDict(language=language, length=words, **wear)
    started, characters = time.process_time(), 0
    while time.process_time() - started < 4:
        characters += len(next(lines)[1])
    print(f"trdg, {language}: {characters / (time.process_time() - started):,.0f}")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", default=sys.executable, help="an interpreter with trdg")
    parser.add_argument("--count", type=int, default=20_000)
    options = parser.parse_args()
    cv2.setNumThreads(0)
    for language in ("mixed", "en", "zh"):
        started = time.process_time()  # Before loading, so that reading the fonts and the corpus counts.
        generator = zoo.load("synth-lines", language=language)
        characters = sum(len(generator.sample(index).target) for index in range(options.count))
        print(f"synth-lines, {language}: {characters / (time.process_time() - started):,.0f}", flush=True)
    subprocess.run([options.peer_python, "-c", TRDG], check=True)


if __name__ == "__main__":
    main()
