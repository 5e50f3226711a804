"""Boxed forms: grids of names and values in which each row is divided in its own way."""

from zoo_synth.documents.writer import Writer, call, joined, quoted

#: Every box is a whole number of this many columns wide.
COLUMNS = 12
#: The widths of a row's names and values, in turn.
ROWS = ((2, 2, 2, 2, 2, 2), (2, 4, 2, 4), (2, 4, 2, 4), (2, 10), (2, 6, 2, 2), (3, 3, 3, 3), (3, 9), (2, 1, 2, 2, 2, 3))


def boxed_form(w: Writer, width: float) -> str:
    dice, number, parts, row = w.dice, len(w.labels), [], 0
    filled, across = dice.choice((0.2, 0.8, 1, 1)), dice.choice(("center", "center", "left"))
    usual, spread = dice.choice(ROWS[:3] if width > 440 else ROWS[1:3]), w.square and dice.chance(0.5)

    def box(column: int, span: int, text: str, rows: int = 1, tall: float = 0) -> None:
        text = "\u3000".join(text) if spread and len(text) == 2 and text > "\u2e80" else text
        body = w.ink(w.label("table", cell=(number, row, column, rows, span)), quoted(text))
        body = call("pad", body, bottom=f"{tall:.1f}em") if tall else body
        align = f"{'left' if span > 6 else across}+horizon"
        parts.append(call("table.cell", body, x=column, y=row, colspan=span, rowspan=rows, align=align))

    def fitting(name: str, span: int) -> str:
        room = int(span * width / COLUMNS / w.size * 1.5) - 1
        text = w.phrase(name)
        return text[:room] if w.square else " ".join(word[:room] for word in text.split()[:4])

    for _ in range(dice.randint(3, 11)):
        kind = dice.weighted({"usual": 6, "other": 3.5, "title": 0.6, "remarks": 1.2, "list": 0.8})
        if kind == "title":
            box(0, COLUMNS, w.title(dice.uniform(4, 14)))
        elif kind == "remarks":
            box(0, usual[0], fitting("field", usual[0]))
            texts = [w.sentence(dice.scale(8, 80)), w.phrase("choices" if w.square else "form"), w.phrase("date")]
            box(usual[0], COLUMNS - usual[0], "\n".join(texts[: dice.randint(0, 3)]), tall=dice.uniform(0, 5))
        elif kind == "list":  # A small table, with its name down the side.
            rows, name = dice.randint(2, 4), w.phrase("field")[:5]
            box(0, 2, "\n".join(name) if w.square else name, rows)
            spans: tuple[int, ...]
            spans, last = dice.choice(((2, 2, 3, 3), (3, 4, 3), (2, 2, 2, 2, 2))), row + rows - 1
            for place in range(rows):
                shown = not place or dice.chance(filled * 0.8)
                for index, span in enumerate(spans):
                    box(2 + sum(spans[:index]), span, fitting("value" if place else "field", span) * shown)
                row = min(last, row + 1)
        else:
            spans = usual if kind == "usual" else dice.choice(ROWS)
            for index, span in enumerate(spans):
                box(
                    sum(spans[:index]),
                    span,
                    fitting("value", span) * dice.chance(filled) if index % 2 else fitting("field", span),
                )
        row += 1
    inset = f"(x:0.25em,y:{dice.uniform(0.2, 1):.2f}em)"
    grid = call("table", *parts, columns=["1fr"] * COLUMNS, stroke="0.5pt", inset=inset)
    return joined(["set par(justify:false,leading:0.3em)", grid])
