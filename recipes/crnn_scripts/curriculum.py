"""synth-lines, weighted towards what the teacher cannot read."""

import re
import string
from dataclasses import replace
from functools import cached_property

import zoo
from zoo.geometry import resize
from zoo.models.base import Origin
from zoo.results import UNREAD
from zoo_synth import alphabet
from zoo_synth.base import SHARES
from zoo_synth.dice import Dice
from zoo_synth.languages import LANGUAGES
from zoo_synth.lines import SynthLines
from zoo_synth.paper import make_photo
from zoo_synth.typeset import choose_pen

#: What the teacher was trained on, by the words of a sample's origin.
OLD_LANGUAGES, OLD_KINDS = {"en", "zh"}, {"document", "receipt", "sign"}
NEW_CONTENTS = {"numbers", "scripted", "leader", "pinyin", "comb", "unknown"}
WEIGHTED = SHARES | {"en": 38, "zh": 11, "zh-hant": 4, "ja": 6, "ko": 8, "ru": 11, "uk": 1.8, "el": 4, "vi": 11}
WEIGHTED |= {"cs": 3, "pl": 2, "tr": 1.6}
NEW_ALPHABETS = {code: share for code, share in WEIGHTED.items() if code != "en" and not LANGUAGES[code].square}
#: Most of what people read is running text in a regular face, so this share of the new alphabets' lines is.
BODY_TEXT, BODY_STYLES = 0.45, {"office": 3, "serif": 1}
#: New shapes are learnt fastest from legible lines, so only this share of the low or worn ones is kept.
LOW, KEPT = 20, 0.35
#: The pipeline finds which way is up, and what is no writing, by the reader's doubt. The teacher has that doubt.
UPSIDE_DOWN, NO_WRITING = 0.06, 0.03
#: Text seldom has a rare sign or letter, so this share of lines is random strings of one of these.
DRILLED = 0.16
PLAIN = string.ascii_letters + string.digits + " " * 12
DRILLS = (
    alphabet.SIGNS + PLAIN + alphabet.CURRENCY,
    alphabet.SIGNS + alphabet.ASCII,
    alphabet.ACCENTED + PLAIN,
    alphabet.EUROPEAN + "İı" + PLAIN,
    alphabet.EUROPEAN.upper() + "İ" * 3 + string.ascii_lowercase * 2 + " " * 12,
    alphabet.CYRILLIC + " " * 10,
    "цищшйьъ" * 2 + alphabet.CYRILLIC.lower() + " " * 14,
    alphabet.GREEK + " " * 6,
    alphabet.HANGUL,
    alphabet.HANGUL + alphabet.KANA * 10,
)
#: Kinds of print that the mixture holds too seldom for a short stage to learn.
RARE_KINDS = (
    {"kind": "subtitle", "language": "en"},
    {"kind": "seven-segment", "language": "en"},
    {"kind": "sign", "language": "tr", "wear": "none", "background": "white", "distortion": "none"},
    {"kind": "document", "language": "zh-hant"},
    *3 * [{"kind": "screen", "language": "en"}],
    *2 * [{"kind": "small-print", "language": "zh"}],
)


def is_rehearsal(sample):
    language, kind, content = sample.origin.split()
    return language in OLD_LANGUAGES and kind in OLD_KINDS and content not in NEW_CONTENTS


class BodyText(SynthLines):
    def draw_sample(self, rng):
        """Narrowed, since a book's long lines are tighter than drawn ones, and the reader widens only short ones."""
        sample = super().draw_sample(rng)
        height, width = sample.input.shape
        return replace(sample, input=resize(sample.input, max(4, round(width * rng.uniform(0.72, 1))), height))

    def _runs(self, text, kind, content, language, dice):
        while True:
            pen = choose_pen(self.fonts, replace(kind, styles=BODY_STYLES), language, dice, text)
            if pen.tracking < 2 and re.search("Regular|Roman|Book$", pen.latin.path.stem.rpartition("-")[2]):
                return [(text, pen)]

    def choose_language(self, dice):
        return LANGUAGES[dice.weighted(NEW_ALPHABETS)]


class Curriculum(SynthLines):
    #: How many times their usual weight English and Chinese have.
    rehearsal = 1.0
    #: The share of lines of `RARE_KINDS`.
    rare = 0.22

    @cached_property
    def body_text(self):
        settings = {"kind": "document", "length": 38, "background": "white"}
        return BodyText(Origin("synth-lines", "synth-lines", None, None, "cpu", False, self.registry), settings)

    def choose_language(self, dice):
        return LANGUAGES[dice.weighted(WEIGHTED | {code: self.rehearsal * WEIGHTED[code] for code in OLD_LANGUAGES})]

    @cached_property
    def drills(self):
        settings = {"kind": "document", "language": "en", "length": 12, "background": "white", "distortion": "none"}
        return [zoo.load("synth-lines", characters=pool, **settings) for pool in DRILLS]

    @cached_property
    def rare_kinds(self):
        return [zoo.load("synth-lines", **settings) for settings in RARE_KINDS]

    def draw_sample(self, rng):
        if rng.random() < self.rare:
            return self.rare_kinds[rng.integers(len(RARE_KINDS))].draw_sample(rng)
        if rng.random() < DRILLED / self.rehearsal:
            drill = self.drills[rng.integers(len(DRILLS))]
            while len((sample := drill.draw_sample(rng)).input) < LOW + 4:
                pass
            return replace(sample, origin="any document random")
        sample, chance = self._legible_sample(rng), rng.random()
        if is_rehearsal(sample) and chance > 1 - NO_WRITING:
            shape, dice = (32, int(rng.integers(24, 160))), Dice(int(rng.integers(2**32)))
            return replace(sample, input=make_photo(shape, 24, self.photos, dice), target="-")
        if chance < UPSIDE_DOWN and (is_rehearsal(sample) or not sample.target.strip(f"{UNREAD} ")):
            target = "-" if is_rehearsal(sample) else sample.target  # The teacher answers for it.
            return replace(sample, input=sample.input[::-1, ::-1].copy(), target=target)
        return sample

    def _legible_sample(self, rng):
        while True:
            sample = super().draw_sample(rng)
            if sample.origin.split()[0] in NEW_ALPHABETS and rng.random() < BODY_TEXT:
                sample = self.body_text.draw_sample(rng)
            language, kind, _ = sample.origin.split()
            hard = len(sample.input) < LOW or kind in ("sign", "receipt")
            if language in OLD_LANGUAGES or not hard or rng.random() < KEPT:
                return sample
