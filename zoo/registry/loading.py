"""`zoo.load`: from a name, a file, a run folder, a published folder, an export or a hub address to a model."""

import logging
import os
from functools import partial
from pathlib import Path
from typing import Any

from zoo.errors import ZooError
from zoo.export.onnx_files import is_export, read_export
from zoo.models.base import Model, Origin
from zoo.models.task import Task
from zoo.registry.catalog import catalog, list_models
from zoo.registry.sources import HUB_FILE, fetch_from_hub, fetch_weights
from zoo.runtime.devices import resolve_device
from zoo.schema import Entry
from zoo.training.run import Run
from zoo.weights import Weights, read_weights


def load(model: str | os.PathLike[str], *, device: str = "auto", pretrained: bool = True, **config: Any) -> Model[Any]:
    """Open a model. Other keywords override its config; `pretrained=False` leaves out its weights."""
    name = os.fspath(model)
    device = resolve_device(device)
    if isinstance(model, str) and name in catalog().entries:
        entry = catalog().entries[name]
        if clash := catalog().clashes.get(name):
            logging.getLogger("zoo").warning("warning: %s", clash)
        if not (pretrained and entry.weights):
            return build(Origin(name, entry.architecture, entry, None, device, pretrained, Loader()), config)
        path = fetch_weights(entry.weights, entry.folder)
        # The registry's checksum has matched, and the tests hold our own files to the checksums within them.
        shipped = catalog().is_built_in(name) and entry.weights.file.startswith("package://")
        weights = read_weights(path, verify=False) if shipped else read_model_file(path)
        if weights.architecture != entry.architecture:
            raise ZooError(f"The entry '{name}' says {entry.architecture}, and its weights are {weights.architecture}.")
        return from_weights(weights, name, device, config, entry=entry, shipped=shipped)
    return from_weights(read_model_file(locate(name)), name, device, config, pretrained=pretrained)


def locate(name: str) -> Path:
    """The weights that a path or a hub address stands for."""
    path = Path(name).expanduser()
    if name.startswith("hf://"):
        return fetch_from_hub(name)
    try:
        if name and path.is_dir():
            return path if is_export(path) else _file_in(path)
        if not path.is_file():
            catalog().entry(name)
    except OSError as error:
        raise ZooError(f"Cannot read {name[:200]}: {error.strerror}.") from None
    return path


def _file_in(folder: Path) -> Path:
    run = Run(folder)
    for path in (run.best, run.last, folder / HUB_FILE):
        if path.is_file():
            return path
    raise ZooError(f"{folder} is not a run folder or a published one: it holds no {run.best.name} or {HUB_FILE}.")


def read_model_file(path: Path) -> Weights:
    return read_export(path) if is_export(path) else read_weights(path)


def from_weights(
    weights: Weights,
    name: str,
    device: str,
    overrides: dict[str, Any],
    *,
    entry: Entry | None = None,
    pretrained: bool = True,
    shipped: bool = False,
) -> Model[Any]:
    if weights.architecture not in catalog().architectures:
        raise ZooError(
            f"{name} is a '{weights.architecture}' model, and no working plugin offers that: "
            f"install {weights.distribution}."
        )
    graph_only = pretrained and weights.graph is not None and not weights.tensors
    device = "cpu" if graph_only else device
    model = build(Origin(name, weights.architecture, entry, weights, device, pretrained, Loader(), shipped), overrides)
    if graph_only or any("export" not in part.verbs for part in model.parts.values()):
        model.verbs = tuple(verb for verb in model.verbs if verb not in ("train", "export"))
    return model


def build(origin: Origin, overrides: dict[str, Any]) -> Model[Any]:
    saved = origin.weights.config if origin.weights else {}
    listed = origin.entry.config if origin.entry else {}
    return catalog().architecture(origin.architecture)(origin, saved | listed | overrides)


class Loader:
    """The registry as it is handed to models, which cannot import it. It has no state, so it pickles with them."""

    load = staticmethod(load)
    from_weights = staticmethod(from_weights)

    def task(self, name: str) -> Task:
        task = catalog().task(name)
        generators = [entry.name for entry in list_models() if entry.task == "generation"]
        task.generators = {name: partial(load, name, device="cpu") for name in generators}
        return task

    def distribution(self, architecture: str) -> str:
        return catalog().architectures[architecture].plugin.distribution
