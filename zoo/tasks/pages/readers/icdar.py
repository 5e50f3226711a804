"""ICDAR 2015, MLT and SROIE: a file for each image, with a box's eight coordinates and its text on each line."""

import re
from pathlib import Path

import numpy as np

from zoo.data.options import ReadOptions
from zoo.data.text_files import numbered_lines
from zoo.errors import ZooError
from zoo.samples import Sample
from zoo.tasks.pages.readers.image_paths import ImageIndex
from zoo.tasks.pages.readers.regions import make_region, page_label

NUMBER = r"\s*-?\d+(?:\.\d+)?\s*"
ROW = re.compile(rf"((?:{NUMBER},){{7}}{NUMBER})(?:,(.*))?")
#: MLT puts a word's script before its text.
SCRIPT = re.compile(r"(?:Arabic|Bangla|Chinese|Hindi|Japanese|Korean|Latin|Mixed|Symbols|None|null),")


def read_icdar(path: Path, pictures: ImageIndex, options: ReadOptions) -> list[Sample]:
    corners, texts = [], []
    for place, line in numbered_lines(path, options.encoding):
        if not (row := ROW.fullmatch(line)):
            raise ZooError(f"{place}: expected x1,y1,x2,y2,x3,y3,x4,y4 and then the text.")
        corners.append(np.array(row[1].split(","), float).reshape(4, 2))
        texts.append((row[2] or "").strip())
    if all(map(SCRIPT.match, texts)):
        texts = [text.partition(",")[2] for text in texts]
    regions = map(make_region, corners, texts)
    return [Sample(pictures.find([path.stem, path.stem.removeprefix("gt_")], path), page_label(regions), str(path))]
