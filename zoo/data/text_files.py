"""Users' text files, in the encodings that people save them in."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from charset_normalizer import from_bytes

from zoo.errors import ZooError

ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
MAX_UNZIPPED_BYTES = 2**30


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        content = _unzipped(path) if path.suffix.lower() == ".gz" else path.read_bytes()
        if encoding:
            return content.decode(encoding).removeprefix("\ufeff")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ZooError(f"Cannot unzip {path}: {error}.") from None
    except OSError as error:
        raise ZooError(f"Cannot read {path}: {error.strerror}.") from None
    except (UnicodeError, LookupError) as error:
        raise ZooError(f"Cannot read {path} as {encoding}: {error}.") from None
    return content.decode(encoding_of(content, path)).removeprefix("\ufeff")


def encoding_of(content: bytes, path: Path) -> str:
    matches = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0)
    # Valid UTF-8 is almost never an accident, though a short text may look likelier in another encoding.
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None:
        raise ZooError(f"{path} is not text in UTF-8, UTF-16, GB18030 or Windows-1252. Name it with --encoding.")
    return match.encoding


def _unzipped(path: Path) -> bytes:
    with gzip.open(path) as file:
        content = file.read(MAX_UNZIPPED_BYTES + 1)
    if len(content) > MAX_UNZIPPED_BYTES:
        raise ZooError(f"{path} unzips to over {MAX_UNZIPPED_BYTES >> 30} GiB, the limit. Unzip it first.")
    return content


def numbered_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, after its place ("labels.txt, line 3") for messages."""
    return places_and_lines(read_text(path, encoding), path)


def places_and_lines(text: str, path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(split_lines(text), 1):
        if line.strip():
            yield f"{path}, line {number}", line


def split_lines(text: str) -> list[str]:
    # Not splitlines(), which also splits at separators that a label may hold.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
