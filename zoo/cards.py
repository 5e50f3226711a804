"""Describing a model: for people, and as a registry entry to publish."""

import hashlib
import json
from pathlib import Path
from typing import Any

import yaml

from zoo.models.base import Model
from zoo.schema import Entry, WeightsSource
from zoo.training.run import Run


def entry_of(model: Model[Any]) -> Entry:
    """The model's registry entry or, for a file or a run, a new one."""
    if model.entry:
        return model.entry
    path, metrics = Path(model.name).expanduser(), {}
    if path.is_dir():
        run = Run(path)
        path = run.model_file()
        if run.report.exists():
            metrics = {"validation": json.loads(run.report.read_bytes())["metrics"]}
    weights = None
    if path.is_file():
        checksum = hashlib.sha256(path.read_bytes()).hexdigest()
        weights = WeightsSource(file=str(path.resolve()), sha256=checksum, licence="unspecified")
    name = Path(model.name).resolve().name.removesuffix(".safetensors")
    return Entry(name=name, task=model.task_name, architecture=model.architecture, weights=weights, metrics=metrics)


def registry_text(model: Model[Any]) -> str:
    entry = entry_of(model)
    return _yaml({"format": 1, "models": {entry.name: entry.model_dump(mode="json", exclude_defaults=True)}})


def model_card(model: Model[Any]) -> str:
    entry = entry_of(model)
    facts = {"name": entry.name, "verbs": ", ".join(model.verbs)} | entry.model_dump(mode="json", exclude_defaults=True)
    return _yaml(facts | {"config": model.config.model_dump(mode="json")})


def _yaml(content: object) -> str:
    return yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=110)
