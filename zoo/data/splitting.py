"""Holding out part of the data."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from zoo.samples import Sample


def hold_out(samples: Sequence[Sample], count: int, seed: int) -> tuple[list[Sample], list[Sample]]:
    """The rest, and `count` samples at random. Where the labels are classes, each gives its share."""
    shuffled = [samples[index] for index in np.random.default_rng(seed).permutation(len(samples)).tolist()]
    sizes = Counter(sample.target for sample in samples if isinstance(sample.target, str))
    if sizes.total() == len(samples) >= 2 * len(sizes):
        seen: Counter[str] = Counter()

        def place_in_class(sample: Sample) -> float:
            seen[sample.target] += 1
            place, size = seen[sample.target], sizes[sample.target]
            # A class's last sample comes last of all, so that no class is held out whole.
            return 1 if place == size else (place - 0.5) / size

        shuffled.sort(key=place_in_class)
    return shuffled[count:], shuffled[:count]
