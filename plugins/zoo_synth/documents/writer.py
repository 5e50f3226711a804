"""Writes a page as Typst code. Each block or cell has a number, which the low bits of its ink's colour carry."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

from zoo.results import Kind
from zoo_synth.dice import Dice
from zoo_synth.languages import Language
from zoo_synth.text import Texts

#: How many bits of each of red, green and blue hold the number.
BITS = 5
UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\ue000]")
PRELUDE = """
#let dots(unit) = box(width: 1fr, layout(s => align(right, unit * calc.max(0, int(s.width / measure(unit).width) - 1))))
"""


@dataclass
class Label:
    kind: Kind
    level: int = 0
    #: For a cell: its table's number, then its row, column, row span and column span.
    cell: tuple[int, int, int, int, int] | None = None


def quoted(text: str) -> str:
    return json.dumps(UNPRINTABLE.sub(" ", text), ensure_ascii=False)


def joined(parts: Iterable[str]) -> str:
    return "{" + ";".join(["[]", *parts]) + "}"


def call(function: str, *parts: str, **options: object) -> str:
    """A Typst call. Floats are lengths in points, and options of None are left out."""
    named = [f"{name.replace('_', '-')}:{_value(value)}" for name, value in options.items() if value is not None]
    return f"{function}({','.join([*named, *parts])})"


def _value(value: object) -> str:
    if isinstance(value, list):
        return "(" + "".join(f"{_value(item)}," for item in value) + ")"
    return (
        str(value).lower() if isinstance(value, bool) else f"{value:.2f}pt" if isinstance(value, float) else str(value)
    )


def label_number(red: int, green: int, blue: int) -> int:
    return sum((channel % 2**BITS) << BITS * place for place, channel in enumerate((red, green, blue)))


class Writer:
    """A page's house style and its labels. Blocks are labelled in the order in which they are read."""

    def __init__(self, texts: Texts, language: Language, fonts: dict[str, list[str]], dice: Dice) -> None:
        self.texts, self.language, self.dice = texts, language, dice
        #: The first stands for ink that carries no number.
        self.labels = [Label("figure")]
        self.square = not language.spaced
        self.mono = quoted(dice.choice(fonts["mono"]))
        square = [dice.choice(fonts["square"])] * language.square
        self.font, self.display = (
            _value([quoted(name) for name in (dice.choice(fonts["text"]), *square)]) for _ in range(2)
        )
        self.size = dice.uniform(8.5, 12)
        #: The space between lines and between paragraphs, in ems.
        self.leading = dice.uniform(0.25, 0.9) if self.square else dice.scale(0.1, 0.4)
        if dice.chance(0.16):
            self.leading = dice.uniform(0.5, 1.3)
        self.indent = (2 if self.square else dice.uniform(1, 3.5)) * dice.chance(0.75 if self.square else 0.4)
        self.spacing = self.leading + (0 if self.indent and dice.chance(0.7) else dice.uniform(0.35, 1.3))
        self.justify = dice.chance(0.85 if self.square else 0.55)
        #: The share of characters at which another type sets in.
        self.emphasis, self.double_spaces = dice.choice((0.0005, 0.0005, 0.002, 0.012)), dice.chance(0.15)
        self.numbered, self.heading_step = dice.chance(0.5), dice.uniform(1.03, 1.28)

    def label(self, kind: Kind, level: int = 0, cell: tuple[int, int, int, int, int] | None = None) -> int:
        self.labels.append(Label(kind, level, cell))
        return len(self.labels) - 1

    def ink(self, number: int, body: str, light: bool = False, **style: object) -> str:
        channels = [(number >> BITS * place) % 2**BITS + light * (256 - 2**BITS) for place in range(3)]
        return call("text", body, fill="rgb({},{},{})".format(*channels), **style)

    def text(self, kind: Kind, text: str, level: int = 0, **style: object) -> str:
        return self.ink(self.label(kind, level), quoted(text), **style)  # type: ignore[arg-type]

    def line(self, kind: Kind, text: str, align: str = "left", level: int = 0, **style: object) -> str:
        """A block of its own, close under the one before."""
        body = call("align", align, call("par", self.text(kind, text, level, **style), justify=False))
        return call("block", body, width="100%", spacing=f"{self.leading + 0.1:.2f}em")

    def gap(self, low: float = 0.5, high: float = 2) -> str:
        return f"v({self.dice.uniform(low, high):.2f}em)"

    def phrase(self, name: str) -> str:
        twin = f"zh-{name}"
        return self.texts.phrase(twin if self.square and self.texts.has_phrase(twin) else name, self.dice)

    def words(self, ems: float) -> str:
        """Running text about `ems` long, which starts and ends anywhere."""
        length = max(2, int(ems if self.language.square else ems * 2.1))
        return self.texts.running(self.language, length, self.dice).strip(" ,.;:-，。、；：”）") or "a"

    def title(self, ems: float) -> str:
        text = re.sub(r"[.;。，；]", "", self.words(ems))
        return text[:1].upper() + text[1:]

    def sentence(self, ems: float) -> str:
        text = self.words(ems)
        return text[:1].upper() + text[1:] + self.dice.choice("。。。。。。：！”" if self.square else '........::?)" ')

    def ems(self, text: str) -> float:
        return sum(1 if character > "\u2e80" else 0.68 if character.isupper() else 0.56 for character in text)

    def page(self, body: Iterable[str], width: float, height: float | None, margin: float, **options: object) -> str:
        settings = [
            call("page", width=width, height=height or "auto", margin=margin, **options),
            call("text", font=self.font, size=self.size, top_edge="0.8em", bottom_edge="-0.2em", overhang=False),
            call("par", leading=f"{self.leading:.2f}em", spacing=f"{self.spacing:.2f}em", justify=self.justify),
            call("par", linebreaks='"simple"'),
        ]
        return PRELUDE + "".join(f"#set {setting}\n" for setting in settings) + "#" + joined(body)
