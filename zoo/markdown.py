"""Writing Markdown in which text stays text."""

import re
from collections.abc import Sequence

#: What Markdown or HTML would act on. An underscore inside a word is plain already.
MARKUP = re.compile(r"[\\`*\[\]<>|&#~$]|(?<![^\W_])_|_(?![^\W_])")


def inline(text: str) -> str:
    """Text for a heading or a table's cell, where it cannot start a list."""
    return MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def plain(text: str) -> str:
    escaped = re.sub(r"^[-+=]", r"\\\g<0>", inline(text))
    return re.sub(r"^(\d+)([.)])(?!\S)", r"\1\\\2", escaped)  # Or it would start a numbered list.


def code_block(language: str, text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}{fence}"


def table(rows: Sequence[Sequence[str]], *, aligned: bool = True) -> str:
    """The first row is the header, and the cells are Markdown already. `aligned` pads them for a terminal."""
    widths = [max(3, *map(len, column)) if aligned else 3 for column in zip(*rows, strict=True)]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in ruled)
