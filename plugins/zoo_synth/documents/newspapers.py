"""Newspapers: a page is cut again and again into articles, each with a headline and columns of its own."""

from collections.abc import Sequence
from typing import Any

from zoo_synth.documents import prose
from zoo_synth.documents.figures import picture
from zoo_synth.documents.writer import Writer, call, joined, quoted


def newspaper(w: Writer) -> str:
    dice = w.dice
    w.size, w.justify, w.indent = dice.uniform(8, 9.5), True, 2 if w.square else 1
    w.leading = w.spacing = dice.uniform(0.2, 0.5) if w.square else dice.uniform(0.08, 0.25)
    width, height = dice.uniform(520, 1050), dice.uniform(500, 1150)
    parts = [prose.running_line(w, "header"), w.gap(0.5, 1.5)]
    if dice.chance(0.2):  # The front page's name, and its date and number.
        name = w.line("heading", w.title(5), "center", 1, size=f"{dice.uniform(4, 7):.1f}em", font=w.display)
        parts += [call("grid", name, prose.short_lines(w, width / 3, align="center"), columns=["2fr", "1fr"]), w.gap()]
    gutter = dice.choice((dice.uniform(0.8, 1.1), dice.uniform(0.9, 2))) * w.size
    parts.append(_section(w, width, height, gutter, dice.choice((0, 0.5, 1))))
    return w.page(parts, width + 50, None, 25.0)


def _section(w: Writer, width: float, height: float, gutter: float, ruled: float) -> str:
    dice = w.dice
    share, rule = dice.uniform(0.27, 0.73), dice.chance(ruled)
    wide, tall = width > 42 * w.size, height > 36 * w.size
    if not (wide or tall) or dice.chance(0.5 if width * height < 200_000 else 0.04):
        if ruled and dice.chance(0.2):
            return call("block", _article(w, width - 14, height - 14, gutter), stroke="0.6pt", inset=7.0, width="100%")
        return _article(w, width, height, gutter)
    if tall and (not wide or dice.chance(0.55)):
        upper, lower = (_section(w, width, height * part, gutter, ruled) for part in (share, 1 - share))
        return joined([upper, w.gap(0.3, 1), *["line(length:100%,stroke:0.5pt)"] * rule, w.gap(0.3, 1), lower])
    between = gutter * dice.uniform(1, 1.6)
    widths = [(width - between) * part for part in (share, 1 - share)]
    left, right = (_section(w, part, height, gutter, ruled) for part in widths)
    line = [call("grid.vline", x=2, stroke="0.5pt")] * rule
    return call("grid", *line, left, "[]", "[]", right, columns=[widths[0], between / 2, between / 2, widths[1]])


def _article(w: Writer, width: float, height: float, gutter: float) -> str:
    dice = w.dice
    scale = min(dice.uniform(1.4, 4), 1.2 + width / 170)
    style: dict[str, Any] = {"size": f"{scale:.2f}em", "font": w.display, "weight": dice.choice((700, 700, 400))}
    if w.square and width > 26 * w.size and dice.chance(0.16):  # The headline runs down beside the text.
        title = w.title(max(3, min(14, 0.8 * height / (scale * w.size))))
        upright, side = [_upright(w, title, 2, **style)], (scale + 0.3) * w.size
        if dice.chance(0.4):  # A subtitle stands to its left.
            upright.insert(0, _upright(w, w.title(min(22, 0.5 * height / w.size)), 3, size="1.35em"))
            side += 1.9 * w.size
        titles = call("grid", *upright, columns=["auto"] * len(upright), column_gutter="0.5em", align="horizon")
        columns = _columns(w, width - side - gutter, height, gutter)
        place = dice.choice((0, 0, len(columns), len(columns), len(columns) // 2))
        widths: list[object] = ["1fr"] * len(columns)
        columns.insert(place, titles)
        widths.insert(place, side)
        return call("grid", *columns, columns=widths, column_gutter=gutter)
    count = max(1, round(width / (dice.uniform(12, 22) * w.size)))
    deep = count > 1 and height > 220
    shape = dice.weighted({"plain": 5, "inset": 2 * (count > 2), "notched": 2 * deep, "pictured": 2 * deep})
    inner = (width + gutter) / count - gutter
    before, after = dice.choice(((1, 0), (0, 1), (int(count > 3), 1))) if shape == "inset" else (0, 0)
    parts = _headline(w, width - (inner + gutter) * (before + after), scale, style)
    head = (1.4 * scale + 1.5 * len(parts)) * w.size
    if shape == "inset":  # The first or the last column rises beside the headline.
        shares = [1.0] * before + [1 - head / height] * (count - before - after) + [1] * after
        columns = _columns(w, width, height, gutter, shares)
        columns[before : count - after] = [
            joined([*parts, w.gap(0.2, 1), _abreast(columns[before : count - after], gutter)])
        ]
        return call("grid", *columns, columns=[*[inner] * before, "1fr", *[inner] * after], column_gutter=gutter)
    height -= head
    if shape == "pictured":  # A photograph stands under some of the columns, and is read after them all.
        start, share = dice.randrange(count), dice.uniform(0.35, 0.6)
        end = dice.randint(start + 1, count - (start == 0))
        columns = _columns(w, width, height, gutter, [1] * start + [share] * (end - start) + [1] * (count - end))
        photograph = _photograph(w, (inner + gutter) * (end - start) - gutter, height * (1 - share) - 3 * w.size)
        columns[start:end] = [joined([_abreast(columns[start:end], gutter), w.gap(0.2, 0.6), photograph])]
        widths = [*[inner] * start, "1fr", *[inner] * (count - end)]
        return joined([*parts, w.gap(0.2, 1), call("grid", *columns, columns=widths, column_gutter=gutter)])
    if shape == "notched":  # Another article takes the foot of the last columns.
        long, share = dice.randint(1, count - 1), dice.uniform(0.35, 0.55)
        columns = _columns(w, width, height, gutter, [1] * long + [share] * (count - long))
        other = _article(w, (inner + gutter) * (count - long) - gutter, height * (1 - share) - 2 * w.size, gutter)
        right = joined([_abreast(columns[long:], gutter), w.gap(0.6, 1.6), other])
        body = call("grid", *columns[:long], right, columns=[*[inner] * long, "1fr"], column_gutter=gutter)
        return joined([*parts, w.gap(0.2, 1), body])
    if height > 220 and dice.chance(0.15):
        parts += [w.gap(0.2, 0.6), _photograph(w, width, height * 0.4)]
        height *= 0.55
    return joined([*parts, w.gap(0.2, 1), _abreast(_columns(w, width, height, gutter, [1] * count), gutter)])


def _headline(w: Writer, width: float, scale: float, style: dict[str, Any]) -> list[str]:
    dice = w.dice
    align, room = dice.choice(("center", "center", "left")), width / w.size
    parts = [w.line("heading", w.title(room * 0.45), align, 3, size="1.25em")] if dice.chance(0.2) else []
    parts.append(w.line("heading", w.title(room / scale * dice.choice((0.4, 0.6, 0.8, 0.9, 1.6))), align, 2, **style))
    parts += [w.line("heading", w.title(room * 0.5), align, 3, size="1.3em")] if dice.chance(0.25) else []
    return parts + ([w.line("paragraph", w.phrase("byline"), align)] if dice.chance(0.45) else [])


def _upright(w: Writer, text: str, level: int, **style: Any) -> str:
    return w.ink(w.label("heading", level), call("par", quoted("\n".join(text)), leading="0.05em"), **style)


def _abreast(columns: list[str], gutter: float) -> str:
    return call("grid", *columns, columns=["1fr"] * len(columns), column_gutter=gutter)


def _photograph(w: Writer, width: float, height: float) -> str:
    caption = w.line("caption", w.sentence(w.dice.uniform(0.5, 1.8) * width / w.size), size="0.88em", font=w.display)
    return joined([call("block", picture(w, width, height)), caption, w.gap(0.3, 0.8)])


def _columns(w: Writer, width: float, height: float, gutter: float, shares: Sequence[float] = ()) -> list[str]:
    """Each is as long as its share of the height."""
    dice, pitch = w.dice, w.size * (1 + w.leading)
    shares = shares or [1] * max(1, round(width / (dice.uniform(12, 22) * w.size)))
    count = len(shares)
    inner, columns, opens = (width + gutter) / count - gutter, [], True
    for column in range(count):
        parts, lines = [], max(3, int(height * shares[column] / pitch))
        if lines > 18 and dice.chance(0.12):
            parts.append(_photograph(w, inner, lines * 0.4 * pitch))
            lines = int(lines * 0.6) - 3
        while lines > 0:
            if opens and parts and lines > 5 and dice.chance(0.1):
                parts += [
                    "v(0.5em)",
                    w.line("heading", w.title(0.6 * inner / w.size), "center", 4, weight=700),
                    "v(0.5em)",
                ]
                lines -= 2
            length = min(lines, dice.randint(3, 13))
            lines -= length
            closes = lines > 0 or column == count - 1 or dice.chance(0.2)
            parts.append(
                prose.paragraph(w, inner, length - (dice.uniform(0.3, 0.9) if closes else 0.25), opens, closes)
            )
            opens = closes
        if column == count - 1 and dice.chance(0.25):
            parts.append(w.line("paragraph", w.phrase("jump"), "right"))
        columns.append(joined(parts))
    return columns
