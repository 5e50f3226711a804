"""A run folder: the best and last checkpoints, the report and the TensorBoard log."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.files import without_folders, write_atomically


@dataclass
class Report:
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

    def model_file(self) -> Path:
        for path in (self.best, self.last):
            if path.is_file():
                return path
        raise ZooError(f"{self.folder} is not a run folder: it holds no {self.best.name}.")

    def write_report(self, report: Report) -> None:
        content = without_folders(asdict(report))  # Runs are shared as whole folders.
        write_atomically(self.report, json.dumps(content, indent=1, ensure_ascii=False).encode())
