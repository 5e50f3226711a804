"""A run folder: the best and last checkpoints, the report and the TensorBoard log."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.files import claim_folder, locked_folder, without_folders, write_atomically
from zoo.weights import Weights


@dataclass
class Report:
    """What `train` returns."""

    #: Validation metrics of the weights that were kept.
    metrics: dict[str, float]
    #: The same before training; None from scratch.
    before: dict[str, float] | None
    #: For each epoch: its number, its mean loss, the seconds so far and its validation metrics.
    history: list[dict[str, float]]
    #: 0 if no epoch beat the weights that training started from.
    best_epoch: int
    seconds: float
    samples_seen: int
    data: str
    settings: dict[str, Any]
    #: The run folder, which `zoo.load` opens. Of several processes, only the first has it, since it alone writes.
    out: str | None


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.best = folder / "best.safetensors"
        self.last = folder / "last.safetensors"
        self.report = folder / "report.json"
        self.tensorboard = folder / "tensorboard"

    def claim(self, resumable: bool) -> None:
        claim_folder(self.folder, ", or go on with its run: --resume" if resumable else "")

    def finish(self, weights: Weights, report: Report) -> None:
        weights.write(self.best)
        self.write_report(report)

    def write_report(self, report: Report) -> None:
        content = without_folders(asdict(report))  # Runs are shared as whole folders.
        write_atomically(self.report, json.dumps(content, indent=1, ensure_ascii=False).encode())


@contextmanager
def open_run(out: str | os.PathLike[str] | None, resume: bool) -> Iterator[Run | None]:
    """The run in the folder `out`, locked against others."""
    if out is None and resume:
        raise ZooError("Resuming needs the run's folder: give `out`.")
    run = None if out is None else Run(Path(out).expanduser())
    with locked_folder(run.folder) if run else nullcontext():
        yield run
