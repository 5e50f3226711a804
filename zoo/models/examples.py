"""Small labelled samples of differing sizes, drawn on the spot and always the same, for tasks to offer."""

from collections.abc import Iterator, Sequence

import numpy as np
from PIL import Image, ImageDraw

from zoo.arrays import Array, Rng
from zoo.drawing import font
from zoo.geometry import rectangle
from zoo.samples import PageLabel, Region, Sample

WORDS = ("TOTAL", "2048", "Invoice", "page", "365", "MARCH", "7", "发票", "金额", "order", "1001")
OPINIONS = {
    "negative": ("awful", "dull", "a waste of time", "worst", "太差了", "难吃", "失望"),
    "positive": ("great", "moving", "a joy to watch", "best", "非常好", "好吃", "满意"),
}


def drawn_glyphs(count: int, characters: Sequence[str] = "017") -> list[Sample]:
    return [_glyph(characters[index % len(characters)], rng) for index, rng in _seeded(count)]


def opinions(count: int) -> list[Sample]:
    labels = [list(OPINIONS)[index % 2] for index in range(count)]
    texts = (" ".join(rng.choice(OPINIONS[labels[index]], 1 + index * 3 % 8)) for index, rng in _seeded(count))
    return list(map(Sample, texts, labels))


def drawn_lines(count: int) -> list[Sample]:
    texts = ((_phrase(1 + index % 3, rng), rng) for index, rng in _seeded(count))
    return [Sample(drawn_line(text, int(rng.integers(20, 36))), text) for text, rng in texts]


def drawn_pages(count: int) -> list[Sample]:
    return [_page(rng) for _, rng in _seeded(count)]


def _seeded(count: int) -> Iterator[tuple[int, Rng]]:
    return enumerate(map(np.random.default_rng, range(count)))


def _glyph(character: str, rng: Rng) -> Sample:
    side = int(rng.integers(40, 72))
    paper = Image.new("L", (side + int(rng.integers(12)), side), 255)
    ImageDraw.Draw(paper).text((side / 2, side / 2), character, 0, font(side * 2 // 3), "mm")
    return Sample(np.asarray(paper.rotate(rng.uniform(-8, 8), Image.Resampling.BILINEAR, fillcolor=255)), character)


def _phrase(words: int, rng: Rng) -> str:
    return " ".join(rng.choice(WORDS, words))


def drawn_line(text: str, size: int) -> Array:
    paper = Image.new("L", (round(font(size).getlength(text)) + size // 2, size * 4 // 3), 255)
    ImageDraw.Draw(paper).text((size // 4, paper.height / 2), text, 0, font(size), "lm")
    return np.asarray(paper)


def _page(rng: Rng) -> Sample:
    paper = Image.new("L", (int(rng.integers(150, 170)), int(rng.integers(76, 110))), 255)
    pen, regions = ImageDraw.Draw(paper), []
    for top in range(12, paper.height - 30, 32):
        text, place = _phrase(2, rng), (int(rng.integers(4, 16)), top)
        pen.text(place, text, 0, font(17))
        regions.append(Region(rectangle(*pen.textbbox(place, text, font(17))), text))
    return Sample(np.asarray(paper), PageLabel("\n".join(region.text for region in regions), regions))
