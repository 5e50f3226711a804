"""Finding in a file of results where its run stopped."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from zoo.errors import ZooError
from zoo.formats.base import RowFormat, encode


def resume_point(form: RowFormat, path: Path, sources: Sequence[str]) -> tuple[int, list[str]]:
    """How many of the file's bytes hold whole results, and the inputs that they lack."""
    wanted = {encode(form.mark(source)): source for source in sources}
    header = encode(form.header_start)
    lines: Counter[str] = Counter()
    last, last_start, end, cut = None, 0, 0, b""
    with path.open("rb") as file:
        if header and not header.startswith(file.read(len(header))):
            raise _not_this_run(form, path)
        file.seek(0)
        for number, line in enumerate(file):
            if not line.endswith(b"\n"):
                cut = line
                break
            if (number or not header) and (mark := form.marks.match(line)):
                if (source := wanted.get(mark[0])) != last:
                    last, last_start = source, end
                lines[source or ""] += 1
            end += len(line)
        file.seek(0)
        nothing_whole = end == (len(file.readline()) if header else 0) or not end

    if nothing_whole:
        if cut and not any(cut[: len(mark)] == mark[: len(cut)] for mark in [*wanted, *[header] * bool(header)]):
            raise _not_this_run(form, path)
        return 0, list(sources)
    if not any(source in lines for source in sources):
        raise _not_this_run(form, path)
    if last is not None and not (form.line_per_page and lines[last] >= _count_pages(form, last)):
        end = last_start
        del lines[last]
    return end, [source for source in sources if source not in lines]


def _count_pages(form: RowFormat, source: str) -> int:
    try:
        return len(form.task.open(source, False))
    except ZooError:  # It can no longer be read, so what the file has of it is all there will be.
        return 0


def _not_this_run(form: RowFormat, path: Path) -> ZooError:
    return ZooError(
        f"Cannot resume: {path} names none of these inputs in the format '{form.name}'. "
        "Repeat the command that wrote it, or name a new file."
    )
