"""Brokers' reports: a first page with a column of data and contacts beside its text, exhibits, and accounts."""

from zoo_synth.documents import prose
from zoo_synth.documents.composition import PROSE, Maker, flow, sheet, side_by_side
from zoo_synth.documents.figures import captioned_figure, captioned_table, picture
from zoo_synth.documents.prose import heading, items, paragraph, short_lines
from zoo_synth.documents.tables import table
from zoo_synth.documents.writer import Writer, call, joined

RULINGS = ("none", "rows", "head", "stripes")


def brokerage(w: Writer) -> str:
    w.size = min(w.size, 10.5)
    w.leading = min(w.leading, 0.7)
    page = w.dice.weighted({_first_page: 7, _exhibits: 2, _accounts: 1})
    return sheet(w, lambda width, height: page(w, width, height))


def _first_page(w: Writer, width: float, height: float) -> list[str]:
    dice = w.dice
    narrow, gutter = width * dice.uniform(0.24, 0.36), dice.uniform(7, 26)
    parts = []
    if dice.chance(0.5):  # The firm's mark, and the kind and date of the report.
        mark, about = picture(w, 90.0, 28.0), w.line("paragraph", w.phrase("running"), "right", size="1.2em")
        parts += [call("grid", mark, about, columns=["1fr", "2fr"]), w.gap(0.3, 1)]
    is_titled = dice.chance(0.5)
    parts += [heading(w, width, 1)] if is_titled else []

    def main() -> str:
        wide = width - narrow - gutter
        opening = [] if is_titled else [heading(w, wide, 1)]
        text = flow(w, wide, height * dice.uniform(0.4, 0.7), PROSE | {items: dice.choice((1.6, 12))})
        return joined(opening + text + ([_figures(w, wide, 5)] if dice.chance(0.4) else []))

    on_left = dice.chance(0.45)
    columns = [_side(w, narrow), main()] if on_left else [main(), _side(w, narrow)]
    rule = [call("grid.vline", x=1, stroke="0.5pt")] * dice.chance(0.25)
    widths = [narrow + gutter / 2, "1fr"][:: 1 if on_left else -1]
    insets = f"(x, _) => if x == 0 {{(right:{gutter / 2:.1f}pt)}} else {{(left:{gutter / 2:.1f}pt)}}"
    parts.append(call("grid", *rule, *columns, columns=widths, inset=insets))
    return parts + ([captioned_table(w, width, 5)] if dice.chance(0.3) else [])


def _figures(w: Writer, width: float, rows: int) -> str:
    columns = ["stub", *[w.dice.choice(("large", "signed", "share"))] * w.dice.randint(3, 5)]
    return table(w, width, rows, columns, w.dice.choice(RULINGS))


def _side(w: Writer, width: float) -> str:
    dice, size = w.dice, w.size
    w.size *= dice.uniform(0.7, 0.9)

    def quotes(w: Writer, width: float) -> str:
        columns = ["stub", *[dice.choice(("sum", "signed", "share"))] * dice.choice((1, 1, 2, 3))]
        return table(w, width, dice.randint(3, 8), columns, dice.choice(RULINGS))

    makers: list[Maker] = [quotes, quotes, short_lines, short_lines, prose.fields, captioned_figure, paragraph]
    makers.append(lambda w, width: items(w, width, 3))
    chosen = dice.sample(makers, dice.randint(3, 5))
    blocks = [part for maker in chosen for part in (heading(w, width, 3), maker(w, width), w.gap(0, 2.5))]
    body = call("text", joined(blocks), size=w.size)
    w.size = size
    return call("block", body, fill="luma(236)" if dice.chance(0.3) else None, outset="3pt", width="100%")


def _exhibits(w: Writer, width: float, height: float) -> list[str]:
    makers: dict[Maker, float] = {side_by_side: 4, prose.side_headed: 2, paragraph: 2, heading: 1, captioned_table: 1}
    return flow(w, width, height, makers)


def _accounts(w: Writer, width: float, height: float) -> list[str]:
    """Two columns of statements, whose rows stand level with each other."""
    w.size = w.dice.uniform(6.5, 8)
    gutter = w.dice.uniform(12, 26)
    half, rows = (width - gutter) / 2, w.dice.randint(9, 16)
    columns = [
        joined(part for _ in range(2) for part in (heading(w, half, 3), _figures(w, half, rows))) for _ in range(2)
    ]
    return [call("text", call("grid", *columns, columns=["1fr", "1fr"], column_gutter=gutter), size=w.size)]
