"""Reports of an evaluation: a folder with one page, its pictures, and its tables as CSV."""

import json
from pathlib import Path
from typing import Any

from zoo.files import claim_folder, without_folders
from zoo.models.base import Model, PathLike
from zoo.reports.classification import describe_classes
from zoo.reports.page import Page
from zoo.results import Classification, Evaluation

__all__ = ["write_report"]


def write_report(model: Model[Any], evaluation: Evaluation, out: PathLike) -> Path:
    """Write to a new or empty folder, and return the page."""
    claim_folder(Path(out))
    page = Page(Path(out), f"{without_folders(model.name)} on {len(evaluation.samples):,} samples")
    page.attach("metrics.json", json.dumps(evaluation.metrics, indent=1).encode())
    page.table("Scores", "metrics.csv", list(evaluation.metrics), [list(evaluation.metrics.values())])
    if isinstance(evaluation.results[0], Classification):
        describe_classes(page, model, evaluation)
    return page.write()
