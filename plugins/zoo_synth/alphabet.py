"""The characters that the generators draw, by script."""

import string
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias

#: The square characters that a face or a corpus holds. `han` is those of all three Han sets.
Repertoire: TypeAlias = Literal["none", "common", "gb2312", "simplified", "traditional", "han", "japanese", "korean"]

#: The label of a word or a sign that is outside the alphabet.
UNKNOWN = "\ufffd"
LIGATURES = "\ufb01\ufb02"
#: Scripts that run from the left, but whose letters change shape or place with their neighbours.
SHAPED = frozenset(
    {"DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI", "ORIYA", "TAMIL", "TELUGU", "KANNADA", "MALAYALAM", "SINHALA"}
    | {"THAI", "LAO", "TIBETAN", "MYANMAR", "KHMER", "MONGOLIAN", "BALINESE", "JAVANESE"}
)


def _both_cases(letters: str) -> str:
    return "".join(dict.fromkeys(letters + "".join(small.upper() for small in letters if len(small.upper()) == 1)))


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


def _double_byte(encoding: str, first: int, last: int) -> str:
    """The characters from `first` to `last` of a national standard."""
    decoded = (code.to_bytes(2).decode(encoding, "replace") for code in range(first, last + 1))
    return "".join(character for character in decoded if len(character) == 1 and character != UNKNOWN)


ASCII = string.digits + string.ascii_letters + string.punctuation
EUROPEAN = _both_cases("àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿßāăąćĉċčďđēėęěĝğġģĥħīįĵķĺļľłńņňŋōőœŕřśŝşšţťŧūŭůűųŵŷźżžșțəẁẃẅ")
PINYIN = _both_cases("ǎǐǒǔǖǘǚǜ")
VIETNAMESE = _both_cases("ĩũơư") + _span("Ạ", "ỹ")
ACCENTED = EUROPEAN + "İıẞ" + PINYIN + VIETNAMESE
CYRILLIC = _both_cases(_span("а", "я") + "ёґєіїўђјљњћџѓќѕәғқңөұүһ")
GREEK = _both_cases(_span("α", "ω") + "άέήίόύώϊϋΐΰ")
CURRENCY = "¥€£¢₹₽₩₫₺₴₪฿₱₦₸"
SUPERSCRIPTS, SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "₀₁₂₃₄₅₆₇₈₉"
MATHEMATICS = "−×÷±≤≥≈≠√∞∑∫∂∈∩∪≡∝∠⊥∴→←↑↓↔⇒½¼¾°‰′″"
BULLETS = "•◦▪■□☑●○▲△▼►◆◇★☆✓✗※①②③④⑤⑥⑦⑧⑨⑩"
PUNCTUATION = "¿¡“”‘’„«»‹›—–…·§¶†‡№©®™℃ªº"
SIGNS = CURRENCY + SUPERSCRIPTS + SUBSCRIPTS + MATHEMATICS + BULLETS + PUNCTUATION
WIDE_SIGNS = "（），。、；：？！《》〈〉【】「」『』〔〕～〇々〒・"
#: Everything but the square characters.
NARROW = " " + ASCII + ACCENTED + CYRILLIC + GREEK + SIGNS + WIDE_SIGNS

#: GB2312 and the General Standard table.
SIMPLIFIED = files("zoo_synth").joinpath("simplified.txt").read_text("utf-8").rstrip("\n")
#: Big5's first level, then Hong Kong's characters and the variants in everyday use.
TRADITIONAL = _double_byte("big5", 0xA440, 0xC67E) + (
    "嘅咗喺啲嘢嚟哋冇佢咁噉嗰攞搵睇乜唔嘥喎啱揸嘞噃嚿啩嗱嚡攰瞓諗餸𨋢埗邨鰂氹磡涌滘輋"
    "衞綫裏着峯羣麪恒啓爲衆説閲鋭脱温户兑税悦敍鈎牀僞麽妳祂牠堃喆"
)
KANA = _span("ぁ", "ゔ") + _span("ァ", "ヶ") + "ー"
#: JIS X 0208's first level, then the rest of the jōyō list.
KANJI = _double_byte("euc_jp", 0xB0A1, 0xCFD3) + "丼傲刹哺喩嗅嘲毀彙恣惧慄憬拉摯曖楷鬱璧瘍箋籠緻羞訃諧貪踪辣錮塡剝頰"
#: KS X 1001's syllables.
HANGUL = _double_byte("euc_kr", 0xB0A1, 0xC8FE)

CHARACTERS = "".join(dict.fromkeys(NARROW + UNKNOWN + SIMPLIFIED + TRADITIONAL + KANJI + KANA + HANGUL))

SQUARE: dict[Repertoire, str] = {
    "none": "",
    "common": _double_byte("gb2312", 0xB0A1, 0xD7F9),
    "gb2312": _double_byte("gb2312", 0xB0A1, 0xF7FE),
    "simplified": SIMPLIFIED,
    "traditional": TRADITIONAL,
    "han": SIMPLIFIED + TRADITIONAL + KANJI + KANA,
    "japanese": KANJI + KANA,
    "korean": HANGUL,
}


@cache
def characters(repertoire: Repertoire) -> frozenset[str]:
    """The narrow characters, and the square ones of a repertoire."""
    return frozenset(NARROW + SQUARE[repertoire])


def is_square(character: str) -> bool:
    """Whether it is an ideograph, a kana or a Hangul syllable."""
    return character > "\u3040" and character.isalpha() and unicodedata.east_asian_width(character) == "W"


def script_of(character: str) -> str:
    """The first word of its Unicode name, such as LATIN or THAI."""
    return unicodedata.name(character, "").partition(" ")[0]
