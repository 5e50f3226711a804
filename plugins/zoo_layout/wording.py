"""What the network is told of a segment's text: the kinds of its characters, and what it starts and ends with."""

import re
import unicodedata

import numpy as np

from zoo.arrays import Array
from zoo.results import UNREAD

#: Each kind of character is named by one of these.
ALPHABET = "Aa字0 .,:-()•%=?"
SIGNS = {
    ".": ".。!！?？…",
    ",": ",，、;；",
    ":": ":：",
    "-": "-–—−‐\u00ad",
    "(": '([（【《“‘「"',
    ")": ")]）】》”’」",
    "•": "•·▪◦■□●○◆◇►▶✓➢*†‡",
    "%": "%$€£¥￥±",
    "=": "=_{}<>/\\#|&@",
    "?": UNREAD,
}
OPENINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"[(\[（]? ?(\d{1,3}|[a-z]|[ivx]+|[一二三四五六七八九十]) ?[.)\]）、]( |$)|[①-⑳]",
        r"\d{1,2}\.\d{1,2}\.?( |$)|第 ",
        r"\d{1,2}(\.\d{1,2}){2}",
        r"(tab(le|elle|leau|la|\.)|exhibit|таблица|(图 )?表) ?[\dA-Z]",
        r"(fig(ure|ura|\.)?|chart|abb(ildung|\.)|рис(унок|\.)|图) ?[\dA-Z]",
        r"(source|note|quelle)s? ?[:.]|(资 料 |数 据 )?来 源|注 [:：]",
        r"(19|20)\d\d\b",
        r"(page|p\.|第) \d",
        r"total|合 计",
    )
]
#: A line that ends with one of these goes on in the next.
OPEN_ENDS = frozenset(
    [
        "of",
        "the",
        "and",
        "or",
        "in",
        "to",
        "for",
        "a",
        "an",
        "by",
        "with",
        "on",
        "at",
        "from",
        "per",
        "as",
        "than",
        "de",
        "la",
        "et",
        "und",
        "der",
    ]
)
SIZE = 4 * len(ALPHABET) + len(OPENINGS) + 4


class _Kinds(dict[int, int]):
    def __missing__(self, code: int) -> int:
        character = chr(code)
        category = unicodedata.category(character)
        kind = {"Lu": "A", "Ll": "a", "Lo": "字", "Nd": "0", "Zs": " ", "Co": "•", "So": "•"}.get(category, "?")
        self[code] = ALPHABET.index(next((name for name, signs in SIGNS.items() if character in signs), kind))
        return self[code]


KINDS = _Kinds()
ANY_OPENING = re.compile(
    "|".join(f"(?P<_{number}>{one.pattern})" for number, one in enumerate(OPENINGS)), re.IGNORECASE
)


def wording_of(texts: list[str]) -> tuple[Array, Array]:
    """`SIZE` numbers for each text, and about how many line heights long it would be in a usual font."""
    texts = [text or "?" for text in texts]
    lengths = np.fromiter(map(len, texts), int, len(texts))
    kinds = np.frombuffer("".join(texts).translate(KINDS).encode("ascii"), np.uint8)
    ends, rows, count = np.cumsum(lengths), np.arange(len(texts)), len(ALPHABET)
    counts = np.bincount(np.repeat(rows, lengths) * count + kinds, minlength=len(texts) * count).reshape(-1, count)
    wide, spaces = counts[:, ALPHABET.index("字")], counts[:, ALPHABET.index(" ")]
    counts[:, ALPHABET.index(" ")] = (spaces - wide).clip(0)
    one_hot, openings = np.eye(count), np.zeros((len(texts), len(OPENINGS)))
    for row, match in enumerate(map(ANY_OPENING.match, texts)):
        if match and match.lastgroup:
            openings[row, int(match.lastgroup[1:])] = 1
    ems = counts @ (0.58, 0.42, 0.87, 0.45, 0.24, *[0.26] * 6, *[0.5] * 4)
    features = [
        np.sqrt(counts / counts.sum(axis=1, keepdims=True).clip(1)),
        one_hot[kinds[ends - lengths]],
        one_hot[kinds[np.minimum(ends - lengths + 1, ends - 1)]],
        one_hot[kinds[ends - 1]],
        openings,
        np.log(lengths) / 3,
        np.log1p(spaces) / 2,
        [text.rpartition(" ")[2] in OPEN_ENDS for text in texts],
        [text.endswith(("...", ". .", "…")) for text in texts],
    ]
    return np.column_stack(features), ems.clip(0.2)
