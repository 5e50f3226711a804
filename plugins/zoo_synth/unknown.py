"""Words and signs that are outside the alphabet, which teach a reader to say so."""

from functools import cached_property
from pathlib import Path

from PIL import ImageFont, features

from zoo import ZooError
from zoo_synth.alphabet import CHARACTERS, script_of
from zoo_synth.dice import Dice
from zoo_synth.glyphs import EM, Glyph, cmap, draw_glyph

SYMBOLS = "SYMBOLS"
SHARES = (
    {"ARABIC": 25, "HEBREW": 15, "THAI": 15, "DEVANAGARI": 15, SYMBOLS: 8, "BENGALI": 3, "TAMIL": 3}
    | {"GEORGIAN": 2.5, "ARMENIAN": 2.5, "ETHIOPIC": 1.5}
    | dict.fromkeys(("TELUGU", "KANNADA", "MALAYALAM", "GUJARATI", "GURMUKHI", "SINHALA", "KHMER", "LAO", "MYANMAR"), 1)
)
#: Weather, cards, music, and pictographs: none looks like a letter or a bullet.
SYMBOL_RANGES = ((0x2600, 0x2604), (0x260E, 0x260F), (0x261A, 0x2623), (0x2638, 0x2642), (0x2654, 0x266C),
                 (0x2701, 0x2712), (0x1F330, 0x1F393), (0x1F400, 0x1F43E), (0x1F600, 0x1F64F))  # fmt: skip


class UnknownScripts:
    def __init__(self, assets: Path) -> None:
        self._fonts = sorted((assets / "unknown").glob("*.?tf"))
        self._word_list = assets / "text/unknown/words.txt"

    @cached_property
    def available(self) -> bool:
        """Unshaped, Arabic and Indic letters look like no real print."""
        return bool(self._fonts) and bool(features.check("raqm"))

    def choose(self, dice: Dice) -> tuple[str, Path]:
        """A script, and a font that has it."""
        if not self.available:
            raise ZooError("Text outside the alphabet needs the fonts of `make assets`, and FriBiDi for Pillow.")
        script = dice.weighted({script: SHARES[script] for script in self._letters})
        return script, dice.choice(list(self._letters[script]))

    def word(self, script: str, font: Path, dice: Dice) -> Glyph:
        letters = self._letters[script][font]
        if script in self._words:
            words = self._words[script]
            text = "".join(dice.choices(words, k=dice.randint(1, 3) if script == "THAI" else 1))
        else:
            text = "".join(dice.choices(letters, k=1 if script == SYMBOLS else dice.randint(3, 8)))
        face = ImageFont.truetype(font, round(EM * dice.uniform(0.85, 1.05)))
        return draw_glyph(text, face) or self.word(script, font, dice)

    @cached_property
    def _letters(self) -> dict[str, dict[Path, list[str]]]:
        """For each script, the fonts that have it, with their letters."""
        found: dict[str, dict[Path, list[str]]] = {}
        for font in self._fonts:
            for character in sorted(cmap(font).keys() - set(CHARACTERS)):
                symbol = any(first <= ord(character) <= last for first, last in SYMBOL_RANGES)
                if (script := SYMBOLS if symbol else script_of(character) * character.isalpha()) in SHARES:
                    found.setdefault(script, {}).setdefault(font, []).append(character)
        # A font with a few letters of a script has borrowed them as signs.
        whole = {script: {f: some for f, some in fonts.items() if len(some) > 25} for script, fonts in found.items()}
        return {script: fonts for script, fonts in whole.items() if fonts}

    @cached_property
    def _words(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        for word in self._word_list.read_text("utf-8").split():
            if len(word) > 1 and len(set(map(script_of, word))) == 1:
                words.setdefault(script_of(word[0]), []).append(word)
        return words
