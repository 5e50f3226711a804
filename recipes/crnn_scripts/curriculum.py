"""synth-lines, weighted towards what the teacher cannot read."""

from zoo_synth.base import SHARES
from zoo_synth.languages import LANGUAGES
from zoo_synth.lines import SynthLines

#: What the teacher was trained on, by the words of a sample's origin.
OLD_LANGUAGES, OLD_KINDS = {"en", "zh"}, {"document", "receipt", "sign"}
NEW_CONTENTS = {"numbers", "scripted", "leader", "pinyin", "comb", "unknown"}
WEIGHTED = SHARES | {"en": 36, "zh": 11, "zh-hant": 6, "ja": 10, "ko": 10.5, "ru": 10, "uk": 1.8, "el": 4, "vi": 10}
WEIGHTED |= {"cs": 2, "pl": 1.5, "tr": 1.3}
#: New shapes are learnt fastest from legible lines, so only this share of the low or worn ones is kept.
LOW, KEPT = 20, 0.35


def is_rehearsal(sample):
    language, kind, content = sample.origin.split()
    return language in OLD_LANGUAGES and kind in OLD_KINDS and content not in NEW_CONTENTS


class Curriculum(SynthLines):
    def choose_language(self, dice):
        return LANGUAGES[dice.weighted(WEIGHTED)]

    def draw_sample(self, rng):
        while True:
            sample = super().draw_sample(rng)
            language, kind, _ = sample.origin.split()
            hard = len(sample.input) < LOW or kind in ("sign", "receipt")
            if language in OLD_LANGUAGES or not hard or rng.random() < KEPT:
                return sample
