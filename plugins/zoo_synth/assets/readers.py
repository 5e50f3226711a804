"""One reader for each format that text arrives in: a file's bytes in, paragraphs or words out."""

import gzip
import html
import re
import struct
import zlib
from collections.abc import Callable, Iterable, Iterator

import msgpack

from . import wordnet


def paragraphs(data: bytes) -> list[str]:
    return re.split(r"\n\s*\n", data.decode("utf-8", "replace"))


def lines(data: bytes) -> list[str]:
    return data.decode("utf-8", "replace").splitlines()


def fortunes(data: bytes) -> list[str]:
    text = re.sub(r"\x1b\[[\d;]*m", "", data.decode("utf-8", "replace"))
    return re.split(r"\n%\n|\n\s*\n|\n\s+-- ", text)


def markup(data: bytes) -> Iterator[str]:
    """The paragraphs of HTML or Mallard."""
    pattern = r'<p(?:\s[^>]*)?>(.*?)</p>|<div\s[^>]*class="para"[^>]*>(.*?)</div>'
    for match in re.finditer(pattern, data.decode("utf-8", "replace"), re.DOTALL):
        yield html.unescape(re.sub(r"<[^>]*>", "", match[1] or match[2] or ""))


def dictd(data: bytes) -> Iterator[str]:
    """Definitions and quotations, without the headwords' pronunciations and the editors' notes."""
    for paragraph in paragraphs(gzip.decompress(data)):
        if "\\" not in paragraph:
            text = re.sub(r"\[(?:1913 Webster|PJC|Webster 1913 Suppl\.|WordNet[^]]*)]|<[^>]*>", "", paragraph)
            yield re.sub(r"[{}]|--(?=[A-Z])|^\S.*\n", "", text)


def translations(data: bytes) -> Iterator[str]:
    """The translated messages of a gettext catalogue."""
    order = "<" if data.startswith(b"\xde\x12") else ">"
    count, _, table = struct.unpack_from(f"{order}3I", data, 8)
    for length, start in struct.iter_unpack(f"{order}2I", data[table : table + 8 * count]):
        yield from re.split(r"[\0\n]", data[start : start + length].decode("utf-8", "replace"))


def r_strings(data: bytes) -> Iterator[str]:
    """An R lazy-load database of books: deflated vectors, with one string for each printed line."""
    while data:
        inflater = zlib.decompressobj()
        vector = inflater.decompress(data[4:])
        data = inflater.unused_data
        # A string is its flags, which end in type 9, then its length and its bytes.
        strings = re.finditer(rb"\0[\0\4][\0\x40\x80]\x09\0\0\0(.)", vector, re.DOTALL)
        yield from paragraphs(b"\n".join(vector[s.end() : s.end() + s[1][0]] for s in strings))


def wordfreq(data: bytes) -> list[str]:
    """Words, most frequent first. The lists are case-folded, which loses the final sigma."""
    _header, *bins = msgpack.unpackb(gzip.decompress(data))
    return [re.sub("σ$", "ς", word) for words in bins for word in words]


def counted_words(data: bytes) -> list[str]:
    """Lines of "word count", most frequent first."""
    rows = [line.split() for line in lines(data)]
    return [row[0] for row in sorted(rows, key=lambda row: -int(row[1]))]


READERS: dict[str, Callable[[bytes], Iterable[str]]] = {
    "paragraphs": paragraphs,
    "lines": lines,
    "fortunes": fortunes,
    "markup": markup,
    "dictd": dictd,
    "translations": translations,
    "r-strings": r_strings,
    "wordfreq": wordfreq,
    "counted-words": counted_words,
    "wordnet-glosses": wordnet.glosses,
    "wordnet-products": wordnet.products,
}
