"""The report of `zoo compare`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from zoo.files import without_folders
from zoo.reports import charts
from zoo.reports.page import Page, below_shared_folder


def write_comparison(rows: list[dict[str, Any]], metrics: Sequence[str], samples: int, folder: Path) -> Path:
    given = [row["model"] for row in rows]
    if len(set(names := without_folders(given))) < len(set(given)):
        names = below_shared_folder(given)
    rows = [row | {"model": name} for row, name in zip(rows, names, strict=True)]
    page = Page(folder, f"{len(rows)} models on {samples:,} samples")
    page.table("Scores", "comparison.csv", list(rows[0]), [list(row.values()) for row in rows])
    scores = {metric: [row[metric] for row in rows] for metric in metrics}
    page.picture("Chart", "comparison.png", charts.bars(names, scores))
    return page.write()
