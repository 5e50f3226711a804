"""Word F1 of `ocr` on page sets that are turned, tilted or inverted."""

import argparse
from functools import partial
from pathlib import Path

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
    parser.add_argument("--first", type=int, help="only so many pages of each set")
    options = parser.parse_args()
    model = zoo.load("ocr", device="cpu")
    print(f"| set | {' | '.join(CHANGES)} |\n{'|---' * (len(CHANGES) + 1)}|")
    for folder in options.sets:
        samples = read_pages(folder, ReadOptions("test"))[: options.first]
        pages, truths = [sample.input for sample in samples], [sample.target.text for sample in samples]
        scores = []
        for change in CHANGES.values():
            changed = (change(Image.fromarray(read_image(page, colour=False))) for page in pages)
            scores.append(f"{word_f1(truths, [document.text for document in model.stream(changed)]):.3f}")
        print(f"| {folder.name} | {' | '.join(scores)} |", flush=True)


if __name__ == "__main__":
    main()
