"""Temporary files in the place of memory, for the pages of a long document and what is written of them."""

import pickle
import weakref
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile, gettempdir
from typing import Any, TypeVar

from zoo.files import writing

T = TypeVar("T")
#: This much stays in memory, so a short document never touches the disk.
IN_MEMORY = 1 << 20
KEPT_ITEMS = 16


class Content:
    """Bytes, which it gives back in pieces."""

    def __init__(self, pieces: Iterable[bytes] = ()) -> None:
        self.file, self.size = SpooledTemporaryFile(IN_MEMORY), 0  # noqa: SIM115
        weakref.finalize(self, self.file.close)
        for piece in pieces:
            self.add(piece)

    def add(self, piece: bytes) -> None:
        self.file.seek(self.size)
        try:
            self.size += self.file.write(piece)
        except OSError:
            with writing(Path(gettempdir())):
                raise

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[bytes]:
        self.file.seek(0)
        return iter(partial(self.file.read, IN_MEMORY), b"")


class Spool(Sequence[T]):
    """A list that can only grow. Past its first few items, it gives copies."""

    def __init__(self, items: Iterable[T] = ()) -> None:
        self._kept: list[T] = []
        self._starts: list[int] = []
        self._content = Content()
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        if len(self._kept) < KEPT_ITEMS:
            self._kept.append(item)
        else:
            self._starts.append(len(self._content))
            self._content.add(pickle.dumps(item, pickle.HIGHEST_PROTOCOL))

    def __len__(self) -> int:
        return len(self._kept) + len(self._starts)

    def __getitem__(self, index: Any) -> Any:
        place = range(len(self))[index]
        if isinstance(place, range):
            return Spool(map(self.__getitem__, place))
        if place < KEPT_ITEMS:
            return self._kept[place]
        self._content.file.seek(self._starts[place - KEPT_ITEMS])
        return pickle.load(self._content.file)
