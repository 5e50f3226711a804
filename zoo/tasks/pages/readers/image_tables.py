"""Finds, in a table's rows, the column of images and that of their labels."""

import re
from collections import Counter
from itertools import islice
from pathlib import Path

from zoo import images
from zoo.data.columns import HEADER_ROWS, column_asked_for, column_named, listed, samples_of, warn_of_headings
from zoo.data.delimited import Row
from zoo.data.options import ReadOptions
from zoo.data.workbooks import Reformatted
from zoo.errors import ZooError
from zoo.samples import Sample

IMAGE_ENDING = "(?:" + "|".join(map(re.escape, sorted(images.SUFFIXES))) + ")"
_IMAGE_NAME = re.compile(rf".+{IMAGE_ENDING}", re.IGNORECASE)


def first_image(rows: list[Row]) -> tuple[int, int] | None:
    """The row and the column where the data starts, under any titles and header."""
    for index, row in enumerate(islice(rows, HEADER_ROWS)):
        for column, cell in enumerate(row.cells):
            if _IMAGE_NAME.fullmatch(cell):
                return index, column
    return None


def image_samples(rows: list[Row], path: Path, options: ReadOptions) -> list[Sample]:
    """Samples whose inputs are the images' paths as they are written."""
    start, image = first_image(rows) or (0, 0)
    headings = next((row.cells for row in reversed(rows[:start]) if row.is_wide), [])
    data = [row for row in rows[start:] if row.cells != headings]  # Files joined end to end repeat the header.
    if not data:
        return []
    for place, cells in data:
        if len(cells) < 2:
            raise ZooError(f"{place}: expected an image's path, a tab or another separator, then its label.")
    named = [column for column in column_named(headings, "transcription") if column != image]
    if not named:
        warn_of_headings(rows[:start])
    width = len(headings) if named else Counter(len(row.cells) for row in data).most_common(1)[0][0]
    first = headings if len(headings) >= width else data[0].cells
    others = [column for column in range(width) if column != image]
    if asked := options.text_column or options.label_column:
        labels = column_asked_for(first, asked, path)
    else:
        labels = named or [i for i in others if any(any(row.cells[i : i + 1]) for row in data)] or others[:1]
    if len(labels) != 1 or labels == [image]:
        raise ZooError(
            f"{data[0].place}: there is a third column, so which holds the text? It has: {listed(first)}. "
            "Give a name or a number with --text-column."
        )
    samples = samples_of(data, width, image, labels[0])
    for sample in samples:
        if isinstance(sample.target, Reformatted):
            raise ZooError(
                f"{sample.origin}: the label is stored as a number, a date or an error ({sample.target}), which may "
                "not be what the image says. Format the column as Text and type it again, or save the sheet as CSV."
            )
    return samples
