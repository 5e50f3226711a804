"""The report of `zoo compare`."""

from dataclasses import replace
from pathlib import Path

from zoo.comparing import Standing
from zoo.files import without_folders
from zoo.reports import charts
from zoo.reports.page import Page, below_shared_folder


def write_comparison(standings: list[Standing], samples: int, folder: Path) -> Path:
    given = [each.model for each in standings]
    if len(set(names := without_folders(given))) < len(set(given)):
        names = below_shared_folder(given)
    standings = [replace(each, model=name) for each, name in zip(standings, names, strict=True)]
    page, rows = Page(folder, f"{len(standings)} models on {samples:,} samples"), [each.row() for each in standings]
    page.table("Scores", "comparison.csv", list(rows[0]), [list(row.values()) for row in rows])
    scores = {metric: [each.metrics[metric] for each in standings] for metric in standings[0].metrics}
    page.picture("Chart", "comparison.png", charts.bars(names, scores))
    return page.write()
