"""The tokens that a model knows, and the pairs and rare terms that its shortcut weighs.

A model file is handed to others, so it must not spell out its training texts. It lists only tokens that several texts
hold, and such pairs only as digests. Rarer terms are not listed: they share buckets (Weinberger et al., 2009),
each of which countless other terms fall into as well.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from zoo.arrays import Array
from zoo.parallel import batched
from zoo_textcnn.ragged import RECORD, Texts, digest, pair_digests
from zoo_textcnn.tokens import Tokeniser, is_word

# No text yields these as tokens. The numbers of the first two are 0 and 1.
PAD, UNKNOWN, PAIR, BUCKETS = "<pad>", "<unk>", "<pair> ", "<buckets> "
SHORTEST_STEM, LONGEST_ENDING = 5, 4
#: How many different texts must hold a term for it to be listed.
MIN_TEXTS = 3
#: Fewer cost accuracy on small data. With more, a used bucket would go far to confirm a guess at a term.
BUCKETS_PER_TERM = 4
#: Terms are counted in this many texts at a time, to bound the memory.
PART_TEXTS = 4096


class Corpus:
    """Training texts. Copies of one count once, or three copies would publish its words."""

    def __init__(self, texts: Iterable[str]) -> None:
        numbers: dict[str, int] = {}
        records = Tokeniser(lambda token: RECORD.pack(digest(token), numbers.setdefault(token, len(numbers)), 0))
        #: A token's number is its place in `tokens`.
        self.parts = [Texts.of(part) for part in batched(dict.fromkeys(map(records, texts)), PART_TEXTS)]
        self.tokens = list(numbers)
        #: How many texts hold each.
        self.counts = self.frequencies(lambda part: part.tokens["number"])[1]

    def __len__(self) -> int:
        return sum(len(part.lengths) for part in self.parts)

    def frequencies(self, keys_of: Callable[[Texts], Array]) -> tuple[Array, Array]:
        """As `Texts.frequencies`, over all parts."""
        keys, counts = zip(*(part.frequencies(keys_of(part)) for part in self.parts), strict=True)
        different, places = np.unique(np.concatenate(keys), return_inverse=True)
        return different, np.bincount(places, np.concatenate(counts))


def pair_terms(digests: Array) -> list[str]:
    return [f"{PAIR}{key:016x}" for key in digests.tolist()]


def digested(pairs: Sequence[str]) -> list[str]:
    """The terms for pairs that are spelt out, with a space between their tokens."""
    tokens = " ".join(pairs).split(" ") if pairs else []
    digests = np.fromiter(map(cache(digest), tokens), np.uint64)
    return pair_terms(pair_digests(digests[::2], digests[1::2]))


class Vocabulary:
    def __init__(self, terms: Iterable[str] = (PAD, UNKNOWN), buckets: int = 0) -> None:
        #: Tokens, then pairs, so that a token's number is also its row among the embeddings. The buckets follow.
        self.terms = sorted(dict.fromkeys(terms), key=lambda term: " " in term)
        self.numbers = {term: number for number, term in enumerate(self.terms)}
        self.tokens = [term for term in self.terms if " " not in term]
        self.buckets = buckets
        self.size = len(self.terms) + buckets
        self._records = Tokeniser(self._record)

    @classmethod
    def from_labels(cls, labels: Sequence[str]) -> "Vocabulary":
        """Files of release 0.1.0 spell their pairs out, and have no buckets."""
        if labels[-1].startswith(BUCKETS):
            return cls(labels[:-1], int(labels[-1].removeprefix(BUCKETS)))
        return cls([*(term for term in labels if " " not in term), *digested([term for term in labels if " " in term])])

    @property
    def labels(self) -> list[str]:
        """As a weights file holds it."""
        return [*self.terms, f"{BUCKETS}{self.buckets}"]

    def grown(self, corpus: Corpus, max_tokens: int, max_pairs: int) -> "Vocabulary":
        """With the commonest tokens and pairs of `corpus`, and buckets for the other terms."""
        pairs, counts = corpus.frequencies(Texts.pairs)
        tokens = map(corpus.tokens.__getitem__, _common(corpus.counts, max_tokens))
        # Sorted, because the order in which terms were met retraces the texts.
        new = sorted([*tokens, *pair_terms(pairs[_common(counts, max_pairs)])])
        wanted = min(BUCKETS_PER_TERM * (len(corpus.tokens) + len(pairs) - len(new)), max_pairs // 4)
        # A power of two, so that when there are more each takes over from one old bucket.
        return Vocabulary([*self.terms, *new], max(self.buckets, 1 << (wanted - 1).bit_length() if wanted else 0))

    def read(self, texts: Iterable[str]) -> Texts:
        return Texts.of(map(self._records, texts))

    def encode(self, texts: Texts) -> Array:
        """For each token, its number, that of the pair that ends there and, if there are any, its bucket."""
        encoded = np.zeros((len(texts.tokens), 3 if self.buckets else 2), np.int64)
        encoded[:, 0] = texts.tokens["number"]
        if self.size > len(self.tokens):
            encoded[:, 1] = self._pair_numbers(texts.pairs())
        if self.buckets:
            encoded[:, 2] = self._buckets(texts.tokens["digest"])
        return encoded

    def number(self, token: str) -> int:
        return self.numbers.get(token) or self._stand_in(token)

    def knows(self, token: str) -> bool:
        return self.number(token) != self.numbers[UNKNOWN]

    def _record(self, token: str) -> bytes:
        return RECORD.pack(digest(token), self.number(token), is_word(token))

    @cached_property
    def _pairs(self) -> tuple[Array, Array]:
        """The listed pairs' digests in order, and their numbers."""
        listed = "".join(self.terms[len(self.tokens) :]).replace(PAIR, "")
        digests = np.frombuffer(bytes.fromhex(listed), ">u8").astype(np.uint64)
        order = digests.argsort()
        return digests[order], len(self.tokens) + order

    def _pair_numbers(self, digests: Array) -> Array:
        (listed, numbers), buckets = self._pairs, self._buckets(digests)
        if not len(listed):
            return buckets
        order, places = digests.argsort(), np.empty(len(digests), np.intp)
        places[order] = listed[:-1].searchsorted(digests[order])  # In order, a search stays in the CPU's cache.
        return np.where(listed[places] == digests, numbers[places], buckets)

    def _buckets(self, digests: Array) -> Array:
        if not self.buckets:
            return np.zeros(len(digests), np.int64)
        return len(self.terms) + (digests % self.buckets).astype(np.int64)

    def _stand_in(self, token: str) -> int:
        """For an unknown token, the known word that it inflects ("rehash" for "rehashed"), if there is one."""
        stems = (token[:-cut] for cut in range(1, LONGEST_ENDING + 1) if len(token) - cut >= SHORTEST_STEM)
        return self.numbers[next(filter(self.numbers.__contains__, stems), UNKNOWN) if token.isalpha() else UNKNOWN]

    def rarity(self, corpus: Corpus) -> Array:
        """Each number's smoothed inverse document frequency in `corpus`; 0 for one that the shortcut must not weigh."""
        # A listed word may have come with the weights. A weight of its own would show that some text holds it.
        common = {token for token, count in zip(corpus.tokens, corpus.counts, strict=True) if count >= MIN_TEXTS}
        numbers = np.array([self.number(token) for token in corpus.tokens], np.int64)
        is_common = np.array([term in common for term in self.tokens])[numbers]

        def terms_of(texts: Texts) -> Array:
            own = texts.tokens["number"]
            tokens = np.where(is_common[own], numbers[own], self._buckets(texts.tokens["digest"]))
            return np.stack([tokens, self._pair_numbers(texts.pairs())])

        terms, counts = corpus.frequencies(terms_of)
        frequency = np.zeros(self.size, np.int64)
        frequency[terms] = counts * (terms > 0)
        listed = frequency[: len(self.terms)]
        listed[listed < MIN_TEXTS] = 0
        return np.where(frequency, 1 + np.log((1 + len(corpus)) / (1 + frequency)), 0).astype(np.float32)

    def without_rare(self, rarity: Array, samples: float) -> "Vocabulary":
        """Less the terms that `rarity` shows to be from too few texts, which files of release 0.1.0 list."""
        rare = (rarity > 0) & ((1 + samples) / np.exp(rarity - 1) - 1 < MIN_TEXTS - 0.5)
        return Vocabulary((term for term, gone in zip(self.terms, rare, strict=False) if not gone), self.buckets)


def _common(counts: Array, limit: int) -> Array:
    """The places of the highest counts."""
    places = np.flatnonzero(counts >= MIN_TEXTS)
    return places[np.argsort(-counts[places], kind="stable")[:limit]]
