"""COCO-Text, versions 1 and 2, and TextOCR: one JSON file of images and their words."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from zoo.data.options import ReadOptions
from zoo.errors import ZooError
from zoo.geometry import rectangle
from zoo.samples import Region, Sample
from zoo.tasks.pages.readers.image_paths import ImageIndex
from zoo.tasks.pages.readers.regions import make_region, page_label, upright


def read_coco_text(content: dict[str, Any], path: Path, pictures: ImageIndex, options: ReadOptions) -> list[Sample]:
    try:
        regions = defaultdict(list)
        for key, word in content["anns"].items():
            # A table of numbers with a gap in it writes its whole numbers as 7.0.
            regions[str(word["image_id"]).removesuffix(".0")].append(_region(word, f"{path}, annotation {key}"))
        listed = content["imgs"].items()
        wanted = "train" if options.split == "train" else "val"  # Its test images have no public labels.
        chosen = [(key, image) for key, image in listed if image.get("set") == wanted] or listed
        return [
            Sample(pictures.find([Path(image["file_name"]).stem], path), page_label(regions[key]), f"{path}, {key}")
            for key, image in chosen
        ]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ZooError(f"{path} is not laid out as COCO-Text is ({error!r}).") from None


def _region(word: dict[str, Any], place: str) -> Region:
    text = word.get("utf8_string")
    # TextOCR has no word for legibility, and types a full stop for what cannot be read.
    illegible = word["legibility"] == "illegible" if "legibility" in word else text == "."
    try:
        outline = word.get("mask") or word.get("polygon") or word.get("points") or ()
        if np.size(outline) >= 6:
            points = np.reshape(outline, (-1, 2))
        else:
            left, top, width, height = word["bbox"]
            points = rectangle(left, top, left + width, top + height)
        return upright(make_region(points, text, illegible or not text))
    except (ValueError, KeyError, TypeError):
        raise ZooError(f'{place}: expected the numbers of a "mask", a "polygon" or a "bbox".') from None
