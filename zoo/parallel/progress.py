"""Progress bars, on standard error and only when it is a terminal and this process is the one that prints."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from zoo.parallel.ranks import is_first

T = TypeVar("T")


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function that takes the fraction done."""
    if not (sys.stderr.isatty() and is_first()):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Results that are piped elsewhere must not be redirected to the bar's terminal.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(title, total=1)
        yield lambda fraction: bar.update(task, completed=fraction)


def tracked(items: Iterable[T], total: int, title: str) -> Iterator[T]:
    """The items, with a progress bar on a terminal."""
    if total <= 1:
        yield from items
        return
    with progress_bar(title) as show:
        for done, item in enumerate(items, 1):
            show(done / total)
            yield item
