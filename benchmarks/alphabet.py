"""The share of characters that `crnn` reads rightly in clean random strings, for each part of its alphabet."""

import argparse
import unicodedata
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont, ImageOps
from rapidfuzz.distance import Levenshtein

import zoo
from zoo.tasks.recognition import FOLDED
from zoo_synth import alphabet

GROUPS = {
    "ASCII": alphabet.ASCII,
    "accented Latin": alphabet.ACCENTED,
    "Cyrillic": alphabet.CYRILLIC,
    "Greek": alphabet.GREEK,
    "signs": alphabet.SIGNS,
    "Simplified Chinese": alphabet.SIMPLIFIED,
    "Traditional Chinese": alphabet.TRADITIONAL,
    "kanji": alphabet.KANJI,
    "kana": alphabet.KANA,
    "Hangul": alphabet.HANGUL,
}
#: Drawn alike in common faces, beside the letters that scripts share.
SAME = FOLDED | dict(zip("l|ÐŞşŢţ–−ーへべぺ", "IIĐȘșȚț--一ヘベペ", strict=True))
SIZE, LENGTH, LINES = 32, 12, 150


def draw(text: str, font: ImageFont.FreeTypeFont) -> Image.Image:
    image = Image.new("L", (2 * SIZE * (LENGTH + 1), 3 * SIZE))
    ImageDraw.Draw(image).text((SIZE, SIZE), text, 255, font)
    return ImageOps.invert(ImageOps.expand(image.crop(image.getbbox()), SIZE // 7))


def shapes(text: str) -> list[str]:
    return [SAME.get(mark, mark) for mark in unicodedata.normalize("NFC", text) if mark != " "]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, nargs="+", help="faces that were kept out of training")
    parser.add_argument("--model", default="crnn")
    options = parser.parse_args()
    model, rng = zoo.load(options.model, device="cpu"), np.random.default_rng(0)
    faces = [(ImageFont.truetype(path, SIZE), TTFont(path).getBestCmap()) for path in options.fonts]

    print("| part | characters | faces | right |\n|---|---|---|---|")
    shares = []
    for name, characters in GROUPS.items():
        pools = [(font, [mark for mark in characters if ord(mark) in has]) for font, has in faces]
        pools = [(font, pool) for font, pool in pools if len(pool) > 0.8 * len(characters)]
        lines = [(font, "".join(rng.choice(pool, LENGTH))) for font, pool in pools * (LINES // len(pools))]
        readings = model.predict([draw(text, font) for font, text in lines])
        pairs = zip(lines, readings, strict=True)
        edits = sum(Levenshtein.distance(shapes(text), shapes(reading.text)) for (_, text), reading in pairs)
        shares.append(1 - edits / (LENGTH * len(lines)))
        print(f"| {name} | {len(characters):,} | {len(pools)} | {shares[-1]:.1%} |", flush=True)
    overall = np.average(shares, weights=list(map(len, GROUPS.values())))
    print(f"| all, weighted by characters | | | {overall:.1%} |")


if __name__ == "__main__":
    main()
