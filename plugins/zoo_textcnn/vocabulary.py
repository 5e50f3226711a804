"""The tokens that a model knows, and the pairs of neighbouring tokens that its shortcut weighs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat

import numpy as np

from zoo.arrays import Array

# No text yields these as tokens. Their numbers are 0 and 1.
PAD, UNKNOWN = "<pad>", "<unk>"
SHORTEST_STEM, LONGEST_ENDING = 5, 4


def pairs_of(tokens: Sequence[str]) -> list[str]:
    """Each token joined to the one before it. The first has none, which marks the start of a text."""
    return list(map(" ".join, pairwise(["", *tokens])))


class Vocabulary:
    def __init__(self, terms: Iterable[str] = (PAD, UNKNOWN)) -> None:
        #: Tokens, then pairs, so that a token's number is also its row among the embeddings.
        self.terms = sorted(dict.fromkeys(terms), key=lambda term: " " in term)
        self.numbers = {term: number for number, term in enumerate(self.terms)}
        self.tokens = [term for term in self.terms if " " not in term]

    def grown(self, texts: Sequence[Sequence[str]], max_tokens: int, max_pairs: int) -> "Vocabulary":
        """With the commonest tokens and pairs of `texts` added."""
        tokens = Counter(chain.from_iterable(texts)).most_common(max_tokens)
        pairs = Counter(chain.from_iterable(map(pairs_of, texts))).most_common(max_pairs) if max_pairs else []
        return Vocabulary([*self.terms, *(term for term, _ in tokens + pairs)])

    def encode(self, texts: Sequence[Sequence[str]]) -> Array:
        """(batch, length, 2): at each place, the numbers of the token and of the pair that ends there."""
        lengths = np.fromiter(map(len, texts), np.intp, len(texts))
        encoded = np.zeros((len(texts), lengths.max(initial=1), 2), np.int64)
        real, number = np.arange(encoded.shape[1]) < lengths[:, None], self.numbers.get
        encoded[real, 0] = [number(token) or self._stand_in(token) for token in chain.from_iterable(texts)]
        encoded[real, 1] = list(map(number, chain.from_iterable(map(pairs_of, texts)), repeat(0)))
        return encoded

    def _stand_in(self, token: str) -> int:
        """For an unknown token, the known word that it inflects ("rehash" for "rehashed"), if there is one."""
        stems = (token[:-cut] for cut in range(1, LONGEST_ENDING + 1) if len(token) - cut >= SHORTEST_STEM)
        return self.numbers[next(filter(self.numbers.__contains__, stems), UNKNOWN) if token.isalpha() else UNKNOWN]

    def rarity(self, texts: Sequence[Sequence[str]]) -> Array:
        """Each term's smoothed inverse document frequency in `texts`; 0 for a term that is not in them."""
        counts = Counter(chain.from_iterable({*tokens, *pairs_of(tokens)} for tokens in texts))
        frequency = np.array([counts[term] for term in self.terms])
        return np.where(frequency, 1 + np.log((1 + len(texts)) / (1 + frequency)), 0).astype(np.float32)
