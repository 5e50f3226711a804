"""Training batches: lines of like width together, with their labels as CTC targets."""

import math
from itertools import pairwise

import numpy as np

from zoo.arrays import Array, Batch, Rng
from zoo_crnn.preprocess import FRAME, STRIDE, natural_width, normalise, stack

#: Batch widths grow by this factor, so that the backend plans for only a few shapes.
WIDTH_STEP = 1.2
MAX_STRETCH = 1.18


def frames_needed(text: str) -> int:
    """CTC needs a frame for each character, and a blank between twins."""
    return len(text) + sum(first == second for first, second in pairwise(text))


def make_batches(
    lines: list[tuple[Array, str]], count: int, numbers: dict[str, int], gate: int, width: int | None, rng: Rng
) -> list[Batch]:
    by_width = sorted(lines, key=lambda line: line[0].shape[1] / line[0].shape[0])
    size = len(lines) // count
    groups = [by_width[index * size : (index + 1) * size] for index in rng.permutation(count)]
    return [_batch(group, numbers, gate, width, rng) for group in groups]


def _batch(
    lines: list[tuple[Array, str]], numbers: dict[str, int], gate: int, fixed_width: int | None, rng: Rng
) -> Batch:
    # The widest few are squeezed a little rather than have all the others padded to them.
    wanted = max(natural_width(lines[len(lines) * 9 // 10][0]), natural_width(lines[-1][0]) / 1.5)
    step = WIDTH_STEP ** math.ceil(math.log(wanted, WIDTH_STEP) - 0.5)
    width = fixed_width or STRIDE * math.ceil(step / STRIDE)

    labelled = [(image, text, [numbers[character] for character in text]) for image, text in lines]
    labelled.sort(key=lambda line: max(line[2], default=0) < gate)
    longest = max(1, *(len(text) for _, text in lines))
    classes = np.zeros((len(lines), longest + 1), np.int64)
    targets = np.ones((len(lines), longest), np.int64)
    images = []
    for row, ((image, text, label), draw) in enumerate(zip(labelled, rng.random(len(lines)), strict=True)):
        own = {number: place for place, number in enumerate(dict.fromkeys(label), 1)}
        classes[row, 1 : len(own) + 1] = list(own)
        targets[row, : len(label)] = [own[number] for number in label]
        natural = natural_width(image)
        fills = natural * MAX_STRETCH >= width and draw < 0.7
        own_width = width if fills else min(width, max(natural, FRAME * frames_needed(text)))
        images.append(normalise(image, fixed_width or own_width))
    return {
        "images": stack(images, width),
        "classes": classes,
        "targets": targets,
        "lengths": np.array([len(label) for _, _, label in labelled]),
        # Its length is the count, which can then be read without waiting for the GPU.
        "with_ideographs": np.flatnonzero(classes.max(axis=1) >= gate),
    }
