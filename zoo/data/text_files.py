"""Users' text files, in the encodings that people save them in."""

from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from zoo.errors import ZooError

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        content = path.read_bytes()
        if encoding:
            return content.decode(encoding).removeprefix("\ufeff")
    except OSError as error:
        raise ZooError(f"Cannot read {path}: {error.strerror}.") from None
    except (UnicodeError, LookupError) as error:
        raise ZooError(f"Cannot read {path} as {encoding}: {error}.") from None
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None:
        raise ZooError(f"{path} is not text in UTF-8, UTF-16, GB18030 or Windows-1252. Name it with --encoding.")
    return str(match).removeprefix("\ufeff")


def numbered_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place ("labels.txt, line 3") for messages."""
    # Not splitlines(), which also splits at separators that a label may hold.
    lines = read_text(path, encoding).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield f"{path}, line {number}", line
