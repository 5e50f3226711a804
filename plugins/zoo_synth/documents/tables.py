"""Tables: ruled, half-ruled and unruled, with spans, wrapped and empty cells, and leaders."""

from dataclasses import dataclass, field

from zoo_synth.documents.writer import Writer, call, joined, quoted

NUMBERS = (
    *("count", "count", "large", "large", "thousands", "digit", "small", "small", "decimal", "decimal", "comma"),
    *("fraction", "signed", "percent", "share", "sum", "dollars", "error", "paired", "spread", "interval"),
)
WORDS = ("verdict", "stub", "Word", "person", "date", "code", "measure", "goods", "option", "prose")
STUBS = ("stub", "stub", "stub", "stub", "Word", "Word", "band", "year", "period", "person", "code", "date", "small")
#: Which rules a table has, and how common that is.
RULINGS = {"grid": 34, "rows": 12, "head": 22, "none": 12, "columns": 9, "stripes": 6, "tiles": 5}
#: Those that show how many rows a cell spans.
BOXED = ("grid", "rows", "tiles")


@dataclass
class Cell:
    row: int
    column: int
    text: str
    rows: int = 1
    columns: int = 1
    bold: bool = False
    indent: float = 0
    align: str | None = None


@dataclass
class Table:
    #: The phrase list that fills each column.
    columns: list[str]
    cells: list[Cell] = field(default_factory=list)
    head_rows: int = 0

    @property
    def rows(self) -> int:
        return max((cell.row + cell.rows for cell in self.cells), default=0)


def table(w: Writer, width: float, rows: int = 0, columns: list[str] | None = None, ruling: str = "") -> str:
    dice = w.dice
    size = w.size * dice.uniform(0.72, 1)
    ruling = ruling or dice.weighted(RULINGS)
    made = Table(columns or _choose_columns(w, width / size))
    wordy = "prose" in made.columns
    if dice.chance(0.93):
        _add_head(w, made, ruling, plain=bool(columns))
    rows = rows or round(dice.scale(2, 7) if wordy else dice.scale(1.5, 20))
    _add_body(w, made, max(rows, 2 - made.head_rows), ruling, plain=bool(columns))
    return typeset(w, made, width, size, ruling)


def _choose_columns(w: Writer, room: float) -> list[str]:
    dice = w.dice
    kind = dice.weighted({"numbers": 6, "mixed": 2.2, "prose": 1.8})
    columns = [dice.choice(STUBS)] + ["stub"] * dice.chance(0.17 * (room > 35))
    most = max(1, int((room - 9 * len(columns)) / {"numbers": 4.4, "mixed": 8, "prose": 13}[kind]))
    count = min(most, round(dice.scale(1, 12) + dice.random()))
    if kind == "numbers":
        pattern = dice.choices(NUMBERS, k=dice.choice((1, 1, 2, 3, count)))
        return columns + (pattern * count)[:count]
    if kind == "mixed":
        return columns + [dice.choice(dice.choice((WORDS, NUMBERS))) for _ in range(count)]
    return columns + [dice.choice(("prose", "prose", "stub", "verdict")) for _ in range(min(count, 4) - 1)] + ["prose"]


def _add_head(w: Writer, made: Table, ruling: str, plain: bool) -> None:
    dice, count = w.dice, len(made.columns)
    depth = 1 if plain or count < 3 else dice.weighted({1: 6, 2: 3.3, 3: 0.7 * (count > 4)})
    name = dice.choice(("label", "label", "label", "long", "year", "period", "statistic"))
    name = "label" if plain or "prose" in made.columns else name
    two_lines = dice.chance(0.1)
    spanning = "center" if dice.chance(0.85) else "left"
    bold, tall = dice.chance(0.65), ruling not in BOXED or dice.chance(0.75)

    def leaf(column: int, top: int, text: str) -> None:
        first = top if tall else depth - 1
        text += f"\n{w.phrase(dice.choice(('statistic', 'date', 'Word')))}" * bool(text and column and two_lines)
        made.cells.append(Cell(first, column, text, depth - first, bold=bold))

    def group(row: int, start: int, end: int) -> None:
        step = end - start if dice.chance(0.25) else dice.choice((2, 2, 3, 4))
        while start < end:
            stop = min(end, start + (1 if row == depth - 1 or dice.chance(0.12) else step))
            if stop - start == 1:
                kind = name if row == depth - 1 else "label"
                leaf(start, row, w.title(dice.scale(4, 22)) if kind == "long" else w.phrase(kind))
            else:
                text = w.title(dice.scale(4, 7 * (stop - start))) if dice.chance(0.4) else w.phrase("label")
                text = w.phrase("year") if dice.chance(0.2) else text
                made.cells.append(Cell(row, start, text, 1, stop - start, bold, align=spanning))
                group(row + 1, start, stop)
            start = stop

    leaf(0, 0, w.phrase("label") if plain or dice.chance(0.7) else "")
    group(0, 1, count)
    made.head_rows = depth
    if ruling == "grid" and not plain and dice.chance(0.07):  # A title in a row of its own.
        for cell in made.cells:
            cell.row += 1
        made.cells.append(Cell(0, 0, w.phrase("label"), 1, count, True, align=spanning))
        made.head_rows += 1


def _add_body(w: Writer, made: Table, count: int, ruling: str, plain: bool) -> None:
    dice, columns = w.dice, made.columns
    # So many columns at the left hold groups of rows, and groups within those.
    grouped = next(column for column, name in enumerate([*columns[1:-1], ""]) if name not in WORDS or column == 2)
    grouped *= not plain and dice.chance(0.7)
    sections = not (grouped or plain) and count > 3 and dice.chance(0.3)
    section = Cell(0, 0, "", bold=dice.chance(0.6), align="center" if dice.chance(0.2) else None)
    indent, longest = dice.choice((0, 0.6, 1, 1.5)) * sections, dice.scale(12, 70)
    sparse = dice.choice((0, 0, 0, 0.05, 0.15, 0.4))
    blanks = [sparse * dice.choice((0, 1, 1.5)) for _ in columns]
    missing, long_stubs = w.phrase("missing") * dice.chance(0.5), dice.chance(0.25)
    bullets, errors = dice.chance(0.25), not plain and columns[-1] in NUMBERS and dice.chance(0.05)
    debits = plain and columns[-3:] == ["sum"] * 3
    row, group_ends = made.head_rows, [0, 0]
    parting = "\n\n" if ruling in BOXED and dice.chance(0.3) else "\n"
    wordy_groups = dice.chance(0.4)
    for index in range(count):
        if sections and (index == 0 or dice.chance(0.22)):
            spans = bool(section.align) or dice.chance(0.25)
            text = w.title(dice.uniform(14, 24)) if spans else w.phrase("stub")
            made.cells.append(Cell(row, 0, text, 1, len(columns) if spans else 1, section.bold, align=section.align))
            row += 1
        total = index == count - 1 and count > 2 and not grouped and dice.chance(0.3)
        unused = len(columns) - dice.choice((2, 2, 3)) if debits else -1
        for column, name in enumerate(columns):
            if name == "prose":
                parts = [
                    w.sentence(dice.scale(5, longest))
                    for _ in range(dice.choice((1, 1, 1, 2, 3)) if bullets or parting != "\n" else 1)
                ]
                text = parting.join("• " * bullets + part for part in parts)
            else:
                text = w.title(dice.scale(6, 36)) if name == "stub" and long_stubs else w.phrase(name)
            if column == unused or (column and dice.chance(blanks[column])):
                text = "" if debits else missing
            cell = Cell(row, column, text, bold=total)
            if column == 0:
                cell.indent = indent
                cell.text = ("合计" if w.square else "Total") if total else text
            if column < grouped:
                if index < group_ends[column]:
                    continue
                longest_group = 4 if column == grouped - 1 else 8
                group_ends[column] = min(group_ends[0] if column else count, index + dice.randint(1, longest_group))
                cell.rows = group_ends[column] - index if ruling in BOXED else 1
                if wordy_groups and not column and cell.rows > 1:
                    cell.text = w.sentence(dice.uniform(6, 16) * cell.rows)
            made.cells.append(cell)
        row += 1
        if errors and not grouped:
            made.cells += [Cell(row, column, w.phrase("error")) for column in range(1, len(columns))]
            row += 1


def _column_widths(w: Writer, made: Table, room: float, padding: float) -> tuple[list[float], float]:
    """In ems, and the factor by which the type must shrink for them to fit."""
    least, wanted = [1.0] * len(made.columns), [1.0] * len(made.columns)
    wrap_heads = w.dice.chance(0.75)
    for cell in made.cells:
        if cell.columns == 1 and cell.text:
            whole = w.ems(cell.text) * (1.08 if cell.bold else 1) + cell.indent
            word = min(whole, 3) if w.square else max(map(w.ems, cell.text.split())) * 1.06 + cell.indent
            in_head = cell.row < made.head_rows
            fixed = (
                not in_head
                and cell.rows == 1
                and made.columns[cell.column]
                not in (
                    "stub",
                    "prose",
                    "goods",
                    "person",
                    "label",
                    "value",
                )
            )
            least[cell.column] = max(least[cell.column], whole if fixed else word, min(whole, 9) * (not in_head))
            wanted[cell.column] = max(wanted[cell.column], whole / 3 if in_head and wrap_heads else min(whole, 40))
        elif cell.text and not w.square:
            each = max(map(w.ems, cell.text.split())) * 1.1 / cell.columns
            for column in range(cell.column, cell.column + cell.columns):
                least[column] = max(least[column], each)
    wanted = [max(pair) for pair in zip(least, wanted, strict=True)]
    room -= padding * len(least)
    if sum(least) > room:
        return [one + padding for one in least], (room + padding * len(least)) / (sum(least) + padding * len(least))
    share = min(1, (room - sum(least)) / max(0.1, sum(wanted) - sum(least)))
    widths = [low + share * (high - low) for low, high in zip(least, wanted, strict=True)]
    spare = (room - sum(widths)) * w.dice.choice((0, 0.3, 1, 1))
    to_first = w.dice.choice((0, 0, 0.5))
    widths[0] += spare * to_first
    return [one + padding + spare * (1 - to_first) / len(widths) for one in widths], 1


def typeset(w: Writer, made: Table, width: float, size: float, ruling: str) -> str:
    dice, number, count, head = w.dice, len(w.labels), len(made.columns), made.head_rows
    inset = dice.scale(0.15, 0.7) if ruling in ("grid", "columns") else dice.scale(0.25, 0.9)
    widths, shrink = _column_widths(w, made, width / size, 2 * inset)
    leading = dice.uniform(0.08, 0.35)
    wordy, boxed = "prose" in made.columns, ruling in (*BOXED, "stripes")
    height = (
        leading / 2 + (dice.scale(0.03, 0.9) if boxed or wordy or dice.chance(0.6) else 0) + 0.2 * (wordy and not boxed)
    )
    figures, words = (
        dice.choice(("right", "right", "center", "center", "left")),
        dice.choice(("left",) * 4 + ("center",)),
    )
    head_align = dice.choice((None, "center"))
    head_level, level = dice.choice(("top", "horizon", "bottom", "bottom")), dice.choice(("top", "top", "horizon"))
    if not wordy and dice.chance(0.3):
        level = "bottom"
    shade = dice.choice((None, None, None, "luma(215)", "luma(60)"))
    leader = not boxed and not wordy and words == "left" and dice.chance(0.22)
    dots, currency = dice.choice(('dots(".")', 'dots(". ")')), figures == "right" and dice.chance(0.15)
    spread = w.square and min(widths) > 4 and dice.chance(0.4)
    hanging, parts = dice.choice((0, 0, 0.6, 1)) * (words == "left"), []
    for cell in sorted(made.cells, key=lambda cell: (cell.row, cell.column)):
        in_head, numeric = cell.row < head, made.columns[cell.column] in NUMBERS
        body = quoted(
            "\u3000".join(cell.text) if spread and len(cell.text) == 2 and cell.text > "\u2e80" else cell.text
        )
        if leader and not in_head and cell.column == 0 and cell.columns == 1:
            body = joined([body, dots])
        elif currency and numeric and cell.column and cell.text and cell.row in (head, made.rows - 1):
            body = joined(['"$"', "h(1fr)", body])
        label = w.label("table", cell=(number, cell.row, cell.column, cell.rows, cell.columns))
        body = w.ink(label, body, light=in_head and shade == "luma(60)", weight=700 if cell.bold else None)
        if hanging and not in_head and cell.column == 0:
            body = call("par", body, hanging_indent=f"{hanging}em")
        across = (
            cell.align
            or (head_align if in_head and cell.column else None)
            or (figures if numeric and cell.column else words)
        )
        down = (
            head_level if in_head else dice.choice(("top", "horizon")) if cell.rows > 1 and level == "bottom" else level
        )
        underlined = in_head and cell.columns > 1 and ruling in ("head", "columns")
        parts.append(
            call(
                "table.cell",
                call("pad", body, left=f"{cell.indent}em") if cell.indent else body,
                x=cell.column,
                y=cell.row,
                rowspan=cell.rows,
                colspan=cell.columns,
                align=f"{across}+{down}",
            )
        )
        if underlined:
            parts.append(
                call("table.hline", y=cell.row + 1, start=cell.column, end=cell.column + cell.columns, stroke="0.4pt")
            )
    if ruling in ("head", "columns") or (ruling != "tiles" and dice.chance(0.3)):
        places = {0: 0.8, head: 0.95, made.rows - 1: 0.15, made.rows: 0.8}
        parts += [call("table.hline", y=y, stroke="0.7pt") for y, often in places.items() if dice.chance(often)]
    if ruling == "columns":
        edges, often = dice.chance(0.6), dice.choice((1, 1, 0.4))
        parts += [
            call("table.vline", x=x, stroke="0.5pt") for x in range(1 - edges, count + edges) if dice.chance(often)
        ]
    stroke = {"grid": "0.5pt", "rows": "(y:0.4pt)", "tiles": "1.2pt+white"}.get(ruling, "none")
    if ruling == "grid" and dice.chance(0.15):
        stroke = "(x,y)=>(y:0.5pt,left:if x>0 {0.5pt})"
    body_fill = {"stripes": "if calc.even(y) {luma(228)}", "tiles": "luma(222)"}.get(ruling, "none")
    fill = f"(x,y)=>if y < {head} {{{shade or 'none'}}} else {{{body_fill}}}"
    grid = call(
        "table",
        *parts,
        columns=[one * size * shrink for one in widths],
        stroke=stroke,
        fill=fill,
        inset=f"(x:{inset:.2f}em,y:{height:.2f}em)",
        column_gutter="0.25em"
        if ruling == "head" and head > 1 and shrink == 1 and not shade and dice.chance(0.5)
        else None,
    )
    font = dice.weighted({w.font: 6, w.display: 3} | ({} if w.square else {w.mono: 0.6}))
    justify = boxed and figures == "left" and dice.chance(0.4)
    settings = [
        call("set text", size=size * shrink, font=font),
        call("set par", justify=justify, leading=f"{leading:.2f}em"),
    ]
    return joined([*settings, grid])
