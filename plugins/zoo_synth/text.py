"""What the lines say: running text from the corpus, phrases of forms and receipts, and random strings."""

import re
import string
import unicodedata
from functools import cached_property
from pathlib import Path

import yaml

from zoo import ZooError
from zoo.data.text_files import read_text
from zoo_synth.assets.repertoire import is_hanzi
from zoo_synth.dice import Dice

HERE = Path(__file__).parent
CHARACTERS = (HERE / "characters.txt").read_text("utf-8").rstrip("\n")
HANZI = "".join(filter(is_hanzi, CHARACTERS))
SYMBOLS = CHARACTERS[1:].translate(dict.fromkeys(map(ord, HANZI)))
LATIN_SYMBOLS = "".join(character for character in SYMBOLS if character < "\u3000")
#: Only where the capital can be drawn and read: π and ß stay as they are.
UPPER_CASE = {ord(letter): letter.upper() for letter in SYMBOLS if letter.upper() in set(SYMBOLS)}
ALPHANUMERIC = string.ascii_letters + string.digits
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
#: How often each content appears in each kind of Latin print, and in Chinese.
CONTENTS: dict[str, dict[str, float]] = {
    "document": {"running": 42, "form": 32, "words": 12, "science": 6, "foreign": 4, "random": 4, "dash": 0.6},
    "receipt": {"receipt": 76, "words": 8, "running": 6, "foreign": 6, "random": 4},
    "sign": {"words": 58, "name": 18, "running": 8, "form": 10, "foreign": 6},
    "chinese": {"running": 27, "zh-form": 27, "words": 34, "random": 12, "mark": 2.5},
}


def has_chinese(text: str) -> bool:
    return max(text, default="") > "\u2e7f"


class Texts:
    def __init__(self, assets: Path, users_text: Path | None = None) -> None:
        self._folder = assets / "text"
        self._lists: dict[str, list[str]] = {}
        self._prose: dict[bool, str] = {}
        self.users_lines: list[str] = []
        if users_text:
            lines = unicodedata.normalize("NFC", read_text(users_text.expanduser())).splitlines()
            self.users_lines = [" ".join(line.split()) for line in lines if line.strip()]
            if not self.users_lines:
                raise ZooError(f"{users_text} holds no text.")

    def line(self, content: str, chinese: bool, length: int, dice: Dice) -> str:
        """A line of at most about `length` characters. Phrases keep the length that they come in."""
        if self.users_lines:
            return _window(dice.choice(self.users_lines), max(length, 60), dice)
        if content == "running":
            text = self.running(chinese, length, dice)
        elif content == "random":
            text = self.random(chinese, length, dice)
        elif content == "name":
            text = dice.choice(self.phrase(dice.choice(("companies", "names", "addresses")), dice).split())
        elif content in ("words", "foreign", "science"):
            text = self._strung(content, chinese, length, dice)
        else:
            text = self.phrase(content, dice)[:64]
        return " ".join(text.split()) or "-"

    def running(self, chinese: bool, length: int, dice: Dice) -> str:
        if chinese not in self._prose:
            self._prose[chinese] = ("" if chinese else " ").join(self._items("zh/prose" if chinese else "en/prose"))
        text = _window(self._prose[chinese], length, dice)
        if chinese and length > 5 and dice.chance(0.3):
            cut = dice.randrange(len(text) + 1)
            return text[:cut] + self.phrase("zh-insert", dice) + text[cut:]
        if not chinese and dice.chance(0.7):
            if " " in text and dice.chance(0.12):  # The corpus has few of the quotations and dashes of books.
                words = text.split()
                place = dice.randrange(len(words))
                words[place] = dice.choice(
                    (
                        '"{}',
                        '"{}',
                        '{},"',
                        '{}."',
                        '"{}"',
                        "{};",
                        "{}:",
                        "{}?",
                        "{}!",
                        "{}--and",
                        "{}--a",
                        "{}--the",
                        "‘{}",
                    )
                ).format(words[place])
                text = " ".join(words)
            text = re.sub(r'"(?=\w)', "“", text).replace('"', "”").replace("'", "’").replace("--", "—")
        if not chinese and text[-6:].isalpha() and length > 15 and dice.chance(0.25):
            return text[: -dice.randint(2, 4)] + "-"
        return text

    def random(self, chinese: bool, length: int, dice: Dice) -> str:
        if chinese:
            return "".join(dice.choice(HANZI if dice.chance(0.95) else SYMBOLS) for _ in range(length))
        pool = dice.choice((LATIN_SYMBOLS, LATIN_SYMBOLS[:94], ALPHANUMERIC))
        return "".join(" " if dice.chance(0.14) else dice.choice(pool) for _ in range(min(length, 20)))

    @staticmethod
    def random_pool(chinese: bool) -> str:
        return HANZI if chinese else ALPHANUMERIC

    def phrase(self, name: str, dice: Dice) -> str:
        """One entry of a list in phrases.yaml, or one slot, with its own slots filled."""
        if name in self._phrases:
            return SLOT.sub(lambda slot: self.phrase(slot[1], dice), dice.choice(self._phrases[name]))
        if name in CORPUS_SLOTS:
            items = self._items(CORPUS_SLOTS[name])
            # Word lists start with the commonest. Favour those, but reach the rarest.
            return items[int(len(items) * dice.random() ** {"word": 3.2, "zh-word": 2.6}.get(name, 1))]
        if name in ("Word", "Foreign"):
            word = self.phrase(name.lower(), dice)
            return word[:1].translate(UPPER_CASE) + word[1:]
        if name == "surname":
            return self.phrase("names", dice).split()[-1]
        if repeat := REPEAT.fullmatch(name):
            count = dice.randint(int(repeat[2]), int(repeat[3] or repeat[2]))
            return "".join(dice.choices(ALPHABETS[repeat[1]], k=count))
        low, high = name.split("..")
        return str(dice.randint(int(low), int(high))).zfill(len(low) if low[0] == "0" else 0)

    def _strung(self, content: str, chinese: bool, length: int, dice: Dice) -> str:
        slot = "zh-word" if chinese else "foreign" if content == "foreign" else "word"
        text = ""
        while True:
            text += self.phrase("science" if content == "science" and dice.chance(0.45) else slot, dice)
            if dice.chance(0.13):
                text += dice.choice("，，，。、、：；？！" if chinese else ",,,...:;!?")
            if len(text) >= length - (0 if chinese else 3):
                return text
            text += "" if chinese else " " if dice.chance(0.96) else dice.choice("-/,.")

    @cached_property
    def _phrases(self) -> dict[str, list[str]]:
        lists = yaml.safe_load((HERE / "phrases.yaml").read_text("utf-8"))
        return {name: entries.replace("| ", "|").split("|") for name, entries in lists.items()}

    def _items(self, name: str) -> list[str]:
        if name not in self._lists:
            path = self._folder / f"{name}.txt"
            if path.exists():
                self._lists[name] = path.read_text("utf-8").splitlines()
            else:  # Without the corpus, the phrases' own words stand in.
                sources = ("zh-field",) if name.startswith("zh") else ("field", "till", "courtesy")
                self._lists[name] = [item for key in sources for item in self._phrases[key] if "{" not in item]
        return self._lists[name]


def _window(text: str, length: int, dice: Dice) -> str:
    """About `length` characters from anywhere in `text`, not cutting words where it has spaces."""
    if len(text) <= length:
        return text
    start = dice.randrange(len(text) - length + 1)
    if has_chinese(text[start : start + length]):
        return text[start : start + length].strip()
    start = text.rfind(" ", max(0, start - 20), start + 1) + 1 or start
    end = text.find(" ", start + max(1, length - 2), start + length + 20)
    return text[start : end if end > 0 else start + length].strip()


def recase(text: str, kind: str, dice: Dice) -> str:
    """Latin text in capitals or title case, as often as that kind of print has them."""
    capitals, titles = {"document": (0.2, 0.08), "receipt": (0.5, 0.15), "sign": (0.55, 0.25)}[kind]
    draw = dice.random()
    if draw >= capitals + titles:
        return text
    if draw < capitals:
        return text.translate(UPPER_CASE)
    return " ".join(word[:1].translate(UPPER_CASE) + word[1:] for word in text.split())
