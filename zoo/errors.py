"""The exceptions for expected failures."""

import difflib
import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any


class ZooError(Exception):
    """A failure that the user can fix. The message names the cause."""


class DownloadError(ZooError):
    """Weights that are not on this machine could not be fetched."""


class MissingExtraError(ZooError):
    """What was asked for needs an optional part of the install."""


class PageError(ZooError):
    """Some pages of an input could not be read."""

    #: Their numbers, counted from 1.
    pages: list[int]
    #: What the other pages gave.
    result: Any


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Raise, saying what to install, unless the `modules` that the extra brings are there."""
    if not all(map(find_spec, modules)):
        raise MissingExtraError(f'{purpose} needs an extra: pip install "plugzoo[{extra}]"')


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence offering the known name nearest to `name`, or nothing if none is near."""
    nearest = difflib.get_close_matches(name.lower(), list(known), n=1, cutoff=0.5)
    return f" Did you mean '{nearest[0]}'?" if nearest else ""


@contextmanager
def without_warnings() -> Iterator[None]:
    """A model may warn that the examples are not its kind of data, which the user can do nothing about."""
    log = logging.getLogger("zoo")
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)
