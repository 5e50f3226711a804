"""What the lines say: running text from the corpus, phrases of forms and receipts, and random strings."""

import re
import string
import unicodedata
from functools import cached_property
from pathlib import Path

import yaml

from zoo import ZooError, read_text
from zoo_synth import alphabet
from zoo_synth.dice import Dice
from zoo_synth.kinds import Kind
from zoo_synth.languages import CHINESE, ENGLISH, Language

HERE = Path(__file__).parent
#: Set as a row of dots of any length, and labelled as three.
LEADER = "\ue000"
#: Only where the capital can be drawn and read. Greek capitals drop their accents.
UPPER_CASE = {
    ord(letter): letter.upper() for letter in alphabet.NARROW if letter.upper() in set(alphabet.NARROW)
} | str.maketrans("άέήίόύώ", "ΑΕΗΙΟΥΩ")
ALPHANUMERIC = string.ascii_letters + string.digits
RANDOM_POOLS = (
    ALPHANUMERIC,
    alphabet.ASCII,
    alphabet.ASCII,
    alphabet.ASCII + alphabet.SIGNS,
    alphabet.ASCII + alphabet.ACCENTED,
)
#: Contents whose case is part of what they say.
VERBATIM = ("source", "link", "scripted", "reading", "mrz", "comb", "random")
SLOT = re.compile(r"\{([^{}]+)\}")
REPEAT = re.compile(r"([#AaX])(\d+)(?:-(\d+))?")
ALPHABETS = {
    "#": string.digits,
    "A": string.ascii_uppercase,
    "a": string.ascii_lowercase,
    "X": string.ascii_uppercase + 2 * string.digits,
}
#: The corpus file behind each slot of phrases.yaml.
CORPUS_SLOTS = {
    "word": "en/words",
    "names": "en/names",
    "addresses": "en/addresses",
    "companies": "en/companies",
    "products": "en/products",
    "foreign": "eu/words",
    "zh-word": "zh/words",
    "zh-names": "zh/names",
    "zh-addresses": "zh/addresses",
    "zh-companies": "zh/companies",
}


class Texts:
    def __init__(self, assets: Path, users_text: Path | None = None) -> None:
        self._folder = assets / "text"
        self._lists: dict[str, list[str]] = {}
        self._prose: dict[str, str] = {}
        self.users_lines: list[str] = []
        if users_text:
            lines = unicodedata.normalize("NFC", read_text(users_text.expanduser())).splitlines()
            self.users_lines = [" ".join(line.split()) for line in lines if line.strip()]
            for line in self.users_lines:
                refuse_shaped(line)
            if not self.users_lines:
                raise ZooError(f"{users_text} holds no text.")

    def line(self, content: str, language: Language, length: int, dice: Dice) -> str:
        """A line of at most about `length` characters. Phrases keep the length that they come in."""
        if self.users_lines:
            return _window(dice.choice(self.users_lines), max(length, 60), dice)
        if content == "running":
            text = self.running(language, length, dice)
        elif content == "random":
            text = self.random(language, length, dice)
        elif content == "name":
            text = dice.choice(self.phrase(dice.choice(("companies", "names", "addresses")), dice).split())
        elif content in ("words", "foreign", "science"):
            text = self._strung(content, language, length, dice)
        else:
            text = self.phrase(content, dice, language)[: 32 if content == "own-form" else 64]
        return " ".join(text.split()) or "-"

    def running(self, language: Language, length: int, dice: Dice) -> str:
        if language.code not in self._prose:
            self._prose[language.code] = (" " * language.spaced).join(self._items(f"{language.code}/prose"))
        if not self._prose[language.code]:
            return self._strung("words", language, length, dice)
        text = _window(self._prose[language.code], length, dice)
        if language is CHINESE and length > 5 and dice.chance(0.3):
            cut = dice.randrange(len(text) + 1)
            return text[:cut] + self.phrase("zh-insert", dice) + text[cut:]
        if " " in text and re.search("[\u0386-\u04ff]", text) and dice.chance(0.2):
            before, _, after = text.partition(" ")  # Cyrillic and Greek quote names in Latin letters.
            name = self._strung("words", ENGLISH, 4, dice)
            return f"{before} {dice.choice((name.title(), name, name.upper()))} {after}"
        if language is ENGLISH and dice.chance(0.7):
            if " " in text and dice.chance(0.12):  # The corpus has few of the quotations and dashes of books.
                words = text.split()
                place = dice.randrange(len(words))
                words[place] = dice.choice(self._phrases["punctuated"]).format(words[place])
                text = " ".join(words)
            text = re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’").replace("--", "—")
        if not language.square and text[-6:].isalpha() and length > 15 and dice.chance(0.25):
            return text[: -dice.randint(2, 4)] + "-"
        return text

    def random(self, language: Language, length: int, dice: Dice) -> str:
        if language.square:
            signs = alphabet.WIDE_SIGNS * 3 + alphabet.ASCII + alphabet.BULLETS + " " * 100 * language.spaced
            return "".join(dice.choice(language.letters if dice.chance(0.93) else signs) for _ in range(length))
        pool = dice.choice(RANDOM_POOLS) if language is ENGLISH else language.letters
        return "".join(" " if dice.chance(0.14) else dice.choice(pool) for _ in range(min(length, 20)))

    def phrase(self, name: str, dice: Dice, language: Language = ENGLISH) -> str:
        """One entry of a list in phrases.yaml, or one slot, with its own slots filled."""
        if name in self._phrases:
            return SLOT.sub(lambda slot: self.phrase(slot[1], dice, language), dice.choice(self._phrases[name]))
        if name == "dots":
            return f" {LEADER} "
        if name == "listing":
            return _window(dice.choice(self._items("en/code")), dice.randint(8, 44), dice)
        if name == "own-names" and (names := self._items(f"{language.code}/names")):
            return dice.choice(names)
        if name in ("own", "own-names"):
            if words := self._items(f"{language.code}/words"):
                return words[int(len(words) * dice.random() ** 2)]
            if language.square:
                return "".join(dice.choices(language.letters, k=dice.randint(2, 3)))
            return "".join(dice.choices(list(filter(str.islower, language.letters)), k=dice.randint(2, 7)))
        if name in CORPUS_SLOTS:
            items = self._items(CORPUS_SLOTS[name])
            # Word lists start with the commonest. Favour those, but reach the rarest.
            return items[int(len(items) * dice.random() ** {"word": 3.2, "zh-word": 2.6}.get(name, 1))]
        if name in ("Word", "Foreign", "Own"):
            word = self.phrase(name.lower(), dice, language)
            return word[:1].translate(UPPER_CASE) + word[1:]
        if name == "surname":
            return self.phrase("names", dice).split()[-1]
        if repeat := REPEAT.fullmatch(name):
            count = dice.randint(int(repeat[2]), int(repeat[3] or repeat[2]))
            return "".join(dice.choices(ALPHABETS[repeat[1]], k=count))
        low, high = name.split("..")
        return str(dice.randint(int(low), int(high))).zfill(len(low) if low[0] == "0" else 0)

    def has_prose(self, code: str) -> bool:
        return bool(self._items(f"{code}/prose"))

    def has_phrase(self, name: str) -> bool:
        return name in self._phrases or name in CORPUS_SLOTS

    def _strung(self, content: str, language: Language, length: int, dice: Dice) -> str:
        slot = "foreign" if content == "foreign" else {"en": "word", "zh": "zh-word"}.get(language.code, "own")
        text = ""
        while True:
            text += self.phrase("science" if content == "science" and dice.chance(0.45) else slot, dice, language)
            if dice.chance(0.13):
                text += dice.choice(",,,...:;!?" if language.spaced else "，，，。、、：；？！")
            if len(text) >= length - (0 if language.square else 3):
                return text
            text += "" if not language.spaced else " " if dice.chance(0.96) else dice.choice("-/,.")

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        files = (HERE / "phrases.yaml", HERE / "documents" / "phrases.yaml")
        lists = yaml.safe_load("\n".join(file.read_text("utf-8") for file in files))
        return {name: entries.replace("| ", "|").split("|") for name, entries in lists.items()}

    def _items(self, name: str) -> list[str]:
        if name not in self._lists:
            path = self._folder / f"{name}.txt"
            if path.exists():
                self._lists[name] = path.read_text("utf-8").splitlines()
            else:  # Without the corpus, the phrases' own words stand in, in the languages that have some.
                latin = ("field", "till", "courtesy")
                sources = {"zh": ("zh-field",), "en": latin, "eu": latin}.get(name.split("/")[0], ())
                self._lists[name] = [item for key in sources for item in self._phrases[key] if "{" not in item]
        return self._lists[name]


def refuse_shaped(text: str) -> None:
    """Glyphs are set one by one from the left, which would give these scripts pictures that no one prints."""
    for character in text:
        if unicodedata.bidirectional(character) in ("R", "AL") or (
            character.isalpha() and alphabet.script_of(character) in alphabet.SHAPED
        ):
            raise ZooError(
                f"{character!r} (U+{ord(character):04X}) is of a script whose letters join, stack or run from the "
                "right, which the generators cannot set."
            )


def _window(text: str, length: int, dice: Dice) -> str:
    """About `length` characters from anywhere in `text`, not cutting words where it has spaces."""
    if len(text) <= length:
        return text
    start = dice.randrange(len(text) - length + 1)
    if any(map(alphabet.is_square, text[start : start + length])):
        return text[start : start + length].strip()
    start = text.rfind(" ", max(0, start - 20), start + 1) + 1 or start
    end = text.find(" ", start + max(1, length - 2), start + length + 20)
    return text[start : end if end > 0 else start + length].strip()


def recase(text: str, kind: Kind, language: Language, dice: Dice) -> str:
    """Text in capitals or title case, as often as that kind of print has them."""
    capitals, titles = kind.cases
    draw = dice.random()
    if draw >= capitals + titles:
        return text
    upper = UPPER_CASE | {ord("i"): "İ"} if language.code == "tr" else UPPER_CASE
    if draw < capitals:
        return text.translate(upper)
    return " ".join(word[:1].translate(upper) + word[1:] for word in text.split())
