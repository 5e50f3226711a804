"""MNIST's idx files, plain or gzipped, and the data name `mnist`."""

import gzip
import math
import re
import sys
import zlib
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np

from zoo.arrays import Array
from zoo.data.folders import is_clutter
from zoo.errors import ZooError, require_extra
from zoo.samples import Sample

MAX_BYTES = 4 * 2**30
#: Mirrors write "images-idx3-ubyte" or "images.idx3-ubyte".
IMAGES = re.compile(r"(.*)images[-._]idx3[-._]ubyte(\.gz)?", re.IGNORECASE)
LABELS = re.compile(r"(.*)labels[-._]idx1[-._]ubyte(\.gz)?", re.IGNORECASE)
SPLIT_WORDS = {"train": ("train",), "test": ("t10k", "test")}


def idx_files(folder: Path, pattern: re.Pattern[str] = IMAGES) -> dict[str, Path]:
    """The files in `folder` or up to two levels below it, by the start of their names, such as "train-"."""
    paths = sorted((path for depth in range(3) for path in folder.glob("*/" * depth + "*ubyte*")), reverse=True)
    matches = ((pattern.fullmatch(path.name), path) for path in paths if not is_clutter(path.relative_to(folder)))
    return {match[1].lower(): path for match, path in matches if match and path.is_file()}


def read_idx_folder(folder: Path, split: str) -> list[Sample]:
    found = idx_files(folder)
    chosen = [name for name in found if len(found) == 1 or any(word in name for word in SPLIT_WORDS[split])]
    if len(chosen) != 1:
        names = ", ".join(sorted(path.name for path in found.values()))
        raise ZooError(f"Cannot tell which file in {folder} holds the {split} images. Name one of: {names}.")
    return read_idx_pair(found[chosen[0]], folder)


def read_idx_pair(images_file: Path, folder: Path) -> list[Sample]:
    start = IMAGES.sub(r"\1", images_file.name).lower()
    if not (labels_file := idx_files(folder, LABELS).get(start)):
        raise ZooError(f"{images_file} has no labels: {start}labels-idx1-ubyte must lie beside it.")
    images, labels = _read_array(images_file, 3), _read_array(labels_file, 1)
    if len(images) != len(labels):
        raise ZooError(f"{images_file} has {len(images):,} images, and {labels_file} has {len(labels):,} labels.")
    name, rows = images_file.name, enumerate(zip(images, labels.tolist(), strict=True), 1)
    return [Sample(image, str(label), f"{name}, image {number}") for number, (image, label) in rows]


def _read_array(path: Path, axes: int) -> Array:
    try:
        with path.open("rb") as raw:
            # Browsers unpack a download and keep its name, so the content decides.
            file = gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw
            if file.read(4) != bytes([0, 0, 8, axes]):
                raise ZooError(f"{path} is not an idx file of bytes with {axes} axes.")
            shape = [int.from_bytes(file.read(4)) for _ in range(axes)]
            if math.prod(shape) > MAX_BYTES:
                raise ZooError(f"{path} holds over {MAX_BYTES >> 30} GiB, the limit.")
            return np.frombuffer(file.read(math.prod(shape)), np.uint8).reshape(shape)
    except (OSError, EOFError, ValueError, zlib.error):
        raise ZooError(f"{path} is damaged or cut short. Get it again.") from None


def mnist_folder() -> Path:
    """MNIST in the user's cache, downloaded through torchvision the first time."""
    from platformdirs import user_cache_path

    root = user_cache_path("plugzoo") / "data"
    folder = root / "MNIST" / "raw"
    if len(idx_files(folder)) < 2 or len(idx_files(folder, LABELS)) < 2:
        require_extra("train", "Downloading MNIST", "torchvision")
        from torchvision.datasets import MNIST

        try:
            with redirect_stdout(sys.stderr):
                MNIST(str(root), download=True)
        except (RuntimeError, OSError) as error:
            reason = " ".join(str(error).split())
            raise ZooError(
                f"Cannot download MNIST. Give a folder of its four idx files, or put them in {folder}. ({reason})"
            ) from None
    return folder
