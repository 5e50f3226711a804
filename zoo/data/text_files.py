"""Users' text files, in the encodings that people save them in."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

from zoo.errors import ZooError

#: Right guesses of these often score low, so it is enough that chardet prefers them to all others.
USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
#: These need `LEAST_CONFIDENCE`: a few characters of GBK are also Korean in EUC-KR, where they score up to 0.35.
OTHER_ENCODINGS = (
    *("utf-16-le", "utf-16-be", "big5hkscs", "cp932", "cp949", "cp874"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
)
LEAST_CONFIDENCE = 0.4
#: A word that is not ASCII. The later bytes of a character may be, as digits are in GB18030.
FOREIGN_WORD = re.compile(rb"(?:(?<![A-Za-z])[A-Za-z]++)?(?:[\x80-\xff](?:\d[\x80-\xff]\d|[@-\xff])?[A-Za-z]*)++")
MAX_UNZIPPED_BYTES = 2**30


def read_text(path: Path, encoding: str | None = None, others: Sequence[str] = OTHER_ENCODINGS) -> str:
    """A user's text file, in `encoding` or the one that it is recognised to have."""
    try:
        content = _unzipped(path) if path.suffix.lower() == ".gz" else path.read_bytes()
        if not (encoding := encoding or encoding_of(_telling_part(content), USUAL_ENCODINGS, others)):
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


def _telling_part(content: bytes) -> bytes:
    """Each foreign word once, since English around a few of them, or their repeats, would outweigh them."""
    if b"\0" in content:  # UTF-16
        return content
    lines = filterfalse(bytes.isascii, content.splitlines())  # Far quicker than the pattern at passing over English.
    return b" ".join(dict.fromkeys(FOREIGN_WORD.findall(b"\n".join(lines))))


def encoding_of(content: bytes, usual: Sequence[str], others: Sequence[str]) -> str | None:
    """None where chardet cannot tell."""
    import chardet  # Slow to import, and predicting needs none.

    guess = chardet.detect(
        content,
        include_encodings=[*usual, *others],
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
