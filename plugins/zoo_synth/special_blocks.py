"""Parts of a page that are not prose, fields or tables. Each is called as those of blocks.py are."""

from dataclasses import replace

from zoo_synth import marks
from zoo_synth.alphabet import UNKNOWN
from zoo_synth.kinds import MACHINE, SCREEN, SEGMENTS
from zoo_synth.sheet import Sheet, Strip, Type


def listing(sheet: Sheet, strip: Strip, body: Type) -> float:
    """Indented code, often light on dark."""
    dice, type_ = sheet.dice, sheet.new_type(body.em, replace(SCREEN, styles={"mono": 1}))
    baselines = strip.baselines(body.em, body.em * dice.uniform(1.15, 1.6), dice.randint(2, 12))
    for y in baselines:
        indent = body.em * (0.5 + 2.4 * dice.randint(0, 3))
        sheet.write(sheet.words(60, "source"), type_, strip.left + indent, strip.right, y)
    end = strip.end(baselines, body.em)
    if dice.chance(0.4):
        sheet.reversed.append(sheet.area(strip.left, strip.top - 0.2 * body.em, strip.right, end))
    return end


def links(sheet: Sheet, strip: Strip, body: Type) -> float:
    dice = sheet.dice
    baselines = strip.baselines(body.em, body.em * dice.uniform(1.25, 2.2), dice.randint(1, 5))
    for y in baselines:
        end = sheet.write(sheet.words(60, "link"), body, strip.left, strip.right, y)
        marks.rule(sheet.ink, (strip.left, y + 0.1 * body.em), (end, y + 0.1 * body.em), max(1, body.em / 14))
    return strip.end(baselines, body.em)


def contents(sheet: Sheet, strip: Strip, body: Type) -> float:
    """Titles and page numbers. The dots that lead from one to the other are not text."""
    dice, em = sheet.dice, body.em
    baselines = strip.baselines(em, em * dice.uniform(1.2, 2), dice.randint(2, 9))
    dots = replace(body, pen=replace(body.pen, tracking=dice.scale(0.5, 16)))
    for y in baselines:
        end = sheet.write(sheet.words(dice.randint(3, 24)), body, strip.left, strip.left + 0.6 * strip.width, y)
        written = len(sheet.regions)
        sheet.write(str(dice.randint(1, 200)), body, end, strip.right, y, "right")
        if len(sheet.regions) > written:
            sheet.write("." * 300, dots, end + 0.3 * em, sheet.regions[-1].polygon[0, 0] - 0.3 * em, y)
            del sheet.regions[written + 1 :]
    return strip.end(baselines, em)


def machine_print(sheet: Sheet, strip: Strip, body: Type) -> float:
    """A seven-segment display, or a passport's machine-readable zone."""
    dice = sheet.dice
    kind = dice.choice((SEGMENTS, MACHINE))
    type_ = sheet.new_type(body.em * (dice.scale(1.2, 4) if kind is SEGMENTS else 1.1), kind)
    baselines = strip.baselines(type_.em, type_.em * dice.uniform(1.1, 1.7), dice.randint(1, 3))
    for y in baselines:
        sheet.write(sheet.words(60, *kind.contents), type_, strip.left, strip.right, y)
    return strip.end(baselines, type_.em)


def unknown_script(sheet: Sheet, strip: Strip, body: Type) -> float:
    if not sheet.fonts.unknown.available or sheet.texts.users_lines:
        return strip.top
    dice = sheet.dice
    type_ = replace(body, pen=replace(body.pen, unknown=sheet.fonts.unknown.choose(dice)))
    baselines = strip.baselines(body.em, body.em * dice.uniform(1.5, 2.1), dice.randint(1, 5))
    for y in baselines:
        sheet.write(" ".join(UNKNOWN * dice.randint(1, 12)), type_, strip.left, strip.right, y, "right")
    return strip.end(baselines, 1.5 * body.em)


def diagram_labels(sheet: Sheet, strip: Strip, body: Type) -> float:
    """Short codes, some of them turned, as on a drawing."""
    dice, em = sheet.dice, body.em
    bottom, x = strip.top + 5 * em, strip.left
    while x < strip.right - 5 * em and bottom < strip.bottom:
        text = sheet.words(6, "designator")
        if dice.chance(0.5):
            sheet.write_column(text, body, x, strip.top, bottom)
        else:
            sheet.write(text, body, x, x + 4.5 * em, strip.top + 2.5 * em)
        x += em * dice.uniform(6, 12)
    return bottom
