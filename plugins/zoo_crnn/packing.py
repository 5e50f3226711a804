"""Batches for prediction. A GPU gets lines end to end in rows of one width, which wastes little on padding."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from zoo.arrays import Array, Batch
from zoo.parallel import batched
from zoo_crnn.preprocess import FRAME, HEIGHT, STRIDE

ROW_WIDTH = 2048
#: Image columns in one batch.
COLUMNS = 2**17


class Place(NamedTuple):
    """Where a line's frames are in a batch's outputs."""

    line: int
    row: int
    frames: slice


def one_by_one(lines: list[Array]) -> Iterator[tuple[list[Place], Batch]]:
    for index, line in enumerate(lines):
        yield [Place(index, 0, slice(line.shape[1] // FRAME))], {"images": line[None, None]}


def pack(lines: list[Array]) -> Iterator[tuple[list[Place], Batch]]:
    # One blank column at the coarsest stride keeps each layer from seeing the next line.
    slots = [STRIDE * (-(-line.shape[1] // STRIDE) + 1) for line in lines]
    by_row_width = defaultdict(list)
    for index, slot in enumerate(slots):
        by_row_width[max(ROW_WIDTH, 1 << (slot - 1).bit_length())].append(index)
    for width, members in by_row_width.items():
        for rows in batched(_first_fit(members, slots, width), max(1, COLUMNS // width)):
            images = np.zeros((len(rows), 1, HEIGHT, width), np.uint8)
            inside, places = np.zeros((len(rows), width // FRAME), bool), []
            for row, starts in enumerate(rows):
                for index, start in starts.items():
                    end = start + lines[index].shape[1]
                    images[row, 0, :, start:end] = lines[index]
                    places.append(Place(index, row, slice(start // FRAME, end // FRAME)))
                    inside[row, places[-1].frames] = True
            yield places, {"images": images, "inside": inside}


def _first_fit(members: list[int], slots: list[int], width: int) -> list[dict[int, int]]:
    """For each row, the column at which each of its lines starts. The widest lines are placed first."""
    rows: list[dict[int, int]] = []
    used: list[int] = []
    for index in sorted(members, key=slots.__getitem__, reverse=True):
        row = next((row for row, taken in enumerate(used) if taken + slots[index] <= width), len(rows))
        if row == len(rows):
            rows.append({})
            used.append(0)
        rows[row][index] = used[row]
        used[row] += slots[index]
    return rows
