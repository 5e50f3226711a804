"""Word F1 of `ocr` on page sets that are turned, tilted or inverted, and what checking for that costs."""

import argparse
import time
import timeit
from functools import partial
from pathlib import Path
from unittest import mock

from PIL import Image, ImageOps

import zoo
from zoo.data.options import ReadOptions
from zoo.images import read_image
from zoo.tasks.pages.metrics import word_f1
from zoo.tasks.pages.readers.page_sets import read_pages

CHANGES = {
    f"{degrees}°": partial(
        Image.Image.rotate, angle=degrees, resample=Image.Resampling.BICUBIC, expand=True, fillcolor=255
    )
    for degrees in (0, 90, 180, 270, 10)
} | {"inverted": ImageOps.invert}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path, nargs="+")
    model = zoo.load("ocr", device="cpu")

    def cost_of_checking(pages: list[Path]) -> float:
        """Page by page, with and without the check in turn, since the machine's speed drifts by more than it costs."""
        checked = unchecked = 0.0
        for page in pages:
            read = timeit.Timer(partial(model.predict, page), timer=time.process_time)
            checked += min(read.repeat(2, 1))
            with mock.patch("zoo_ocr.model.read_upright", lambda boxes, read: read(boxes)):
                unchecked += min(read.repeat(2, 1))
        return checked / unchecked - 1

    print(f"| set | {' | '.join(CHANGES)} | cost when upright |\n{'|---' * (len(CHANGES) + 2)}|")
    for folder in parser.parse_args().sets:
        samples = read_pages(folder, ReadOptions("test"))
        pages, truths = [sample.input for sample in samples], [sample.target.text for sample in samples]
        scores = []
        for change in CHANGES.values():
            changed = (change(Image.fromarray(read_image(page, colour=False))) for page in pages)
            scores.append(f"{word_f1(truths, [document.text for document in model.stream(changed)]):.3f}")
        print(f"| {folder.name} | {' | '.join(scores)} | {cost_of_checking(pages):+.0%} |", flush=True)


if __name__ == "__main__":
    main()
