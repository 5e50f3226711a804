"""Whether two results of any task say the same."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

import numpy as np

#: Corners this close are the same corner.
PIXELS = 2.0


@dataclass(frozen=True)
class Difference:
    #: The first text, label, count or box that differs; None if they all agree.
    mismatch: str | None
    #: The largest difference in a confidence, or in a pixel's shade from 0 to 1.
    gap: float


def difference(first: Any, second: Any) -> Difference:
    found = list(_differences(first, second, "result"))
    mismatch = next((item for item in found if isinstance(item, str)), None)
    return Difference(mismatch, max((item for item in found if not isinstance(item, str)), default=0.0))


def _differences(first: Any, second: Any, place: str) -> Iterator[str | float]:
    if is_dataclass(first) and type(first) is type(second):
        for name in (field.name for field in fields(first) if field.compare):
            yield from _differences(getattr(first, name), getattr(second, name), f"{place}.{name}")
    elif isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        for key in first:
            yield from _differences(first[key], second[key], f"{place}[{key!r}]")
    elif place.endswith(".polygon") or isinstance(first, np.ndarray):
        yield _array_difference(np.asarray(first), np.asarray(second), place)
    elif isinstance(first, list | tuple) and isinstance(second, list | tuple):
        if len(first) != len(second):
            yield f"{place} has {len(first)} items, then {len(second)}"
        else:
            for index, pair in enumerate(zip(first, second, strict=True)):
                yield from _differences(*pair, f"{place}[{index}]")
    elif isinstance(first, float | np.floating) and isinstance(second, float | np.floating):
        gap = abs(float(first) - float(second))
        yield gap if math.isfinite(gap) else f"{place} is {first}, then {second}"
    elif first != second:
        yield f"{place} is {first!r:.80}, then {second!r:.80}"


def _array_difference(first: Any, second: Any, place: str) -> str | float:
    if first.shape != second.shape:
        return f"{place} has the shape {first.shape}, then {second.shape}"
    gaps = np.abs(first.astype(float) - second)
    if place.endswith(".polygon"):
        return 0.0 if gaps.max(initial=0) <= PIXELS else f"{place} moves by {gaps.max():.0f} pixels"
    # A picture's single pixels round either way, so it is judged as a whole.
    return float(gaps.mean() / 255 if first.dtype == np.uint8 else gaps.max(initial=0))
