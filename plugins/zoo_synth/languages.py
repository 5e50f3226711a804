"""The languages that the generators write."""

import string
from dataclasses import dataclass

from zoo_synth import alphabet
from zoo_synth.alphabet import Repertoire


@dataclass(frozen=True)
class Language:
    #: Its folder in the corpus, and its value of the `language` setting.
    code: str
    #: Its weight in mixed print.
    share: float
    #: Faker's locale, for names and addresses.
    locale: str | None = None
    #: What its random strings are made of.
    letters: str = 6 * string.ascii_letters + alphabet.ACCENTED
    repertoire: Repertoire = "none"

    @property
    def square(self) -> bool:
        return self.repertoire != "none"

    @property
    def spaced(self) -> bool:
        """Whether spaces part its words."""
        return self.repertoire in ("none", "korean")


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", 38, letters=alphabet.ASCII),
        Language("zh", 18, None, alphabet.SIMPLIFIED, "simplified"),
        Language("zh-hant", 7, "zh_TW", alphabet.TRADITIONAL, "traditional"),
        Language("ja", 7, "ja_JP", alphabet.KANJI + 8 * alphabet.KANA, "japanese"),
        Language("ko", 7, "ko_KR", alphabet.HANGUL, "korean"),
        Language("ru", 4.5, "ru_RU", alphabet.CYRILLIC),
        Language("uk", 1.2, "uk_UA", alphabet.CYRILLIC),
        Language("bg", 0.4, "bg_BG", alphabet.CYRILLIC),
        Language("sr", 0.5, None, alphabet.CYRILLIC),
        Language("mk", 0.2, None, alphabet.CYRILLIC),
        Language("el", 2.6, "el_GR", alphabet.GREEK),
        Language("vi", 4.5, "vi_VN", 2 * (string.ascii_letters + "àáâãèéêìíòóôõùúýăđĐ") + alphabet.VIETNAMESE),
        Language("pl", 1, "pl_PL"),
        Language("cs", 1.1, "cs_CZ"),
        Language("sk", 0.4, "sk_SK"),
        Language("hr", 0.3, "hr_HR"),
        Language("hu", 0.5, "hu_HU"),
        Language("ro", 0.5, "ro_RO"),
        Language("tr", 0.9, "tr_TR"),
        Language("lt", 0.4, "lt_LT"),
        Language("lv", 0.4, "lv_LV"),
        Language("is", 0.2, "is_IS"),
        Language("fi", 0.2, "fi_FI"),
        Language("sv", 0.2, "sv_SE"),
        Language("da", 0.2, "da_DK"),
        Language("nl", 0.2, "nl_NL"),
        Language("de", 0.7, "de_DE"),
        Language("fr", 0.7, "fr_FR"),
        Language("es", 0.5, "es_ES"),
        Language("pt", 0.5, "pt_BR"),
        Language("it", 0.2, "it_IT"),
    )
}
ENGLISH, CHINESE = LANGUAGES["en"], LANGUAGES["zh"]


def language_of(text: str) -> Language:
    """A language whose faces suit the text."""
    square = set(filter(alphabet.is_square, text))
    if not square:
        return CHINESE if not set(text).isdisjoint(alphabet.WIDE_SIGNS) else ENGLISH
    candidates = (LANGUAGES[code] for code in ("zh", "zh-hant", "ja", "ko"))
    return min(candidates, key=lambda language: len(square - alphabet.characters(language.repertoire)))
