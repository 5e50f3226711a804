"""The text that lines make together: a paragraph's, a cell's, or code with its indentation."""

import re
import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from zoo.geometry import WIDE, WORD
from zoo.results.lines import Line

#: Scripts that put no spaces between words: Chinese, Japanese, Thai, Lao, Burmese and Khmer.
UNSPACED = re.compile(f"[{WIDE}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
#: A line that ends so runs straight on.
RUNS_ON = re.compile(r"\w[-‐–—/]$")
ADDRESS = re.compile(r"\W?(https?:|www\.)(\S*[./_=?&])?$")
#: As in "pre- and post-war".
CONJUNCTION = re.compile(r"(and|or|to|und|oder|bzw|en|of|och|og)\b")
#: In line heights: pieces of a row that are further apart than the first are fields; any closer than the second touch.
FIELD_GAP, NO_GAP = 2.0, 0.5
#: OCR's boxes reach about this many of their heights past the ink, at both ends together.
MARGINS = 0.3


class Span(NamedTuple):
    """A line's place along and across the direction of the first line of its block."""

    line: Line
    start: float
    end: float
    middle: float
    height: float


def rows_of(lines: Sequence[Line]) -> list[list[Span]]:
    """Lines that follow each other side by side make a row."""
    if not lines:
        return []
    longest = max(lines, key=lambda line: line.size[0])
    way = (complex(*longest.polygon[1]) - complex(*longest.polygon[0])) or 1
    rows: list[list[Span]] = []
    for line in lines:
        corners = [complex(*point) / way * abs(way) for point in line.polygon]
        along = [corner.real for corner in corners]
        span = Span(line, min(along), max(along), sum(corners).imag / len(corners), line.size[1])
        last = rows[-1][-1] if rows else None
        if last and abs(span.middle - last.middle) < 0.6 * max(span.height, last.height) and span.start > last.start:
            rows[-1].append(span)
        else:
            rows.append([span])
    return rows


def run_on(before: Line, after: Line) -> tuple[str, str]:
    """A line's text as it stands before the next one's, and what goes between them."""
    text = before.text
    if before.hyphenated and text.endswith(("-", "‐")):
        return text[:-1], ""
    # A line of spaced words is not part of the Chinese sentence beside it.
    one_script = all(UNSPACED.search(line) or " " not in line for line in (text, after.text))
    if before.cut or (one_script and (UNSPACED.match(text[-1:]) or UNSPACED.match(after.text))):
        return text, ""
    if ADDRESS.match(text.rpartition(" ")[2]) and re.match(r"[a-z\d/]\S*[./]\S", after.text):
        return text, ""
    return text, "" if RUNS_ON.search(text[-2:]) and not CONJUNCTION.match(after.text) else " "


def joined(lines: Sequence[Line], *, fields: bool = False) -> str:
    """On one line. With `fields`, a tab parts the pieces of a row that stand apart, and a short row keeps its end."""
    if len(lines) < 2:
        return "".join(line.text for line in lines)
    rows, pieces = rows_of(lines), []
    left, right = min(row[0].start for row in rows), max(row[-1].end for row in rows)
    for row, below in pairwise([*rows, []]):
        has_fields = False
        for span, beside in pairwise(row):
            gap = (beside.start - span.end) / max(span.height, beside.height, 1)
            touching = gap < NO_GAP and (UNSPACED.match(span.line.text[-1:]) or UNSPACED.match(beside.line.text))
            has_fields |= (apart := fields and gap > FIELD_GAP * (1 if len(rows) == 1 else 2))
            pieces += [span.line.text, "\t" if apart else "" if touching else " "]
        if below and not (fields and (has_fields or _ends_short(row[-1], below[0], left, right))):
            pieces += run_on(row[-1].line, below[0].line)
        else:
            pieces += [row[-1].line.text, "\n" * bool(below)]
    return "".join(pieces)


def _ends_short(span: Span, below: Span, left: float, right: float) -> bool:
    """Whether the next word would easily have fitted, as in an address."""
    text = below.line.text
    if span.line.hyphenated or text[:1].islower() or UNSPACED.match(text) or not (word := WORD.search(text)):
        return False
    needed = (below.end - below.start) * len(word[0]) / len(text)
    return right - span.end > needed + max(3 * span.height, 0.3 * (right - left))


def pitch(lines: Sequence[Line]) -> float:
    """The width of a character of fixed-width type."""
    length = sum(line.size[0] - MARGINS * line.size[1] * (line.origin == "ocr") for line in lines)
    return max(length / max(sum(map(_columns, (line.text for line in lines))), 1), 1)


def _columns(text: str) -> int:
    return len(text) + len(UNSPACED.findall(text))


def indented(lines: Sequence[Line], left: float | None = None) -> str:
    """Code, with its indentation and its empty lines. Columns count from `left`, if the code began further left."""
    if not (rows := rows_of(lines)):
        return ""
    width, own = pitch(lines), min(row[0].start for row in rows)
    left = own if left is None else min(left, own)
    drops = [below[0].middle - row[0].middle for row, below in pairwise(rows)]
    height = statistics.median(row[0].height for row in rows)
    leading = statistics.median([drop for drop in drops if 0 < drop < 1.7 * height] or [1.1 * height])
    texts = []
    for row, drop in zip(rows, [0, *drops], strict=True):
        text = ""
        for span in row:
            text += " " * max(round((span.start - left) / width) - _columns(text), bool(text)) + span.line.text
        texts.append("\n" * min(max(round(drop / max(leading, 1)) - 1, 0), 2) + text)
    return "\n".join(texts)
