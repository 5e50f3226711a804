"""Blocks of running text: paragraphs, headings, lists, code and notes. Widths are in points."""

import re

from zoo.results import Kind
from zoo_synth.documents.formulas import expression
from zoo_synth.documents.writer import Writer, call, joined, quoted

BULLETS = "•••••–-▪◦*·■o►➢"
ENUMERATORS = ("{n}.", "{n}.", "{n})", "({n})", "({a})", "{a})", "{a}.", "[{n}]", "2.{n}")
SQUARE_ENUMERATORS = ("{n}、", "（{n}）", "{n}.", "({n})", "●", "◆")
UNSPACED = re.compile("[\u3001-\uffff]")


def paragraph(w: Writer, width: float, lines: float = 0, opens: bool = True, closes: bool = True) -> str:
    """One that does not open, or does not close, runs on from another column or into one."""
    dice = w.dice
    ems = (lines or dice.scale(0.7, 9)) * width / w.size
    text = w.sentence(ems) if closes else w.words(ems)
    if w.square and lines and not closes:  # Its last line is full, and ideographs can be counted out to make it so.
        room = round(lines) * (int(width / w.size) - 0.25) - opens * w.indent - 0.5
        text = "".join(filter(UNSPACED.match, w.words(3 * room)))[: max(1, int(room))] or text
    parts = [_running(w, text if opens else text[:1].lower() + text[1:])]
    if opens and closes and dice.chance(0.12):
        parts.insert(0, call("strong", quoted(w.title(dice.uniform(3, 12)) + dice.choice((". ", ": ", " ")))))
    elif opens and closes and dice.chance(0.03):  # It only speaks of a table or a figure.
        parts = [quoted(w.phrase(dice.choice(("table-title", "figure-title"))).rstrip(".:：-") + " " + text.lower())]
    if opens and w.indent:
        parts.insert(0, f"h({w.indent:.1f}em)")
    if not closes:
        parts.append(call("linebreak", justify=w.justify))
    return call("par", w.ink(w.label("paragraph"), joined(parts)))


def _running(w: Writer, text: str) -> str:
    """With words here and there in another type, as often as the page has them."""
    dice, parts = w.dice, []
    text = text.replace(". ", ". \u00a0") if w.double_spaces else text
    while (cut := int(dice.expovariate(w.emphasis))) < len(text):
        cut = cut if w.square else text.find(" ", cut) + 1
        inset = {
            call(dice.choice(("emph", "strong", "underline")), quoted(w.words(dice.scale(2, 14)))): 3,
            call("text", quoted(w.phrase("option")), font=w.mono, size="0.92em"): 2,
            call("super", quoted(str(dice.randint(1, 40)))): 1,
            f"${expression(dice, 0)}$": 1,
            quoted(w.phrase("number")): 2,
        }
        parts += [quoted(text[:cut]), dice.weighted(inset), '" "' if not w.square else "[]"]
        text = text[cut + 2 :] if w.square else text[cut:].partition(" ")[2] or text[-1:]
    return joined([*parts, quoted(text)])


def heading(w: Writer, width: float, level: int = 0) -> str:
    dice = w.dice
    level = level or dice.choice((2, 2, 3, 3, 4))
    scale = w.heading_step ** (4 - level) * (dice.uniform(1.1, 1.5) if level == 1 else 1)
    text = w.title(dice.scale(4, 40 if level == 1 else 24))
    text = dice.choice((text, text, text.title(), text.upper() if level < 3 else text))
    if w.numbered and level > 1:
        number = ".".join(str(dice.randint(1, 9)) for _ in range(level - 1)) + dice.choice(("", "", "."))
        if dice.chance(0.5 if w.square else 0.12):
            number = w.phrase("marker") if w.square else dice.choice(("II.", "IV.", "A.", "C.", "Chapter 3", "§ 4"))
        text = number + " " * dice.choice((1, 1, 2, 4)) + text
    if w.square and len(text) < 7 and dice.chance(0.3):
        text = "\u3000".join(text)
    bold = dice.chance(0.85)
    style = '"italic"' if not bold and scale < 1.2 else None
    body = call("underline", quoted(text)) if dice.chance(0.06) else quoted(text)
    font = w.display if dice.chance(0.5) else None
    if level > 2 and bold and dice.chance(0.06):  # A reference manual's entry.
        body, font = quoted(w.phrase(dice.choice(("option", "element")))), w.mono
    body = w.ink(
        w.label("heading", level), body, size=f"{scale:.2f}em", weight=700 if bold else 400, style=style, font=font
    )
    body = call(
        "align", "center" if dice.chance(0.6 if level == 1 else 0.1) else "left", call("par", body, justify=False)
    )
    decoration = dice.weighted({"": 12, "stroke": 1, "fill": 0.6})
    options = {"stroke": {"stroke": "(bottom:0.6pt)"}, "fill": {"fill": "luma(215)"}}.get(decoration, {})
    above, below = w.spacing + dice.uniform(0.4, 1.4), w.leading + dice.uniform(0.05, 1)
    return call(
        "block", body, width="100%", above=f"{above:.2f}em", below=f"{below:.2f}em", outset="(y:3pt)", **options
    )


def items(w: Writer, width: float, count: int = 0) -> str:
    dice = w.dice
    numbering = dice.choice(SQUARE_ENUMERATORS if w.square else ENUMERATORS)
    marker = dice.choice(BULLETS) if dice.chance(0.55) else numbering
    longest, inset = dice.choice((0.4, 0.9, 2, 4)) * width / w.size, dice.choice((0, 0, 1, 2, 3)) * w.size
    hang = w.ems(marker.format(n=10, a="a")) * w.size + dice.uniform(0.2, 2) * w.size
    spacing, hanging = w.leading + dice.choice((0, 0, 0.3, 0.6, 1)), dice.chance(0.4 if w.square else 0.9)
    weight, led = 700 if dice.chance(0.06) else None, longest > width / w.size and dice.chance(0.3)
    made, nested, write = [], False, dice.choice((w.sentence, w.title, w.words))
    for index in range(count or dice.randint(2, 7)):
        nested = index > 0 and dice.chance(0.6 if nested else 0.1)
        mark = "–" if nested else marker.format(n=index + 1, a=chr(97 + index))
        number, text = w.label("list-item"), write(longest * dice.uniform(0.3, 1))
        lead = [call("strong", quoted(w.title(dice.uniform(5, 24)) + ("。" if w.square else ". ")))] * led
        if hanging:
            body = call(
                "grid",
                w.ink(number, quoted(mark)),
                w.ink(number, joined([*lead, _running(w, text)]), weight=weight),
                columns=[hang, "1fr"],
            )
        else:
            body = call("par", w.ink(number, joined([f"h({w.indent:.1f}em)", quoted(f"{mark} {text}")])))
        made.append(
            call("block", body, inset=f"(left:{inset * hanging + nested * hang:.1f}pt)", spacing=f"{spacing:.2f}em")
        )
    return call("block", joined(made))


def references(w: Writer, width: float) -> str:
    dice, made = w.dice, []
    numbered, spacing = dice.chance(0.5), w.leading + dice.choice((0, 0.3, 0.7))
    for index in range(first := dice.randint(1, 30), first + dice.randint(3, 10)):
        text = (
            f"[{index}] " * numbered + f"{w.phrase('reference')} {w.sentence(dice.uniform(15, 60))} {w.phrase('year')}."
        )
        entry = w.text("list-item" if numbered else "paragraph", text, size="0.9em")
        made.append(call("par", entry, hanging_indent="1.8em", spacing=f"{spacing:.2f}em"))
    return call("block", joined(made))


def contents(w: Writer, width: float) -> str:
    """A table of contents, which is a list and no table."""
    dice, made = w.dice, []
    filler = dice.choice(('dots(".")', 'dots(".")', 'dots(". ")', "h(1fr)"))
    spacing, page = w.leading + dice.uniform(0, 0.7), dice.randint(1, 90)
    for index in range(dice.randint(4, 22)):
        depth, page = dice.choice((0, 1, 1, 2)), page + dice.randint(0, 6)
        number = [quoted(".".join([str(index // 4 + 1), *dice.choices("12345", k=depth)])), "h(1em)"] * w.numbered
        title = quoted(w.title(dice.uniform(4, min(30, 0.6 * width / w.size))) + " ")
        parts = [f"h({1.5 * depth}em)", *number, title, filler, quoted(f" {page}")]
        entry = w.ink(w.label("list-item"), joined(parts), weight=400 if depth else 700)
        made.append(call("par", entry, spacing=f"{spacing:.2f}em", justify=False))
    return call("block", joined(made))


def code(w: Writer, width: float, count: int = 0) -> str:
    dice, lines, depth = w.dice, [], 0
    room, step = int(width / (0.56 * w.size)) - 6, dice.choice((2, 4, 4))
    name = dice.choice(("source", "source", "source", "setting"))
    aligned = dice.chance(0.25)  # As a program's output is.
    for _ in range(count or round(dice.scale(1, 24))):
        line = " " * step * depth + w.phrase(name)
        if aligned:
            line = f"{w.phrase('option'):22}{dice.choice(('= ', '# ', ''))}{w.phrase('listing')}"
        elif dice.chance(0.1):
            line = " " * step * depth + dice.choice(("}", ")", "else:", "end", "{", "# " + w.phrase("stub")))
        lines += [quoted(line[:room].replace(" ", "\u00a0")), "linebreak()"] + ["linebreak()"] * dice.chance(0.1)
        depth = min(4, max(0, depth + dice.choice((-1, 0, 0, 1))))
    body = w.ink(w.label("code"), joined(lines), font=w.mono, size="0.9em")
    frame = dice.choice(({}, {}, {"fill": "luma(238)"}, {"stroke": "0.5pt"}))
    body = call("par", body, justify=False, leading=f"{dice.uniform(0.15, 0.45):.2f}em")
    return call("block", body, width="100%", inset=f"(x:{dice.uniform(0, 14):.0f}pt,y:4pt)", **frame)


def definitions(w: Writer, width: float) -> str:
    """Terms, each over its indented meaning, as in a manual."""
    made = []
    for _ in range(w.dice.randint(2, 5)):
        term = w.line("paragraph", w.phrase("option"), font=w.dice.choice((w.mono, None)))
        meaning = w.text("paragraph", w.sentence(w.dice.scale(0.3, 3.5) * width / w.size))
        made += [term, call("block", meaning, inset="(left:3em)", above=f"{w.leading:.2f}em"), w.gap(0.4, 0.8)]
    return joined(made)


def questions(w: Writer, width: float) -> str:
    """As in an examination: the answers to choose from stand in rows, and are no table."""
    dice, made = w.dice, []
    across, stop = dice.choice((1, 2, 4) if width > 330 else (1, 2)), dice.choice(".．)" if w.square else ".)")
    for index in range(first := dice.randint(1, 30), first + dice.randint(1, 3)):
        made.append(call("par", w.text("list-item", f"{index}. {w.sentence(dice.scale(0.5, 2.5) * width / w.size)}")))
        for row in range(0, 4, across):
            number, room = w.label("list-item"), width / across / w.size
            texts = (
                w.phrase("number") if across > 2 else w.words(room * dice.uniform(0.2, 0.5)) for _ in range(across)
            )
            cells = [
                w.ink(number, quoted(f"{letter}{stop} {text}"))
                for letter, text in zip("ABCD"[row:], texts, strict=False)
            ]
            made.append(call("pad", call("grid", *cells, columns=["1fr"] * across), left="1.5em"))
    return call("block", joined(made))


def verse(w: Writer, width: float) -> str:
    """Short lines that are set in, and are no list."""
    dice, style = w.dice, w.dice.choice((None, '"italic"'))
    align, ems = dice.choice(("left", "left", "center")), dice.uniform(0.3, 0.6) * width / w.size
    lines = (w.title(ems * dice.uniform(0.7, 1)) + dice.choice(("", ",", ";", ".")) for _ in range(dice.randint(2, 6)))
    body = joined(w.line("paragraph", line, align, style=style) for line in lines)
    return call("block", body, inset=f"(x:{dice.uniform(1.5, 5):.1f}em)", spacing="1.3em")


def dialogue(w: Writer, width: float) -> str:
    said = (f"“{w.sentence(w.dice.scale(0.15, 1.3) * width / w.size)}”" for _ in range(w.dice.randint(2, 5)))
    return joined(call("par", joined([f"h({w.indent:.1f}em)", w.text("paragraph", text)])) for text in said)


def side_headed(w: Writer, width: float) -> str:
    """A heading or a summary in the margin beside its text."""
    margin = width * w.dice.uniform(0.2, 0.3)
    parts = [
        heading(w, margin, 3) if w.dice.chance(0.6) else w.line("paragraph", w.title(25), size="0.85em"),
        joined(flowing(w, width - margin) for flowing in (paragraph, w.dice.choice((paragraph, items)))),
    ]
    return call("block", call("grid", *parts, columns=[margin, "1fr"], column_gutter="1.5em"), spacing="1.6em")


def lead_in(w: Writer, width: float) -> str:
    return call("par", w.text("paragraph", w.phrase("lead-in")))


def quotation(w: Writer, width: float) -> str:
    """Text that is set in from the margins, or boxed."""
    frame = w.dice.choice(({}, {"fill": "luma(230)"}, {"stroke": "0.7pt"}))
    parts = [heading(w, width, 4)] if frame and w.dice.chance(0.6) else []
    parts += [w.dice.choice((paragraph, paragraph, items))(w, width - 50) for _ in range(w.dice.randint(1, 2))]
    return call("block", joined(parts), width="100%", inset="8pt" if frame else "(x:2.5em)", spacing="1.2em", **frame)


def short_lines(w: Writer, width: float, kind: Kind = "paragraph", align: str = "left") -> str:
    """Lines that were broken by hand, such as an address."""
    return call("block", joined(w.line(kind, w.phrase("address"), align) for _ in range(w.dice.randint(1, 5))))


def fields(w: Writer, width: float, across: int = 1) -> str:
    """Names and their values, which are read a row at a time and are no table."""
    dice, rows = w.dice, []
    colon, style = dice.choice(("：", "：", "") if w.square else (":", ":", ":", " :")), dice.randrange(4)
    weight, spacing = dice.choice((400, 400, 700)), w.leading + dice.uniform(0, 1.2)
    tab = min(dice.uniform(8, 14) * w.size, 0.5 * width / across)
    for _ in range(dice.randint(2, 7)):
        number, cells = w.label("paragraph"), []
        for _ in range(across if dice.chance(0.8) else 1):
            room = int(width / across / w.size * (0.45 if w.square else 0.8))
            name = call("text", quoted(w.phrase("field")[: max(4, room - 2)] + colon + " "), weight=weight)
            value = quoted(w.phrase("value")[:room] if style < 3 or dice.chance(0.6) else " ")
            value = call("box", value, width="1fr", stroke="(bottom:0.5pt)", outset="(y:1pt)") if style == 3 else value
            cells.append(w.ink(number, joined([call("box", name, width=tab) if style in (1, 2) else name, value])))
        row = call("grid", *cells, columns=["1fr"] * across, column_gutter="1em")
        rows.append(call("block", row, spacing=f"{spacing:.2f}em"))
    return call("block", joined(["set par(justify:false)", *rows]))


def footnotes(w: Writer, width: float) -> str:
    dice, first = w.dice, w.dice.randint(1, 40)
    made = [call("line", length=dice.choice(("30%", "30%", "100%")), stroke="0.5pt")] * dice.chance(0.8)
    style, gap = dice.choice(("super", "super", "text")), dice.choice((0.1, 0.3, 1.5))
    circled = w.square and dice.chance(0.6)
    for index in range(first, first + dice.randint(1, 4)):
        mark = call(style, quoted("①②③④"[index - first] if circled else str(index)))
        parts = [mark, f"h({gap}em)", quoted(w.sentence(dice.scale(0.4, 3.5) * width / w.size))]
        made.append(call("par", w.ink(w.label("footnote"), joined(parts))))
    settings = [f"set text(size:{dice.uniform(0.6, 0.9):.2f}em)", "set par(leading:0.2em,spacing:0.4em)"]
    return call("block", joined(settings + made), width="100%")


def running_line(w: Writer, kind: Kind) -> str:
    """A running head or foot of up to three parts."""
    dice = w.dice
    names = dice.choice((("", "folio", ""), ("", "", "folio"), ("running", "", "folio"), ("folio", "", "running"),
                         ("", "running", ""), ("running", "", "running"), ("running", "folio", "running"),
                         ("", "", "running"), ("running", "", ""), ("folio", "running", "")))  # fmt: skip
    size, weight = f"{dice.uniform(0.7, 1.05):.2f}em", dice.choice((400, 400, 400, 700))
    parts = [w.text(kind, w.phrase(name), size=size, weight=weight) if name else "[]" for name in names]
    if dice.chance(0.12):
        parts += ["linebreak()", w.text(kind, w.phrase("running"), size=size)]
    stroke = f"({'bottom' if kind == 'header' else 'top'}:0.5pt)" if dice.chance(0.35) else None
    return call(
        "block", joined([";h(1fr);".join(parts[:3]), *parts[3:]]), width="100%", stroke=stroke, outset="(y:3pt)"
    )
