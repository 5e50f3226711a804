"""Users' text files, in the encodings that people save them in."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import chardet

from zoo.errors import ZooError

#: Right guesses of these score low wherever most of a file is ASCII, so chardet's word is taken.
USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
#: These need `LEAST_CONFIDENCE`: "°C" in Windows-1252 is also a character of Big5, where it scores up to 0.08.
OTHER_ENCODINGS = ("big5hkscs", "cp932", "cp949", "cp1251", "utf-16-le", "utf-16-be")
LEAST_CONFIDENCE = 0.1
MAX_UNZIPPED_BYTES = 2**30


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        content = _unzipped(path) if path.suffix.lower() == ".gz" else path.read_bytes()
        if not (encoding := encoding or encoding_of(content)):
            raise ZooError(
                f"Cannot tell the encoding of {path}. Save it as UTF-8, or name it: --encoding cp1252, gbk, big5, ..."
            )
        return content.decode(encoding).removeprefix("\ufeff")
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ZooError(f"Cannot unzip {path}: {error}.") from None
    except OSError as error:
        raise ZooError(f"Cannot read {path}: {error.strerror}.") from None
    except (UnicodeError, LookupError) as error:
        raise ZooError(f"Cannot read {path} as {encoding}: {error}. Name its encoding with --encoding.") from None


def encoding_of(content: bytes, usual: Sequence[str] = USUAL_ENCODINGS) -> str | None:
    """None where chardet cannot tell."""
    guess = chardet.detect(
        content,
        include_encodings=[*usual, *OTHER_ENCODINGS],
        max_bytes=len(content) + 1,
        compat_names=False,
        no_match_encoding=None,
    )
    return guess["encoding"] if guess["encoding"] in usual or guess["confidence"] >= LEAST_CONFIDENCE else None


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
