"""Results, on standard output."""

import json
from collections.abc import Sequence

from rich.cells import cell_len


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns that never wrap, so that each row stays one line for grep."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(
            "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)).rstrip()
        )
