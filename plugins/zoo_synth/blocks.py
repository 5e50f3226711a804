"""The parts of a page. Each fills a strip from `top` down, and returns where the next may start."""

from dataclasses import replace
from itertools import accumulate, pairwise

from zoo_synth import marks
from zoo_synth.degradation import smooth_field
from zoo_synth.kinds import HANDWRITING, SIGN
from zoo_synth.languages import CHINESE
from zoo_synth.paper import make_scene
from zoo_synth.sheet import Sheet, Strip, Type
from zoo_synth.typeset import in_cells


def _leading(sheet: Sheet, em: float) -> float:
    if sheet.dice.chance(0.06):  # Lines that touch.
        return em * sheet.dice.uniform(0.82, 0.95)
    return em * (sheet.dice.scale(0.94, 2.1) if sheet.language.square else sheet.dice.scale(0.92, 1.7))


def _weight(sheet: Sheet, em: float) -> float:
    return max(0.6, em * sheet.dice.scale(0.04, 0.13))


def paragraph(sheet: Sheet, strip: Strip, body: Type) -> float:
    dice = sheet.dice
    align = dice.weighted({"justify": 55, "left": 37, "centre": 8})
    baselines = strip.baselines(body.em, _leading(sheet, body.em), dice.randint(1, 10))
    fill = strip.width / body.em / body.stretch * (1.2 if sheet.language.square else 2.6)
    bullet = dice.choice(("• ", "- ", "{}. ", "({}) ")) if dice.chance(0.15) else ""
    underlined = dice.chance(0.06)
    for row, y in enumerate(baselines, 1):
        short = row == len(baselines) or align == "centre" or bullet
        text = bullet.format(row) + sheet.words(round(fill * (dice.uniform(0.05, 0.8) if short else 1)), "running")
        left = strip.left + (2 * body.em if row == 1 and dice.chance(0.5) else 0)
        spaced = replace(body, pen=replace(body.pen, spacing=dice.scale(0.8, 3))) if align == "justify" else body
        end = sheet.write(text, spaced, left, strip.right, y, align)
        if underlined and align != "centre":
            marks.rule(sheet.ink, (left, y + 0.1 * body.em), (end, y + 0.1 * body.em), 1)
    return strip.end(baselines, body.em)


def heading(sheet: Sheet, strip: Strip, body: Type) -> float:
    dice = sheet.dice
    type_ = sheet.new_type(body.em * dice.scale(1, 4 if dice.chance(0.25) else 1.8), dice.choice((None, SIGN)))
    baselines = strip.baselines(type_.em, 1.2 * type_.em, dice.choice((1, 1, 1, 2)))
    align = dice.choice(("left", "centre", "centre", "right"))
    if dice.chance(0.15):
        type_.pen.tracking = dice.uniform(5, 20)
    for y in baselines:
        text = sheet.words(dice.randint(2, 10 if sheet.language.square else 28), "words")
        text = text.upper() if text.isascii() and dice.chance(0.5) else text
        sheet.write(text, type_, strip.left + 0.3 * body.em, strip.right - 0.3 * body.em, y, align)
    end = strip.end(baselines, type_.em)
    if baselines and dice.chance(0.4):
        _decorate(sheet, strip.left, strip.top, strip.right, end, body.em)
    return end


def _decorate(sheet: Sheet, left: float, top: float, right: float, bottom: float, em: float) -> None:
    """Reverse, shade, box or underline a place."""
    dice, area = sheet.dice, sheet.area(left, top, right, bottom)
    look = dice.randrange(6)
    if look == 0:
        sheet.reversed.append(area)
    elif look == 1:
        sheet.shading[area] = dice.randint(20, 110)
    elif look == 2 and sheet.shading[area].size:
        sheet.shading[area] = make_scene(sheet.shading[area].shape, dice.scale(0.3, em), dice) // 2
    elif look == 5 and sheet.shading[area].size:  # Grey, as a fax prints it.
        dots = smooth_field(sheet.shading[area].shape, dice.uniform(0.04, 0.12) * em, dice)
        sheet.shading[area] = (dots > dice.uniform(122, 155)) * dice.randint(110, 220)
    elif look == 3:
        marks.frame(sheet.ink, left, top, right, bottom, _weight(sheet, em))
    else:
        marks.rule(sheet.ink, (left, bottom), (right, bottom), _weight(sheet, em))


def fields(sheet: Sheet, strip: Strip, body: Type) -> float:
    """Labels with their answers on underlines or in boxes."""
    dice, em = sheet.dice, body.em
    answer = sheet.new_type(em * dice.uniform(0.9, 1.3), HANDWRITING if dice.chance(0.25) else None)
    baselines = strip.baselines(1.3 * em, em * dice.scale(1.35, 3), dice.randint(1, 7))
    weight, dash = _weight(sheet, em), em * dice.uniform(0.1, 0.4) if dice.chance(0.2) else 0
    look = dice.weighted({"underline": 55, "plain": 30, "box": 15})
    for y in baselines:
        count = dice.randint(1, max(1, min(4, int(strip.width / em / 14))))
        for index in range(count):
            left = strip.left + index * strip.width / count
            right = left + strip.width / count - 1.6 * em
            label = sheet.phrase("field") + dice.choice(
                ("", "：", "：") if sheet.language.square else ("", ":", ":", " :")
            )
            if dice.chance(0.25):  # Close enough to be one line.
                end = sheet.write(f"{label} {sheet.phrase('value')}", body, left, right, y)
                if look == "underline":
                    marks.rule(sheet.ink, ((left + end) / 2, y + 0.15 * em), (right, y + 0.15 * em), weight, dash)
                continue
            end = sheet.write(label, body, left, right, y)
            if end + 3 * em > right:
                continue
            if dice.chance(0.12):  # A cell for each character.
                entry = sheet.phrase("zh-addresses" if sheet.language is CHINESE and dice.chance(0.4) else "#6-18")
                comb = Type(in_cells(answer.pen, not entry.isascii(), dice), dice.uniform(0.9, 1.2) * em)
                sheet.write(entry.replace(" ", ""), comb, end + 1.5 * em, right, y)
                continue
            if look == "underline":
                marks.rule(sheet.ink, (end + 0.3 * em, y + 0.12 * em), (right, y + 0.12 * em), weight, dash)
            elif look == "box":
                marks.frame(sheet.ink, end + em, y - 1.05 * em, right, y + 0.3 * em, weight)
            if dice.chance(0.72):
                start = end + em * dice.scale(1.5, 6)
                sheet.write(sheet.phrase("value"), answer, start, right, y - em * dice.uniform(-0.08, 0.2))
            elif dice.chance(0.15):
                marks.scribble(
                    sheet.ink, ((end + right) / 2, y - 0.4 * em), min(7 * em, (right - end) / 2), 1.6 * em, 1, dice
                )
    return strip.end(baselines, em)


def table(sheet: Sheet, strip: Strip, body: Type) -> float:
    dice, em = sheet.dice, body.em
    count = dice.randint(2, max(2, min(10, int(strip.width / em / 4))))
    shares = [dice.scale(1, 3.5) for _ in range(count)]
    edges = list(accumulate((strip.width * share / sum(shares) for share in shares), initial=strip.left))
    upright, level = dice.choice(((True, True), (True, True), (False, True), (False, False), (True, False)))
    padding = em * (dice.uniform(0.2, 0.6) if upright else 0.8)
    contents = [
        dice.choice(("number", "number", "amount", "value", "field", "answer", "mark", "mark")) for _ in range(count)
    ]
    aligns = [dice.choice(("left", "centre", "centre", "right")) for _ in range(count)]
    weight, filled, slack = _weight(sheet, em), dice.uniform(0.3, 1.3), em * dice.scale(0.15, 1.4)
    # Entries added to a printed table stray across its rules.
    drift = (slack / 2 + 0.15 * em) * dice.chance(0.3)
    # What stands in a cell with no entry.
    blank = dice.choice("----–—/" + "一" * sheet.language.square) * dice.chance(0.4)
    pitch = em * (1.2 if dice.chance(0.7) else dice.uniform(0.88, 1.2))
    y = strip.top
    for row in range(dice.randint(2, 14)):
        depth = dice.choice((1, 1, 1, 1, 2, 3)) if level else 1
        height = depth * pitch + slack
        if y + height > strip.bottom:
            break
        for (left, right), content, align in zip(pairwise(edges), contents, aligns, strict=True):
            lines = dice.randint(1, depth) if row == 0 or dice.chance(filled) else 0
            texts = [sheet.phrase("field" if row == 0 else content) for _ in range(lines)] or list(blank)
            for line, text in enumerate(texts):
                baseline = y + height / 2 + (line + 0.5 - len(texts) / 2) * pitch + 0.33 * em
                baseline += drift * dice.uniform(-1, 1)
                sheet.write(text, body, left + padding + weight, right - padding, baseline, align)
        if row == 0 and dice.chance(0.4):
            _decorate(sheet, strip.left, y, strip.right, y + height, em)
        if level or row < 2:
            marks.rule(sheet.ink, (strip.left, y), (strip.right, y), weight)
        y += height
    marks.rule(sheet.ink, (strip.left, y), (strip.right, y), weight)
    for x in edges if upright else ():
        marks.rule(sheet.ink, (x, strip.top), (x, y), weight)
    return y + weight


def till_rows(sheet: Sheet, strip: Strip, body: Type) -> float:
    """A receipt's rows: a name, perhaps a count and a unit price, and a price on the right."""
    dice, em = sheet.dice, body.em
    baselines = strip.baselines(em, em * dice.uniform(1.0, 1.5), dice.randint(1, 7))
    stops = sorted(dice.sample((0.2, 0.4, 0.55, 0.72), dice.randint(0, 3)))
    edges = [strip.left + strip.width * share for share in (0, *(stops or [0.68]), 1)]
    first, align = dice.choice(("till", "goods", "receipt")), dice.choice(("left", "left", "right"))
    for y in baselines:
        if dice.chance(0.25):
            sheet.write(sheet.phrase("receipt"), body, strip.left, strip.right, y)
            continue
        name = sheet.phrase("field" if sheet.language.square else first) + dice.choice(("", "", ":", " :"))
        sheet.write(name, body, edges[0], edges[1], y, align)
        for left, right in pairwise(edges[1:]):
            content = "price" if right == edges[-1] else dice.choice(("1..9", "amount", "till"))
            sheet.write(sheet.phrase(content), body, left + 1.15 * em * body.stretch, right, y, "right")
    return strip.end(baselines, em)


def centred_lines(sheet: Sheet, strip: Strip, body: Type) -> float:
    baselines = strip.baselines(body.em, _leading(sheet, body.em), sheet.dice.randint(1, 5))
    align = sheet.dice.choice(("centre", "centre", "left", "right"))
    for y in baselines:
        content = "receipt" if sheet.kind.name == "receipt" and not sheet.language.square else "form"
        sheet.write(sheet.phrase(content), body, strip.left, strip.right, y, align)
    return strip.end(baselines, body.em)


def separator(sheet: Sheet, strip: Strip, body: Type) -> float:
    """A rule, or a row of one repeated sign, which is not text."""
    dice, y = sheet.dice, strip.top + 0.3 * body.em
    if dice.chance(0.5):
        written = len(sheet.regions)
        sheet.write(dice.choice("--==*._") * 150, body, strip.left, strip.right, y + 0.45 * body.em)
        del sheet.regions[written:]
    else:
        dash = body.em * dice.uniform(0.1, 0.6) if dice.chance(0.4) else 0
        marks.rule(sheet.ink, (strip.left, y), (strip.right, y), _weight(sheet, body.em) * dice.choice((1, 1, 3)), dash)
    return y + 0.55 * body.em


def picture(sheet: Sheet, strip: Strip, body: Type) -> float:
    dice, em = sheet.dice, body.em
    usual = {"scene": 4, "chart": 3, "ornament": 3, "barcode": 1}
    kind = dice.weighted({"scene": 1, "barcode": 4} if sheet.kind.name == "receipt" else usual)
    height = min(em * dice.scale(2, 5 if kind == "barcode" else 18), strip.bottom - strip.top)
    width = min(strip.width, height * dice.scale(1, 7 if kind == "barcode" else 2.2))
    left = strip.left + dice.choice((0, 0.5, 1)) * (strip.width - width)
    area = sheet.area(left, strip.top, left + width, strip.top + height)
    if min(sheet.ink[area].shape) < 8:
        return strip.top + height
    layer = sheet.shading if kind in ("scene", "chart") else sheet.ink
    drawn = layer[area].copy()
    if kind == "scene":
        drawn = make_scene(drawn.shape, em * dice.scale(0.3, 2), dice)
        layer = sheet.ink if dice.chance(0.3) else layer
    else:
        {"chart": marks.chart, "ornament": marks.ornament, "barcode": marks.barcode}[kind](drawn, dice)
    layer[area] = drawn
    return strip.top + height


def menu(sheet: Sheet, strip: Strip, body: Type) -> float:
    """A row of buttons, tabs or ticked options."""
    dice, em = sheet.dice, body.em
    x, y = strip.left, strip.top + 1.3 * em
    boxed = dice.chance(0.4)
    while x < strip.right - 4 * em and y + 0.6 * em < strip.bottom:
        end = sheet.write(
            sheet.phrase(dice.choice(("field", "answer", "number"))), body, x + 0.5 * em, strip.right - em, y
        )
        if boxed and end > x + em:
            _decorate(sheet, x, y - 1.2 * em, end + 0.5 * em, y + 0.5 * em, em)
        x = end + em * dice.scale(1.3, 10)
    return y + 0.7 * em


def vertical_columns(sheet: Sheet, strip: Strip, body: Type) -> float:
    if sheet.language.spaced:
        return paragraph(sheet, strip, body)
    dice, em = sheet.dice, body.em
    bottom = min(strip.bottom, strip.top + em * dice.uniform(5, 30))
    type_ = Type(replace(body.pen, vertical=True, tracking=dice.uniform(0, 6)), em)
    pitch = em * dice.uniform(1.75, 2.6)
    for column in range(1, min(dice.randint(1, 25), int(strip.width / pitch)) + 1):
        sheet.write_column(
            sheet.words(dice.randint(3, 40), "words"), type_, strip.right - column * pitch, strip.top, bottom
        )
    return bottom
