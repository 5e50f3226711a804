"""The kinds of document. Each function gives the Typst code of a page; whatever overflows it is left out."""

from collections.abc import Callable

from zoo_synth.documents import prose
from zoo_synth.documents.books import book
from zoo_synth.documents.brokerage import brokerage
from zoo_synth.documents.composition import (
    PROSE,
    Maker,
    filled,
    flow,
    in_columns,
    sheet,
    side_by_side,
    surrounded,
    wrapped,
)
from zoo_synth.documents.figures import captioned_figure, captioned_table, figure, picture
from zoo_synth.documents.forms import boxed_form
from zoo_synth.documents.formulas import formula
from zoo_synth.documents.newspapers import newspaper
from zoo_synth.documents.prose import code, contents, fields, heading, items, paragraph, short_lines
from zoo_synth.documents.slips import invoice, receipt
from zoo_synth.documents.tables import table
from zoo_synth.documents.writer import Writer, call, joined, quoted

PAPER: dict[Maker, float] = PROSE | {formula: 2, captioned_table: 2, captioned_figure: 1.3, prose.references: 0.5}
REPORT: dict[Maker, float] = PROSE | {
    paragraph: 6,
    captioned_table: 4.5,
    captioned_figure: 1.5,
    side_by_side: 0.6,
    wrapped: 0.6,
    contents: 0.15,
    surrounded: 0.5,
    prose.side_headed: 0.2,
}
TEXTBOOK: dict[Maker, float] = PROSE | {
    prose.questions: 5,
    formula: 3,
    surrounded: 1.5,
    captioned_figure: 1,
    table: 0.7,
    paragraph: 5,
}
MANUAL: dict[Maker, float] = PROSE | {
    prose.lead_in: 1,
    code: 4,
    prose.definitions: 1.2,
    captioned_table: 1,
    table: 0.6,
    contents: 0.4,
}


def _title(w: Writer, width: float) -> list[str]:
    align = w.dice.choice(("center", "center", "left"))
    parts = [heading(w, width, 1)]
    if w.dice.chance(0.3):
        authors = [short_lines(w, width, align="center") for _ in range(w.dice.randint(2, 3))]
        return [*parts, call("grid", *authors, columns=["1fr"] * len(authors)), w.gap()]
    authors_size = w.size * w.dice.choice((1, 1, 1.2, 1.4))
    return [*parts, call("text", short_lines(w, width, align=align), size=authors_size), w.gap()]


def paper(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        count, opening = w.dice.weighted({1: 2, 2: 7, 3: 1.2}), w.dice.weighted({"title": 2, "float": 2.5, "": 5})
        w.size = min(w.size, 12.0 - count)
        parts = []
        if opening == "title":
            parts = [*_title(w, width), call("pad", paragraph(w, width, 5), x=w.dice.choice((0.0, 35.0))), w.gap()]
        elif opening == "float":
            parts = [w.dice.choice((captioned_table, captioned_table, captioned_figure, side_by_side))(w, width)]
        if count > 1 and w.dice.chance(0.2):  # The columns end above something that is as wide as the page.
            inner = width / count - 14
            columns = [joined(filled(w, inner, height * 0.3)) for _ in range(count)]
            parts.append(call("grid", *columns, columns=["1fr"] * count, column_gutter="1.6em"))
            return [*parts, w.gap(), *flow(w, width, height * 0.4, REPORT)]
        return [*parts, in_columns(w, width, height * (0.7 if opening else 1), count, PAPER)]

    return sheet(w, fill, notes=0.15)


def report(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        opening = _title(w, width) if w.dice.chance(0.08) else []
        return [
            *opening,
            in_columns(w, width, height * w.dice.choice((0.4, 1, 1)), 2 if w.dice.chance(0.12) else 1, REPORT),
        ]

    return sheet(w, fill, notes=0.3)


def statistics(w: Writer) -> str:
    """Pages of tables alone, which may run on from the page before."""

    def fill(width: float, height: float) -> list[str]:
        if w.dice.chance(0.3):
            return [w.dice.choice((captioned_table, captioned_table, table))(w, width, w.dice.randint(15, 42))]
        if w.dice.chance(0.12):
            return [in_columns(w, width, height, 3 if width > 600 else 2, {captioned_table: 3, heading: 1})]
        return flow(w, width, height * 0.7, {captioned_table: 5, side_by_side: 1, heading: 1})

    return sheet(w, fill, (842.0, 595.0) if w.dice.chance(0.2) else None)


def manual(w: Writer) -> str:
    return sheet(w, lambda width, height: flow(w, width, height, MANUAL), notes=0.15)


def textbook(w: Writer) -> str:
    return sheet(w, lambda width, height: [in_columns(w, width, height, w.dice.choice((1, 1, 2)), TEXTBOOK)])


def resume(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        parts = _title(w, width)
        for _ in range(w.dice.randint(3, 4)):
            parts.append(heading(w, width, 2))
            for _ in range(w.dice.randint(1, 2)):
                post = joined([call("strong", quoted(w.phrase("companies"))), "h(1fr)", quoted(w.phrase("period"))])
                parts += [call("par", w.ink(w.label("paragraph"), post)), items(w, width, w.dice.randint(1, 3))]
        return parts

    return sheet(w, fill)


def slide(w: Writer) -> str:
    dice = w.dice
    w.size, w.indent, w.justify, w.spacing = dice.uniform(13, 26), w.indent * w.square, False, w.leading + 0.7
    makers: dict[Maker, float] = {
        lambda w, width: items(w, width, dice.randint(2, 5)): 5,
        paragraph: 2,
        table: 2,
        captioned_figure: 1.5,
        lambda w, width: call("text", code(w, width * 1.3, dice.randint(3, 16)), size="0.75em"): 2,
        figure: 2.5,
    }
    parts = [heading(w, 640, 1), w.gap(0, 1)]
    count = dice.weighted({0: 1, 1: 5, 2: 3, 3: 1})
    if count:
        titled, inner = count > 1 and dice.chance(0.5), 660 / count - 20
        columns = [
            joined([*([heading(w, inner, 3)] if titled else []), dice.weighted(makers)(w, inner)]) for _ in range(count)
        ]
        parts.append(call("grid", *columns, columns=["1fr"] * count, column_gutter=24.0))
    else:
        parts = [w.gap(3, 6), *parts, short_lines(w, 640, align="center")]
    footer = call("text", prose.running_line(w, "footer"), size=11.0) if dice.chance(0.5) else None
    background = picture(w, 720.0, 540.0) if dice.chance(0.15) else None
    return w.page(parts, 720.0, dice.choice((405.0, 540.0)), 36.0, footer=footer, background=background)


def _letterhead(w: Writer, width: float) -> list[str]:
    parts = [picture(w, 70.0, 36.0)] * w.dice.chance(0.4) + [heading(w, width, 1)]
    right = w.dice.choice((fields, short_lines, lambda w, width: short_lines(w, width, align="right")))
    return [*parts, call("grid", short_lines(w, width / 2), right(w, width / 2), columns=["1fr", "1fr"]), w.gap()]


def statement(w: Writer) -> str:
    """A bank's statement, or a bill."""

    def fill(width: float, height: float) -> list[str]:
        dice = w.dice
        columns = dice.choice((["date", "stub", "sum", "sum", "sum"], ["date", "code", "stub", "sum", "sum", "sum"],
                               ["goods", "digit", "sum", "sum"], ["small", "goods", "unit", "digit", "sum", "sum"],
                               ["stub", "large", "large"], ["stub", "decimal", "unit", "band"]))  # fmt: skip
        parts = [*_letterhead(w, width), table(w, width, round(dice.scale(2, 24)), columns), w.gap()]
        if dice.chance(0.5):
            parts.append(call("pad", fields(w, width * 0.45), left="55%"))
        return parts + flow(w, width, dice.uniform(-40, 90), {paragraph: 2, short_lines: 1, heading: 0.5})

    return sheet(w, fill)


def form(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        makers: dict[Maker, float] = {
            fields: 2,
            boxed_form: 4 if w.square else 1.5,
            heading: 1.5,
            paragraph: 1.5,
            items: 0.6,
            table: 0.5,
        }
        makers[lambda w, width: fields(w, width, w.dice.randint(2, 3))] = 2.5
        return [heading(w, width, 1), *flow(w, width, height * 0.9, makers)]

    return sheet(w, fill)


def letter(w: Writer) -> str:
    def fill(width: float, height: float) -> list[str]:
        parts = _letterhead(w, width) if w.dice.chance(0.5) else [short_lines(w, width, align="right"), w.gap()]
        parts += [
            w.dice.choice((short_lines, fields))(w, width),
            w.gap(),
            w.line("paragraph", w.phrase("person") + ","),
            w.gap(0.4, 1),
        ]
        parts += flow(w, width, height * 0.35, {paragraph: 8, items: 1})
        return [*parts, w.gap(), short_lines(w, width, align=w.dice.choice(("left", "right")))]

    return sheet(w, fill)


def screen(w: Writer) -> str:
    """A web page or an application: a menu, perhaps a side bar, and the content."""
    dice = w.dice
    w.indent, w.justify, w.spacing = 0, False, w.leading + 0.9
    width = dice.choice((280.0, 640.0, 820.0))
    menu = [
        part
        for _ in range(int(width / 110))
        for part in (quoted(w.phrase("field")), f"h({dice.choice(('2em', '1fr'))})")
    ]
    parts = [
        call(
            "block",
            w.ink(w.label("paragraph"), joined(menu)),
            width="100%",
            fill=dice.choice((None, "luma(225)")),
            inset=6.0,
        )
    ]
    makers: dict[Maker, float] = MANUAL | {fields: 2, short_lines: 2, code: 1.5, contents: 0}
    if width > 300 and dice.chance(0.6):
        links = [w.line("paragraph", w.phrase("label")[:16]) + ";v(0.6em)" for _ in range(dice.randint(4, 12))]
        parts.append(call("grid", joined(links), joined(flow(w, width - 190, 330, makers)), columns=[150.0, "1fr"]))
    else:
        parts += flow(w, width - 24, 330, makers)
    return w.page(parts, width, None, 12.0)


def scrap(w: Writer) -> str:
    """A line or two, or one block, cut closely or alone on a page."""
    dice, width = w.dice, w.dice.uniform(220, 520)
    maker = dice.choice((None, None, None, None, table, table, paragraph, items, code, fields, short_lines))
    if maker:
        parts = [maker(w, width)]
    else:
        align, parts = dice.choice(("left", "left", "center")), []
        for _ in range(dice.randint(1, 4)):
            text = dice.choice((w.phrase("form"), w.phrase("receipt"), w.title(dice.uniform(3, 18))))
            parts += [w.line("paragraph", text, align), w.gap(0, 1)]
    margin = dice.scale(4, 70)
    return w.page(parts, width + 2 * margin, 700.0 if dice.chance(0.2) else None, margin)


#: Each family, its share of the pages, and the share of its own pages that are in Chinese.
FAMILIES: dict[str, tuple[Callable[[Writer], str], float, float]] = {
    "paper": (paper, 12, 0.2),
    "report": (report, 22, 0.15),
    "statistics": (statistics, 13, 0.15),
    "manual": (manual, 6, 0.15),
    "textbook": (textbook, 4, 0.5),
    "book": (book, 5, 0.3),
    "newspaper": (newspaper, 8, 0.65),
    "brokerage": (brokerage, 6, 0.7),
    "slide": (slide, 4, 0.35),
    "statement": (statement, 5, 0.25),
    "receipt": (receipt, 4, 0.2),
    "form": (form, 5, 0.45),
    "invoice": (invoice, 1.5, 1),
    "letter": (letter, 2, 0.2),
    "resume": (resume, 1, 0.3),
    "screen": (screen, 2.5, 0.3),
    "scrap": (scrap, 6, 0.3),
}
