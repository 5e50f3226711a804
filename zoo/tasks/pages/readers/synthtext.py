"""SynthText's gt.mat: for each image, its words and their corners."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from zoo.arrays import Array
from zoo.errors import ZooError, require_extra
from zoo.images import opened_image
from zoo.samples import Region, Sample
from zoo.tasks.pages.readers.image_paths import find_image
from zoo.tasks.pages.readers.regions import make_region, page_label

#: A word is ignored unless this share of its box's width, and of its height, lies on the image.
VISIBLE = 0.8


def read_synthtext(path: Path) -> list[Sample]:
    require_extra("train", f"Reading {path}", "scipy")
    from scipy.io import loadmat
    from scipy.io.matlab import MatReadError

    fields = ("imnames", "wordBB", "txt")
    samples = []
    try:
        content = loadmat(path, variable_names=fields)
        for number, (name, corners, texts) in enumerate(zip(*(content[key].ravel() for key in fields), strict=True), 1):
            place, words = f"{path}, image {number}", " ".join(np.ravel(texts)).split()
            boxes = np.reshape(corners, (2, 4, -1)).T  # MATLAB drops the last axis for a single word.
            if len(boxes) != len(words):
                raise ZooError(f"{place}: {len(words)} words have {len(boxes)} boxes.")
            image = find_image(str(np.ravel(name)[0]), path, place)
            samples.append(Sample(image, page_label(_regions(boxes, words, image)), place))
    except (MatReadError, OSError, ValueError, KeyError, TypeError, IndexError, NotImplementedError, zlib.error):
        raise ZooError(f"{path} is not SynthText's gt.mat, with imnames, wordBB and txt.") from None
    return samples


def _regions(boxes: Array, words: list[str], image: Path) -> Iterator[Region]:
    """The published set has boxes that stray far off their image, and their words are not all to be seen."""
    with opened_image(image) as opened:
        inside = np.clip(np.nan_to_num(boxes), 0, opened.size)
    seen = (np.ptp(inside, axis=1) >= VISIBLE * np.ptp(boxes, axis=1)).all(axis=1)
    return map(make_region, inside, words, (~seen).tolist())
