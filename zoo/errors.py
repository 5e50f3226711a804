"""The exceptions for expected failures."""

import difflib
from collections.abc import Iterable
from typing import Any


class ZooError(Exception):
    """A failure that the user can mend. The message names the cause."""


class DownloadError(ZooError):
    """Weights that are not on this machine could not be fetched."""


class PageError(ZooError):
    """Some pages of an input could not be read."""

    #: Their numbers, counted from 1.
    pages: list[int]
    #: What the other pages gave.
    result: Any


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence offering the known name nearest to `name`, or nothing if none is near."""
    nearest = difflib.get_close_matches(name.lower(), list(known), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""
