"""Taking up a file of results that a crash may have cut short, and that its user may have edited since."""

import codecs
import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.files import writing
from zoo.formats.base import RowFormat, encode
from zoo.formats.journal import Journal, Record, short_hash

log = logging.getLogger("zoo")


@dataclass
class _Contents:
    #: The hashes of the marks that the file holds, and the last of them.
    marks: set[str] = field(default_factory=set)
    last: str = ""
    #: From the first row of the last result, or the whole of a file that names no input.
    tail: bytes = b""

    @property
    def unended_line(self) -> bytes:
        return self.tail.replace(b"\r", b"\n").rpartition(b"\n")[2]


def mark_hash(form: RowFormat, source: str) -> str:
    return short_hash(encode(form.mark(source)))


def resume_rows(
    form: RowFormat,
    journal: Journal,
    sources: Sequence[str],
    predict: Callable[[str], Any],
    on_error: Callable[[ZooError], None],
) -> list[str]:
    """Repair the file's end, and return the inputs that it lacks."""
    journal.read()
    path = journal.output
    recorded = {record.result for record in journal.records}
    contents = _read(form, path, recorded)

    def is_kept(record: Record) -> bool:
        return record.result in contents.marks or not record.result  # The text of a lone input has no title.

    pending, last, unwritten = [], None, []
    for source in sources:
        mark = mark_hash(form, source)
        try:
            record = journal.find(source, is_kept)
        except ZooError as error:
            on_error(error)
            continue
        if record and record.result == contents.last:
            last = source, record
        elif not record and (mark in recorded or mark not in contents.marks):  # Otherwise the user has labelled it.
            pending.append(source)
            unwritten += [encode(form.mark(source))] * (mark in recorded)

    if last and _may_be_cut(form, journal, contents, last[1]) and _complete(form, path, contents, last[0], predict):
        return pending
    end = contents.unended_line
    is_cut_header = form.header_start and not contents.marks and end == contents.tail
    if end and (is_cut_header or any(mark.startswith(end) for mark in unwritten)):
        with writing(path):  # The run stopped before any of the next result.
            os.truncate(path, path.stat().st_size - len(end))
    elif not (any(map(is_kept, journal.records)) or contents.marks or form.header_start):
        raise journal.refusal("it holds none of the results that were written to it")
    elif end and not form.is_whole(end):
        raise ZooError(f"Cannot resume {path}: its last line is broken, perhaps by an edit. Fix or delete that line.")
    return pending


def _read(form: RowFormat, path: Path, recorded: set[str]) -> _Contents:
    contents, header, start, position = _Contents(), encode(form.header_start), 0, 0
    with writing(path), path.open("rb") as file:
        if not header.startswith(file.read(len(header))):
            raise ZooError(f"Cannot resume {path}: its header has changed. Save it as CSV UTF-8, with commas.")
        file.seek(0)
        for line in (line for chunk in file for line in chunk.splitlines(keepends=True)):
            # As before an editor saved it.
            plain = line.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
            if (position or not header) and (found := form.marks.match(plain)):
                if (mark := short_hash(found[0])) != contents.last:
                    contents.last, start = mark, position
                contents.marks.add(mark)
                plain = plain[found.end() :] if mark in recorded else plain  # A file's name may be any bytes.
            if not _is_utf8(plain):
                raise ZooError(f"Cannot resume {path}: it has been saved in another encoding. Save it as UTF-8.")
            position += len(line)
        file.seek(start)
        contents.tail = file.read()
    return contents


def _is_utf8(line: bytes) -> bool:
    """A line that a crash cut may end inside a character."""
    try:
        return "\0" not in codecs.getincrementaldecoder("utf-8")().decode(line)
    except UnicodeDecodeError:
        return False


def _may_be_cut(form: RowFormat, journal: Journal, contents: _Contents, record: Record) -> bool:
    """After a run that ended in order, a shorter result that still makes sense is a correction."""
    end = contents.unended_line
    is_correction = journal.closed and not form.line_per_page and (not end or form.is_whole(end))
    return len(contents.tail) < record.size and not is_correction


def _complete(form: RowFormat, path: Path, contents: _Contents, source: str, predict: Callable[[str], Any]) -> bool:
    """Add the rest of the last result, if what is there is the very start of a new reading."""
    try:
        rows = encode("".join(form.rows(source, predict(source))))
    except ZooError:
        return False
    if not rows.startswith(contents.tail):
        return False
    log.info("The result of %s was cut short, and is now whole.", source)
    with writing(path), path.open("ab") as file:
        file.write(rows[len(contents.tail) :])
    return True
