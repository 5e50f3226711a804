"""Texts as arrays with a row for each token, end to end, so that NumPy does the work that each token needs."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b

import numpy as np

from zoo.arrays import Array

#: A token's digest, its number in a vocabulary, and whether it is a word.
RECORD = struct.Struct("<Qii")
FIELDS = np.dtype([("digest", "<u8"), ("number", "<i4"), ("is_word", "<i4")])
#: Odd, so that it loses no bit of the first token's digest.
PAIR_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def digest(token: str) -> int:
    return int.from_bytes(blake2b(token.encode(errors="surrogatepass"), digest_size=8).digest())


def pair_digests(first: Array, second: Array) -> Array:
    return np.asarray(first * PAIR_FACTOR + second)


@dataclass
class Texts:
    #: Of the type `FIELDS`.
    tokens: Array
    lengths: Array

    @classmethod
    def of(cls, records: Iterable[bytes]) -> "Texts":
        """From each text's `RECORD`s."""
        texts = list(records)
        return cls(np.frombuffer(b"".join(texts), FIELDS), np.fromiter(map(len, texts), np.intp) // RECORD.size)

    @cached_property
    def starts(self) -> Array:
        return np.asarray(self.lengths.cumsum() - self.lengths)

    @cached_property
    def owners(self) -> Array:
        """The text of each token."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    def pairs(self) -> Array:
        """The digest of the pair that ends at each token. A text's first token follows the empty one."""
        before = np.roll(self.tokens["digest"], 1)
        before[self.starts[self.lengths > 0]] = digest("")
        return pair_digests(before, self.tokens["digest"])

    def count(self, chosen: Array) -> Array:
        """How many of each text's tokens are `chosen`."""
        return np.bincount(self.owners[chosen], minlength=len(self.lengths))

    def frequencies(self, keys: Array) -> tuple[Array, Array]:
        """Of a key for each token, or rows of such keys: the different ones in order, and how many texts hold each."""
        different, numbers = np.unique(keys, return_inverse=True)
        held = np.sort(self.owners * len(different) + numbers, axis=None)
        return different, np.bincount(held[np.diff(held, prepend=-1) > 0] % len(different))


def padded(rows: Array, starts: Array, lengths: Array) -> Array:
    """Stretches of `rows` as (stretches, longest, columns), filled with zeros."""
    places = np.arange(lengths.max(initial=1))
    if not len(rows):
        return np.zeros((len(starts), len(places), rows.shape[1]), rows.dtype)
    batch: Array = rows.take(starts[:, None] + places, axis=0, mode="clip")
    batch[places >= lengths[:, None]] = 0
    return batch
