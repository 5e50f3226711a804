"""The limits on size that images and PDFs share."""

import os
from typing import TypeAlias

from zoo.errors import ZooError

#: Pixels to the inch, across and down.
Resolution: TypeAlias = tuple[float, float]

#: Larger images are refused. An A3 page at 600 dpi has 70 million.
MAX_PIXELS = 80_000_000
MAX_PAGES = 10_000


class PipedBytes(bytes):
    """A file's content that came from standard input."""


def source_name(source: object) -> str:
    """What messages and results call an input."""
    if isinstance(source, str | os.PathLike):
        return str(source)
    if isinstance(source, PipedBytes):
        return "<stdin>"
    return "<bytes>" if isinstance(source, bytes) else "<image>"


def check_page_count(count: int, source: object) -> None:
    if count > MAX_PAGES:
        raise ZooError(f"{source_name(source)} has {count:,} pages; the limit is {MAX_PAGES:,}.")


def check_size(width: int, height: int, name: str) -> None:
    if not width or not height:
        raise ZooError(f"{name} has no pixels.")
    if width * height > MAX_PIXELS:
        raise ZooError(f"{name} is {width:,}×{height:,}; the limit is {MAX_PIXELS:,} pixels.")
