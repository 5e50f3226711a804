"""Pictures, charts and diagrams, whose labels line up as a table's cells do, and the captions of both."""

import math
from collections.abc import Callable

from zoo_synth.documents.tables import table
from zoo_synth.documents.writer import Writer, call, joined, quoted

#: Sets a text with its centre at a point.
Put = Callable[[float, float, str], str]


def picture(w: Writer, width: float, height: float) -> str:
    pixels = f"bytes({tuple(w.dice.randrange(40, 200) for _ in range(16))})"
    return call(
        "image", pixels, format='(encoding:"luma8",width:4,height:4)', width=width, height=height, fit='"stretch"'
    )


def figure(w: Writer, width: float, height: float = 0) -> str:
    dice = w.dice
    height = height or min(230.0, width * dice.uniform(0.4, 0.8))
    draw = dice.weighted({_chart: 6, _panels: 0.8, _pie: 1.2, _diagram: 1.2, None: 2.5})
    number, size = w.label("figure"), min(w.size * dice.uniform(0.6, 0.95), width / 26)
    if draw is None:
        return picture(w, width, height)

    def put(x: float, y: float, text: str) -> str:
        body = call(
            "box", call("align", "center+horizon", w.ink(number, quoted(text), size=size)), width=200.0, height=20.0
        )
        return _at(x - 100, y - 10, body)

    stroke, parts = "0.5pt" if dice.chance(0.4) else None, draw(w, width, height, put)
    if draw is _chart and width > 220 and dice.chance(0.4):
        name = w.ink(number, quoted(w.phrase("label")[:16]), size=size)
        parts.append(call("place", "left+horizon", call("rotate", "-90deg", name, reflow=True)))
    return call("box", joined(parts), width=width, height=height, stroke=stroke)


def _at(x: float, y: float, body: str) -> str:
    return call("place", "top+left", body, dx=float(x), dy=float(y))


def _points(points: list[tuple[float, float]]) -> list[str]:
    return [f"({x:.1f}pt,{y:.1f}pt)" for x, y in points]


def _chart(w: Writer, width: float, height: float, put: Put) -> list[str]:
    dice, parts = w.dice, []
    lying = dice.chance(0.25)
    keyed = width > 200 and dice.chance(0.3)  # The legend stands beside it.
    left, top, bottom = width * (0.3 if lying else 0.12), height * 0.13, height * 0.76
    right = width * (0.72 if keyed else 0.9)
    ticks, step, unit = (
        dice.randint(3, max(3, int(height / 22))),
        dice.choice((1, 2, 5, 10, 20, 500)),
        dice.choice(("", "", "%", ".0")),
    )
    count = dice.randint(3, max(3, min(12, int(height / 18 if lying else width / 38))))
    grid, values, second = dice.chance(0.55), dice.chance(0.45), dice.chance(0.2)
    for tick in range(ticks + 1):
        text, x, y = (
            f"{tick * step}{unit}",
            left + (right - left) * tick / ticks,
            bottom - (bottom - top) * tick / ticks,
        )
        parts.append(put(x, bottom + 8, text) if lying else put(left - 13, y, text))
        parts += [put(right + 12, y, f"{tick * 5}%")] * (second and not lying)
        if grid or not tick:
            ends = [(x, top), (x, bottom)] if lying else [(left, y), (right, y)]
            parts.append(_at(0, 0, "line(start:{},end:{},stroke:0.4pt)".format(*_points(ends))))
    parts += [_at(left, top, call("line", angle="90deg", length=bottom - top, stroke="0.5pt"))] * dice.chance(0.6)
    name, bars, line = dice.choice(("year", "period", "mon", "small", "word")), dice.chance(0.6), []
    for index in range(count):
        share, value = (index + 0.5) / count, dice.uniform(0.1, 0.95)
        if lying:
            y, thick = top + (bottom - top) * share, (bottom - top) / count * 0.6
            parts.append(
                _at(left, y - thick / 2, call("rect", width=(right - left) * value, height=thick, fill="gray"))
            )
            parts.append(put(left / 2, y, w.phrase("stub")[: int(width / (40 if w.square else 20))]))
            parts += [put(left + (right - left) * value + 12, y, w.phrase("decimal"))] * values
            continue
        x, y, thick = left + (right - left) * share, bottom - (bottom - top) * value, (right - left) / count * 0.6
        line.append((x, y))
        parts += [_at(x - thick / 2, y, call("rect", width=thick, height=bottom - y, fill="gray"))] * bars
        parts += [put(x, bottom + 8, w.phrase(name)[:7]), *[put(x, y - 6, w.phrase("decimal"))] * values]
        parts += [put(x, (y + bottom) / 2, w.phrase("small"))] * (values and bars and second)
    if line and not bars:
        first, *rest = _points(line)
        parts.append(
            _at(0, 0, call("curve", f"curve.move({first})", *(f"curve.line({p})" for p in rest), stroke="1pt"))
        )
    legend, entry = dice.randint(0, 3) * (not keyed), dice.choice(("label", "period", "paired"))
    for index in range(dice.randint(2, 5) * keyed):
        y = top + (index + 1) * min(height / 7, 1.3 * w.size)
        parts += [put(width * 0.8, y, "■"), put(width * 0.91, y, w.phrase(entry)[: 4 if w.square else 9])]
    parts += [put(width * (index + 1) / (legend + 1), height * 0.93, w.phrase("label")[:12]) for index in range(legend)]
    return parts + [put(width * dice.choice((0.2, 0.5)), height * 0.05, w.phrase("label"))] * dice.chance(0.5)


def _panels(w: Writer, width: float, height: float, put: Put) -> list[str]:
    """Small plots in a ruled grid, each under its name."""
    dice, parts = w.dice, []
    across, down = dice.randint(2, max(2, int(width / 65))), dice.randint(2, max(2, int(height / 50)))
    wide, high = 0.88 * width / across, 0.9 * height / down
    for index in range(across * down):
        x, y = 0.1 * width + wide * (index % across), high * (index // across)
        first, *rest = _points([(x + wide * step / 6, y + high * dice.uniform(0.4, 0.9)) for step in range(1, 6)])
        curve = call("curve", f"curve.move({first})", *(f"curve.line({point})" for point in rest), stroke="0.6pt")
        parts += [_at(x, y, call("rect", width=wide, height=high, stroke="0.4pt")), _at(0, 0, curve)]
        parts.append(put(x + wide / 2, y + 6, w.phrase("Word")[:9]))
        parts += [put(x - 10, y + high * tick / 3, w.phrase("small")) for tick in (1, 2) if index % across == 0]
        parts += [put(x + wide / 2, y + high + 7, w.phrase("year"))] * (index // across == down - 1)
    return parts


def _pie(w: Writer, width: float, height: float, put: Put) -> list[str]:
    radius, count, legend = height * 0.33, w.dice.randint(3, 7), w.dice.chance(0.5)
    x, y = width * (0.35 if legend else 0.5), height / 2
    parts = [_at(x - radius, y - radius, call("circle", radius=radius, fill="silver"))]
    for index in range(count):
        angle, reach = (index + w.dice.uniform(0, 0.5)) * math.tau / count, radius * (0.7 if legend else 1.3)
        text = w.phrase("percent") if legend else f"{w.phrase('word')} {w.phrase('percent')}"
        parts.append(put(x + reach * math.cos(angle), y + reach * math.sin(angle), text))
        parts += [put(width * 0.82, height * (index + 2) / (count + 3), w.phrase("label")[:12])] * legend
    return parts


def _diagram(w: Writer, width: float, height: float, put: Put) -> list[str]:
    parts, across, down = [], max(2, int(width / 100)), max(2, int(height / 55))
    radius = w.dice.choice((0.0, 5.0))
    for index in range(across * down):
        x, y = width * (index % across + 0.5) / across, height * (index // across + 0.5) / down
        if index == 0 or w.dice.chance(0.7):
            frame = call("rect", width=width / across * 0.75, height=26.0, radius=radius, stroke="0.6pt")
            parts += [
                _at(x - width / across * 0.375, y - 13, frame),
                put(x, y, w.phrase("label")[: 6 if w.square else 14]),
            ]
            if index // across < down - 1:
                angle = f"{w.dice.choice((90, 90, 60, 120))}deg"
                parts.append(_at(x, y + 13, call("line", angle=angle, length=height / down - 26, stroke="0.6pt")))
    return parts


def caption(w: Writer, width: float, name: str, align: str) -> str:
    dice = w.dice
    title = w.title(dice.scale(8, max(9, 2 * width / w.size)))
    lead = call("text", quoted(w.phrase(name) + dice.choice((" ", " ", "   ", "\n"))), weight=dice.choice((None, 700)))
    style = {"size": f"{dice.uniform(0.85, 1.05):.2f}em", "weight": dice.choice((400, 700))}
    body = w.ink(w.label("caption"), joined([lead, quoted(title)]), **style)  # type: ignore[arg-type]
    return call(
        "align",
        align,
        call("par", body, justify=False, hanging_indent=dice.choice((None, None, "4em")) if align == "left" else None),
    )


def plate(w: Writer, width: float, height: float) -> str:
    """A picture over a caption that has no number."""
    dice, parts = w.dice, [call("block", picture(w, width, height))]
    for change in (dice.choice((str, str.upper)), "({})".format)[: dice.randint(1, 2)]:
        text = change(w.title(dice.uniform(0.3, 0.9) * width / w.size))
        parts.append(w.line("caption", text, "center", size=f"{dice.uniform(0.7, 0.9):.2f}em"))
    return call("block", joined(parts), breakable=False)


def _notes(w: Writer, width: float) -> list[str]:
    size = f"{w.dice.uniform(0.7, 0.9):.2f}em"
    return [
        call(
            "par",
            w.text("footnote", f"{w.phrase('note')} {w.sentence(w.dice.scale(6, 2.5 * width / w.size))}", size=size),
            spacing="0.35em",
        )
        for _ in range(w.dice.choice((0, 0, 1, 1, 2, 3)))
    ]


def _captioned(w: Writer, width: float, name: str, above: bool, draw: Callable[[], str]) -> str:
    dice = w.dice
    align, titled = dice.choice(("left", "center")), dice.chance(0.8)
    parts = [caption(w, width, name, align)] if titled and above else []
    if parts and dice.chance(0.15):
        parts.append(w.line("caption", w.phrase("units"), dice.choice((align, "right")), size="0.85em"))
    parts.append(call("align", align, call("block", draw())))
    parts += [caption(w, width, name, align)] if titled and not above else []
    parts += _notes(w, width)
    settings = call("set par", spacing=f"{dice.uniform(0.3, 1.1):.2f}em", leading="0.25em")
    frame = {"stroke": "0.6pt", "outset": "4pt"} if dice.chance(0.08) else {}
    return call(
        "block",
        joined([settings, *parts]),
        width="100%",
        breakable=width > 330,
        spacing=f"{w.spacing + dice.uniform(0.3, 1.6):.2f}em",
        **frame,
    )


def captioned_table(w: Writer, width: float, rows: int = 0) -> str:
    return _captioned(w, width, "table-title", w.dice.chance(0.88), lambda: table(w, width, rows))


def captioned_figure(w: Writer, width: float) -> str:
    inner = width * w.dice.uniform(0.6 if width > 300 else 0.9, 1)
    return _captioned(w, width, "figure-title", w.dice.chance(0.45), lambda: figure(w, inner))
