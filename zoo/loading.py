"""`zoo.load`: from a name, a file, a run folder or a hub address to a model."""

import os
from pathlib import Path
from typing import Any

from zoo.catalog import catalog
from zoo.devices import resolve_device
from zoo.errors import ZooError
from zoo.models.base import Model, Origin
from zoo.schema import Entry
from zoo.sources import fetch_from_hub, fetch_weights
from zoo.training.run import Run
from zoo.weights import Weights, read_weights


def load(model: str | os.PathLike[str], *, device: str = "auto", pretrained: bool = True, **config: Any) -> Model[Any]:
    """Open a model. Other keywords override its config; `pretrained=False` leaves out its weights."""
    name = os.fspath(model)
    device = resolve_device(device)
    if isinstance(model, str) and name in catalog().entries:
        entry = catalog().entries[name]
        if not (pretrained and entry.weights):
            return build(Origin(name, entry.architecture, entry, None, device, pretrained), config)
        path = fetch_weights(entry.weights, entry.folder)
        return from_weights(read_weights(path), name, device, config, entry=entry)
    return from_weights(read_weights(locate(name)), name, device, config, pretrained=pretrained)


def locate(name: str) -> Path:
    """The weights that a path or a hub address stands for."""
    path = Path(name).expanduser()
    if name.startswith("hf://"):
        return fetch_from_hub(name)
    if name and path.is_dir():
        return Run(path).model_file()
    if not path.is_file():
        catalog().entry(name)
    return path


def from_weights(
    weights: Weights,
    name: str,
    device: str,
    overrides: dict[str, Any],
    *,
    entry: Entry | None = None,
    pretrained: bool = True,
) -> Model[Any]:
    if weights.architecture not in catalog().architectures:
        raise ZooError(
            f"{name} is a '{weights.architecture}' model, and no working plugin offers that: "
            f"install {weights.distribution}."
        )
    return build(Origin(name, weights.architecture, entry, weights, device, pretrained), overrides)


def build(origin: Origin, overrides: dict[str, Any]) -> Model[Any]:
    saved = origin.weights.config if origin.weights else {}
    listed = origin.entry.config if origin.entry else {}
    return catalog().architecture(origin.architecture)(origin, saved | listed | overrides)
