"""A book's pages: text with plates and verse, contents, an index, or two facing pages scanned as one."""

from zoo_synth.documents import prose
from zoo_synth.documents.composition import PROSE, Maker, filled, flow, in_columns, plate_at_foot, sheet, surrounded
from zoo_synth.documents.figures import captioned_figure, plate
from zoo_synth.documents.prose import contents, heading, paragraph, running_line
from zoo_synth.documents.writer import Writer, call, joined

STORY: dict[Maker, float] = {paragraph: 14, heading: 1, prose.quotation: 0.4, prose.verse: 1, prose.dialogue: 1.5}
PLATES: dict[Maker, float] = {
    captioned_figure: 0.3,
    surrounded: 0.5,
    lambda w, width: plate(w, width, w.dice.uniform(80, 220)): 0.5,
}


def book(w: Writer) -> str:
    return w.dice.weighted({_text: 5, _with_plate: 2.5, _facing: 2.5, _contents: 0.7, _index: 0.7})(w)


def _size(w: Writer) -> tuple[float, float]:
    return w.dice.uniform(380, 500), w.dice.uniform(600, 720)


def _text(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        opening = [w.gap(2, 8), heading(w, width, 1)] if w.dice.chance(0.2) else []
        return [*opening, in_columns(w, width, height, 1, STORY | PLATES)]

    return sheet(w, fill, _size(w), notes=0.3)


def _with_plate(w: Writer) -> str:
    dice, (width, _), margin = w.dice, _size(w), w.dice.uniform(30, 60)
    inner = width - 2 * margin
    parts = [running_line(w, "header"), w.gap()] if dice.chance(0.8) else []
    parts += [*flow(w, inner, dice.uniform(80, 300), STORY), plate_at_foot(w, inner)]
    parts += [w.gap(0, 2), running_line(w, "footer")] if dice.chance(0.4) else []
    return w.page(parts, width, None, margin)


def _facing(w: Writer) -> str:
    dice, pages, edge = w.dice, [], w.dice.choice(("header", "header", "footer"))
    for _ in range(2):
        parts = [running_line(w, "header"), w.gap()] if edge == "header" else []
        parts += [*filled(w, 320, 200), *flow(w, 320, 130, PROSE)]
        parts += [w.gap(0, 1.5), prose.footnotes(w, 320)] if dice.chance(0.5) else []
        parts += [w.gap(0.3, 2), running_line(w, "footer")] if edge == "footer" else []
        pages.append(joined(parts))
    body = call("grid", *pages, columns=["1fr", "1fr"], column_gutter=dice.uniform(40, 100))
    return w.page([body], 800.0, None, 45.0)


def _contents(w: Writer) -> str:
    return sheet(w, lambda width, _: [heading(w, width, 1), contents(w, width), contents(w, width)], _size(w))


def _index(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        count = w.dice.randint(2, 3)
        entries = [w.line("paragraph", f"{w.phrase('stub')[:22]}, {w.phrase('small')}") for _ in range(45 * count)]
        return [call("columns", str(count), joined(entries))]

    return sheet(w, fill, _size(w))
