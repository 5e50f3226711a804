"""The tokens that a model knows, and the pairs and rare terms that its shortcut weighs.

A model file is handed to others, so it must not spell out its training texts. It lists only tokens that several texts
hold, and such pairs only as digests. Rarer terms are not listed: they share buckets (Weinberger et al., 2009),
each of which countless other terms fall into as well.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import chain, pairwise

import numpy as np

from zoo.arrays import Array
from zoo.parallel import batched

# No text yields these as tokens. The numbers of the first two are 0 and 1.
PAD, UNKNOWN, PAIR, BUCKETS = "<pad>", "<unk>", "<pair> ", "<buckets> "
SHORTEST_STEM, LONGEST_ENDING = 5, 4
#: How many different texts must hold a term for it to be listed.
MIN_TEXTS = 3
#: Fewer cost accuracy on small data. With more, a used bucket would go far to confirm a guess at a term.
BUCKETS_PER_TERM = 4


def pairs_of(tokens: Sequence[str]) -> list[str]:
    """Each token joined to the one before it. The first has none, which marks the start of a text."""
    return list(map(" ".join, pairwise(["", *tokens])))


def digest(term: str) -> str:
    return blake2b(term.encode(errors="surrogatepass"), digest_size=8).hexdigest()


class Vocabulary:
    def __init__(self, terms: Iterable[str] = (PAD, UNKNOWN), buckets: int = 0) -> None:
        #: Tokens, then pairs, so that a token's number is also its row among the embeddings. The buckets follow.
        self.terms = sorted(dict.fromkeys(terms), key=lambda term: " " in term)
        self.numbers = {term: number for number, term in enumerate(self.terms)}
        self.tokens = [term for term in self.terms if " " not in term]
        self.buckets = buckets
        self.size = len(self.terms) + buckets

    @classmethod
    def from_labels(cls, labels: Sequence[str]) -> "Vocabulary":
        """Files of release 0.1.0 spell their pairs out, and have no buckets."""
        terms, buckets = labels, 0
        if labels[-1].startswith(BUCKETS):
            terms, buckets = labels[:-1], int(labels[-1].removeprefix(BUCKETS))
        return cls((PAIR + digest(t) if " " in t and not t.startswith(PAIR) else t for t in terms), buckets)

    @property
    def labels(self) -> list[str]:
        """As a weights file holds it."""
        return [*self.terms, f"{BUCKETS}{self.buckets}"]

    def grown(self, texts: Sequence[Sequence[str]], max_tokens: int, max_pairs: int) -> "Vocabulary":
        """With the commonest tokens and pairs of `texts`, which all differ, and buckets for the other terms."""
        tokens = Counter(chain.from_iterable(map(dict.fromkeys, texts)))
        pairs = Counter(chain.from_iterable(map(dict.fromkeys, map(pairs_of, texts)))) if max_pairs else Counter()
        # Sorted, because the order in which terms were met retraces the texts.
        new = sorted([*_common(tokens, max_tokens), *(PAIR + digest(pair) for pair in _common(pairs, max_pairs))])
        wanted = min(BUCKETS_PER_TERM * (len(tokens) + len(pairs) - len(new)), max_pairs // 4)
        # A power of two, so that when there are more each takes over from one old bucket.
        return Vocabulary([*self.terms, *new], max(self.buckets, 1 << (wanted - 1).bit_length() if wanted else 0))

    def encode(self, texts: Sequence[Sequence[str]]) -> Array:
        """At each place, the numbers of the token, of the pair that ends there and, if any, of the token's bucket."""
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        encoded = np.zeros((len(texts), lengths.max(initial=1), 3 if self.buckets else 2), np.int64)
        real, number = np.arange(encoded.shape[1]) < lengths[:, None], self.numbers.get
        tokens = list(chain.from_iterable(texts))
        encoded[real, 0] = [number(token) or self._stand_in(token) for token in tokens]
        if self.size > len(self.tokens):
            digests = map(digest, chain.from_iterable(map(pairs_of, texts)))
            encoded[real, 1] = [number(PAIR + key) or self._bucket(key) for key in digests]
        if self.buckets:
            buckets = {token: self._bucket(digest(token)) for token in set(tokens)}
            encoded[real, 2] = list(map(buckets.get, tokens))
        return encoded

    def knows(self, token: str) -> bool:
        return token in self.numbers or self._stand_in(token) != self.numbers[UNKNOWN]

    def _bucket(self, key: str) -> int:
        return self.buckets and len(self.terms) + int(key, 16) % self.buckets

    def _stand_in(self, token: str) -> int:
        """For an unknown token, the known word that it inflects ("rehash" for "rehashed"), if there is one."""
        stems = (token[:-cut] for cut in range(1, LONGEST_ENDING + 1) if len(token) - cut >= SHORTEST_STEM)
        return self.numbers[next(filter(self.numbers.__contains__, stems), UNKNOWN) if token.isalpha() else UNKNOWN]

    def rarity(self, texts: Sequence[Sequence[str]]) -> Array:
        """Each number's smoothed inverse document frequency in `texts`; 0 for one that the shortcut must not weigh."""
        # A listed word may have come with the weights. A weight of its own would show that some text holds it.
        counts = Counter(chain.from_iterable(map(set, texts)))
        common = np.array([counts[token] >= MIN_TEXTS for token in self.tokens])
        frequency = np.zeros(self.size, np.int64)
        for group in batched(sorted(texts, key=len), 64):
            tokens, pairs, *buckets = np.moveaxis(self.encode(group), 2, 0)
            numbers = np.sort(np.hstack([np.where(common[tokens], tokens, buckets[0] if buckets else 0), pairs]))
            np.add.at(frequency, numbers[np.diff(numbers, prepend=0) > 0], 1)
        listed = frequency[: len(self.terms)]
        listed[listed < MIN_TEXTS] = 0
        return np.where(frequency, 1 + np.log((1 + len(texts)) / (1 + frequency)), 0).astype(np.float32)

    def without_rare(self, rarity: Array, samples: float) -> "Vocabulary":
        """Less the terms that `rarity` shows to be from too few texts, which files of release 0.1.0 list."""
        rare = (rarity > 0) & ((1 + samples) / np.exp(rarity - 1) - 1 < MIN_TEXTS - 0.5)
        return Vocabulary((term for term, gone in zip(self.terms, rare, strict=False) if not gone), self.buckets)


def _common(counts: Counter[str], limit: int) -> list[str]:
    return [term for term, count in counts.most_common(limit) if count >= MIN_TEXTS]
