"""Checksums that tell whether a run is resumed on the data that it began with, wherever that lies now."""

import os
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from zoo.data.opening import SampleGenerator
from zoo.samples import PageLabel, Sample


def of_labels(samples: Sequence[Sample]) -> int:
    return zlib.crc32(repr([getattr(sample.target, "text", sample.target) for sample in samples]).encode())


def of_data(data: Sequence[Sample] | SampleGenerator, input_kind: str) -> int:
    """Of the inputs and all that is labelled in them."""
    if not isinstance(data, Sequence):  # Another machine may round its pixels differently.
        return zlib.crc32(repr(data.identity()).encode())
    checksum = 0
    for sample in data:
        for part in (_content(sample.input, input_kind), *_label(sample.target)):
            checksum = zlib.crc32(part, checksum)
    return checksum


def _content(source: Any, input_kind: str) -> bytes:
    if isinstance(source, bytes):
        return source
    if input_kind == "text" or is_dataclass(source):
        return ascii(source).encode()
    if not isinstance(source, str | os.PathLike):
        return np.asarray(source).tobytes()
    try:
        return Path(source).read_bytes()
    except OSError:  # Training reports it, with the line that names it.
        return b""


def _label(target: Any) -> Iterator[bytes]:
    yield ascii(getattr(target, "text", target)).encode()
    if isinstance(target, PageLabel):
        for region in target.regions or ():
            yield ascii((region.polygon.tolist(), region.text, region.ignore)).encode()
