"""The hidden file beside an output that says which model made it, and which input each result is of.

It is JSON Lines, and holds inputs' paths only as hashes, since it may travel with the results.
"""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from zoo.errors import ZooError
from zoo.files import append_lines, write_atomically, writing

SUFFIX = ".journal"
#: The last line, once a run has ended in order and its results are on the disk.
CLOSED = b'"closed"\n'


class Record(NamedTuple):
    #: Hashes of the input's path as it was given, of its path from the journal's folder, and of its content.
    given: str
    place: str
    content: str
    #: Its size and time, which spare reading it again.
    stamp: str
    #: The result's file in a folder, or the hash of the mark that begins its rows.
    result: str
    size: int
    #: The pages that could not be read.
    missing: Sequence[int] = ()


class Journal:
    def __init__(self, path: Path, output: Path, maker: dict[str, str], missing: Mapping[str, Sequence[int]]) -> None:
        """`maker` holds all that must be the same for results to belong together, and `missing` inputs' bad pages."""
        self.path, self.output, self.maker, self.missing = path, output, maker, missing
        self.records: list[Record] = []
        self.closed = self._begun = self._added = False
        self._by_path: dict[str, list[Record]] = defaultdict(list)
        self._folder = os.path.realpath(path.parent)

    def read(self) -> None:
        """Take up the earlier runs' records. Without this, the first `add` starts afresh."""
        try:
            head, *lines = self.path.read_bytes().splitlines(keepends=True)
            earlier = dict(json.loads(head))
        except (OSError, ValueError, TypeError):
            raise self.refusal(f"nothing says what made it, since {self.path.name} is missing or damaged") from None
        for key, value in self.maker.items():
            if earlier.get(key) != value:
                raise self.refusal(f"the run that wrote it differs from this one in its {key}")
        for line in lines:
            with suppress(ValueError, TypeError):  # The end of a run, or a line that a crash cut.
                self.records.append(record := Record(**json.loads(line)))
                self._by_path[record.given].append(record)
                self._by_path[record.place].append(record)
        self.closed, self._begun = lines[-1:] == [CLOSED], True

    def refusal(self, reason: str) -> ZooError:
        return ZooError(
            f"Cannot resume {self.output}: {reason}. Repeat the command that wrote it, or name a new --out."
        )

    def find(self, source: str, is_kept: Callable[[Record], bool]) -> Record | None:
        """The record of this very input, among those whose results are still there. It raises unless that is whole."""
        record = self._find(source, is_kept)
        if record and record.missing:
            raise ZooError(
                f"Page {', '.join(map(str, record.missing))} of {source} could not be read. "
                f"To try again, delete that file's result from {self.output}."
            )
        return record

    def _find(self, source: str, is_kept: Callable[[Record], bool]) -> Record | None:
        given, place = self._paths(source)
        found = [*filter(is_kept, reversed(self._by_path.get(given, []) + self._by_path.get(place, [])))]
        if not found:
            return None
        here, stamp = next((record for record in found if record.place == place), None), _stamp(source)
        if not stamp or (here and here.stamp == stamp):  # Of an input that is gone, this is all there will be.
            return here
        content = _content(source)
        same = next((record for record in found if record.content == content), None)
        if here and not same:
            raise ZooError(
                f"{source} has changed since it was read. To read it again, delete its result from {self.output}."
            )
        return same

    def add(self, results: Iterable[tuple[str, str, int]]) -> None:
        """Note each input, its result and that one's size. Do so first, so that no result is without a record."""
        if not self._begun:
            write_atomically(self.path, _line(self.maker))
        self._begun = self._added = True
        records = (
            Record(*self._paths(source), _content(source), _stamp(source), result, size, self.missing.get(source, ()))
            for source, result, size in results
        )
        append_lines(self.path, b"".join(_line(record._asdict()) for record in records))

    def close(self) -> None:
        """For an output of one file: whatever differs in it from now on is its user's doing."""
        if self._added and self.output.exists():
            with writing(self.output), self.output.open("ab") as file:
                os.fsync(file.fileno())
            append_lines(self.path, CLOSED)

    def _paths(self, source: str) -> tuple[str, str]:
        place = os.path.abspath(source)  # noqa: PTH100
        with suppress(ValueError):  # No relative path leads to another Windows drive.
            place = os.path.relpath(place, self._folder)
        return short_hash(b"given " + os.fsencode(os.path.normpath(source))), short_hash(os.fsencode(place))


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _line(values: dict[str, str]) -> bytes:
    return f"{json.dumps(values)}\n".encode()


def _stamp(source: str) -> str:
    with suppress(OSError):
        status = Path(source).stat()
        return f"{status.st_size} {status.st_mtime_ns}"
    return ""


def _content(source: str) -> str:
    with suppress(OSError):
        if Path(source).is_file():  # A pipe can be read only once.
            with Path(source).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return ""
