"""Leaving out the few images of a large set that cannot be decoded, as MJSynth has them."""

import logging

from zoo.errors import ZooError
from zoo.images import read_image
from zoo.parallel import ordered_map
from zoo.parallel.progress import tracked
from zoo.samples import Sample

#: More broken images than both this number and this share mean a bad copy of the data.
FEW, SMALL_SHARE = 10, 0.01

log = logging.getLogger("zoo")


def without_broken(samples: list[Sample]) -> list[Sample]:
    """Each one that is left out is reported."""
    limit = min(max(FEW, int(SMALL_SHARE * len(samples))), (len(samples) - 1) // 2)
    kept, faults = [], []
    checked = tracked(ordered_map(_fault, samples), len(samples), "Checking images") if samples else []
    for sample, fault in zip(samples, checked, strict=True):
        if not fault:
            kept.append(sample)
            continue
        faults.append(fault)
        if len(faults) > limit:
            raise ZooError(f"{faults[0]} Over {limit:,} of the {len(samples):,} images are broken: too many to skip.")
    for fault in faults:
        log.warning("%s", fault)
    if faults:
        log.warning("Left out %d of %d images, which cannot be read.", len(faults), len(samples))
    return kept


def _fault(sample: Sample) -> str | None:
    try:
        read_image(sample.input, colour=False)
    except ZooError as error:
        return str(error) if sample.origin == str(sample.input) else f"{sample.origin}: {error}"
    return None
