"""Blocks put together: side by side, around figures, in columns and on a sheet."""

from collections.abc import Callable, Mapping

from zoo_synth.documents import prose
from zoo_synth.documents.figures import caption, captioned_figure, captioned_table, figure, plate
from zoo_synth.documents.forms import boxed_form
from zoo_synth.documents.formulas import formula
from zoo_synth.documents.prose import code, fields, heading, items, paragraph, short_lines
from zoo_synth.documents.tables import table
from zoo_synth.documents.writer import Writer, call, joined, quoted

Maker = Callable[[Writer, float], str]
PAPERS = ((595.0, 842.0), (612.0, 792.0))
PROSE: dict[Maker, float] = {paragraph: 10, heading: 3, items: 1.6, prose.quotation: 0.4, prose.lead_in: 0.3}


def side_by_side(w: Writer, width: float) -> str:
    count = 3 if width > 480 and w.dice.chance(0.2) else 2
    gutter, makers = (
        w.dice.uniform(10, 30),
        w.dice.choice(((captioned_figure,), (captioned_table,), (captioned_figure, captioned_table))),
    )
    parts = [w.dice.choice(makers)(w, (width + gutter) / count - gutter) for _ in range(count)]
    return call("block", call("grid", *parts, columns=["1fr"] * count, column_gutter=gutter), spacing="1.5em")


def wrapped(w: Writer, width: float) -> str:
    """Text beside a table or a figure."""
    inset, on_left = width * w.dice.uniform(0.4, 0.55), w.dice.chance(0.35)
    maker = w.dice.choice((captioned_figure, captioned_table))
    parts = [maker(w, inset)] if on_left else []
    parts.append(joined(paragraph(w, width - inset, w.dice.uniform(3, 8)) for _ in range(w.dice.randint(2, 3))))
    parts += [] if on_left else [maker(w, inset)]
    return call(
        "block", call("grid", *parts, columns=[inset, "1fr"] if on_left else ["1fr", inset], column_gutter="1.4em")
    )


def surrounded(w: Writer, width: float) -> str:
    """Text that runs down beside a figure and on below it."""
    dice = w.dice
    inset, height, on_left = width * dice.uniform(0.35, 0.5), dice.uniform(80, 150), dice.chance(0.5)
    lines = (height + 3.5 * w.size) / (w.size * (1 + w.leading))

    def floated() -> list[str]:
        return [joined([figure(w, inset, height), caption(w, inset / 2, "figure-title", "center")])]

    parts, first = floated() if on_left else [], lines * dice.uniform(0.2, 0.7)
    beside = width - inset - 1.2 * w.size
    parts.append(joined([paragraph(w, beside, first), paragraph(w, beside, lines - first, closes=False)]))
    rest = w.ink(len(w.labels) - 1, quoted(w.words(dice.uniform(0.5, 4) * width / w.size) + "."))
    parts += [] if on_left else floated()
    grid = call("grid", *parts, columns=[inset, "1fr"] if on_left else ["1fr", inset], column_gutter="1.2em")
    return call("block", call("stack", grid, call("par", rest), spacing=f"{w.leading:.2f}em"), breakable=False)


def plate_at_foot(w: Writer, width: float) -> str:
    """A picture in a bottom corner. Like a footnote it comes after the text, on whichever side it stands."""
    dice = w.dice
    inset, height = width * dice.uniform(0.38, 0.58), dice.uniform(110, 260)
    lines = (height + 2.5 * w.size) / (w.size * (1 + w.leading)) / (count := dice.randint(1, 3))
    beside = width - inset - w.size
    text = joined(paragraph(w, beside, lines, closes=left > 1 or dice.chance(0.3)) for left in range(count, 0, -1))
    parts, columns, step = [text, plate(w, inset, height)], ["1fr", inset], dice.choice((1, -1, -1))
    return call("block", call("grid", *parts[::step], columns=columns[::step], column_gutter="1em"))


#: About how many lines each takes, so that little is set only to overflow.
LINES: dict[Maker, float] = {
    prose.lead_in: 1.5,
    prose.questions: 8,
    prose.definitions: 9,
    prose.side_headed: 9,
    paragraph: 3.5,
    heading: 2.5,
    formula: 2.5,
    short_lines: 3,
    items: 7,
    code: 7,
    fields: 6,
    prose.quotation: 7,
    prose.verse: 5,
    prose.dialogue: 4,
}


def flow(w: Writer, width: float, height: float, makers: Mapping[Maker, float]) -> list[str]:
    parts, last = [], None
    makers = {
        maker: share
        for maker, share in makers.items()
        if width > 380 or maker not in (side_by_side, wrapped, prose.side_headed)
    }
    while height > 0:
        maker = w.dice.weighted(makers)
        if maker is not last or maker not in (items, code, table, fields, boxed_form):
            parts.append(maker(w, width))
            height -= LINES.get(maker, 15) * w.size * (1 + w.leading)
        last = maker
    return parts


def in_columns(w: Writer, width: float, height: float, count: int, makers: Mapping[Maker, float]) -> str:
    gutter = w.dice.uniform(1, 2.8) * w.size
    inner = (width + gutter) / count - gutter
    parts = [paragraph(w, inner, opens=False)] if w.dice.chance(0.4) else []
    parts += flow(w, inner, height * count, makers)
    return call("columns", str(count), joined(parts), gutter=gutter) if count > 1 else joined(parts)


def sheet(
    w: Writer, fill: Callable[[float, float], list[str]], size: tuple[float, float] | None = None, notes: float = 0
) -> str:
    """A page with running heads and footnotes around what `fill` sets in a width and a height."""
    dice = w.dice
    width, height = size or dice.choice(PAPERS)
    margin = dice.uniform(36, min(90, width / 6))
    header = prose.running_line(w, "header") if dice.chance(0.6) else None
    body = fill(width - 2 * margin, height - 2 * margin)
    if dice.chance(notes):
        body.insert(0, call("place", "bottom", prose.footnotes(w, width - 2 * margin), float=True))
    footer = prose.running_line(w, "footer") if dice.chance(0.7) else None
    stamp = None
    if dice.chance(0.06):  # Along the margin, as a preprint's number is.
        text = call("rotate", dice.choice(("90deg", "-90deg")), w.text("footer", w.phrase("running")), reflow=True)
        stamp = call("align", dice.choice(("left", "right")) + "+horizon", call("pad", text, x=10.0))
    return w.page(body, width, height, margin, header=header, footer=footer, background=stamp)


def filled(w: Writer, width: float, height: float) -> list[str]:
    lines = height / (w.size * (1 + w.leading))
    first = lines * w.dice.uniform(0.2, 0.8)
    return [paragraph(w, width, first, opens=False), paragraph(w, width, lines - first, closes=False)]
