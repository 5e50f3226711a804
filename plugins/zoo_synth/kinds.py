"""The kinds of print, and how often each has each face, content and look."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from zoo_synth.degradation import Degradation
from zoo_synth.languages import CHINESE, ENGLISH, Language
from zoo_synth.paper import Background

Distortion: TypeAlias = Literal["none", "light-blur", "medium-blur", "rotation", "perspective", "wave"]
KindName: TypeAlias = Literal[
    "document", "receipt", "sign", "screen", "small-print", "subtitle", "seven-segment", "machine-readable"
]


@dataclass(frozen=True)
class Kind:
    name: KindName
    #: Of the faces for narrow letters.
    styles: dict[str, float]
    #: What it says in English.
    contents: dict[str, float]
    degradations: dict[Degradation, float]
    backgrounds: dict[Background, float]
    distortions: dict[Distortion, float] = field(default_factory=lambda: {"none": 1})
    #: The shares of lines in capitals and in title case.
    cases: tuple[float, float] = (0, 0)
    #: Whether it says the same in every language.
    universal: bool = False

    def contents_in(self, language: Language) -> dict[str, float]:
        if language is ENGLISH or self.universal:
            return self.contents
        if language is CHINESE:
            return {"running": 27, "zh-form": 27, "words": 34, "random": 12, "mark": 2.5}
        if language.square:
            return {"running": 40, "words": 23, "own-form": 10, "random": 27}
        return {"running": 42, "words": 34, "own-form": 17, "random": 7}


DOCUMENT = Kind(
    "document",
    {"office": 44, "serif": 21, "sans": 12, "typewriter": 11, "mono": 4, "condensed": 4, "receipt": 2, "hand": 5}
    | {"display": 1},
    {"running": 36, "form": 32, "words": 12, "science": 6, "foreign": 4, "random": 9, "dash": 0.6}
    | {"numbers": 12, "scripted": 6, "leader": 2, "pinyin": 3, "comb": 3, "unknown": 12},
    {"none": 13, "scanner": 42, "fax": 35, "camera": 10},
    {"white": 64, "grey": 16, "gradient": 6, "speckle": 9, "grid": 2, "photo": 3},
    {"none": 66, "light-blur": 6, "medium-blur": 1, "rotation": 20, "perspective": 4, "wave": 3},
    (0.2, 0.08),
)
RECEIPT = Kind(
    "receipt",
    {"receipt": 24, "mono": 32, "condensed": 13, "office": 17, "sans": 9, "typewriter": 5},
    {"receipt": 76, "words": 8, "running": 6, "foreign": 6, "random": 4, "numbers": 8},
    {"none": 4, "scanner": 18, "thermal": 70, "camera": 8},
    {"white": 55, "grey": 20, "gradient": 13, "speckle": 10, "photo": 2},
    {"none": 60, "light-blur": 6, "medium-blur": 1, "rotation": 22, "perspective": 5, "wave": 6},
    (0.5, 0.15),
)
SIGN = Kind(
    "sign",
    {"sans": 22, "office": 15, "serif": 13, "display": 28, "condensed": 12, "hand": 7, "script": 10, "blackletter": 4},
    {"words": 58, "name": 18, "running": 8, "form": 10, "foreign": 6},
    {"none": 15, "camera": 85},
    {"white": 8, "grey": 25, "gradient": 22, "speckle": 5, "photo": 40},
    {"none": 30, "light-blur": 5, "medium-blur": 5, "rotation": 22, "perspective": 22, "wave": 24},
    (0.55, 0.25),
)
SCREEN = Kind(
    "screen",
    {"office": 50, "sans": 35, "mono": 10, "serif": 5},
    {"source": 38, "link": 16, "numbers": 16, "form": 10, "running": 6, "random": 12, "scripted": 2},
    {"none": 1},
    {"white": 60, "grey": 35, "gradient": 5},
    cases=(0.05, 0.15),
)
SMALL_PRINT = replace(
    DOCUMENT,
    name="small-print",
    contents={"running": 50, "form": 40, "numbers": 10},
    degradations={"none": 1, "scanner": 2},
    backgrounds={"white": 3, "grey": 1},
    distortions={"none": 4, "rotation": 1},
)
SUBTITLE = Kind(
    "subtitle",
    {"office": 3, "sans": 2},
    {"running": 1, "dialogue": 1},
    {"none": 1, "scanner": 1},
    {"photo": 3, "gradient": 1},
    cases=(0.1, 0),
)
SEGMENTS = replace(
    SIGN,
    name="seven-segment",
    styles={"segments": 1},
    contents={"reading": 1},
    degradations={"none": 1, "camera": 2},
    backgrounds={"grey": 3, "gradient": 2},
    distortions=DOCUMENT.distortions,
    universal=True,
)
MACHINE = replace(
    SEGMENTS,
    name="machine-readable",
    styles={"machine": 5, "mono": 1},
    contents={"mrz": 1},
    degradations={"none": 1, "scanner": 1, "camera": 1},
    backgrounds={"white": 1, "grey": 2, "gradient": 1, "speckle": 1},
)
HANDWRITING = replace(DOCUMENT, styles={"hand": 1})
KINDS = {kind.name: kind for kind in (DOCUMENT, RECEIPT, SIGN, SCREEN, SMALL_PRINT, SUBTITLE, SEGMENTS, MACHINE)}


def kind_shares(language: Language) -> dict[KindName, float]:
    if language is ENGLISH:
        rare: dict[KindName, float] = {"small-print": 1, "subtitle": 2, "seven-segment": 2.5, "machine-readable": 1.5}
        return {"document": 50, "receipt": 13, "sign": 17, "screen": 13, **rare}
    if language is CHINESE:
        return {"document": 62, "receipt": 5, "sign": 4, "screen": 4, "small-print": 24, "subtitle": 1}
    return {"document": 78, "receipt": 4, "sign": 6, "screen": 10, "small-print": 1, "subtitle": 1}
