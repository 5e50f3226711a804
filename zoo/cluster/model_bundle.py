"""A model on its way to the workers. A path may mean nothing on their machines, so its weights travel instead."""

from dataclasses import dataclass
from typing import Any

from zoo.errors import ZooError
from zoo.models.base import Model
from zoo.registry.catalog import catalog
from zoo.registry.loading import from_weights, load, locate, read_model_file
from zoo.weights import Weights


@dataclass
class ModelBundle:
    name: str
    overrides: dict[str, Any]
    #: By the path or hub address that the model, or a part of it, was given as.
    carried: dict[str, Weights]
    #: The overrides that choose a part.
    part_keys: list[str]
    #: Of the weights that each machine takes from its own registry.
    checksums: list[str]

    @classmethod
    def of(cls, model: Model[Any], overrides: dict[str, Any]) -> "ModelBundle":
        part_keys = [key for key in model.parts if overrides.get(key)]
        names = {model.name, *(overrides[key] for key in part_keys)}
        carried = {name: read_model_file(locate(name)) for name in names - catalog().entries.keys()}
        return cls(model.name, overrides, carried, part_keys, _checksums(model))

    def open(self, device: str) -> Model[Any]:
        config = dict(self.overrides)
        for key in self.part_keys:
            if config[key] in self.carried:
                prefix = f"{key}."
                own = {name.removeprefix(prefix): config.pop(name) for name in list(config) if name.startswith(prefix)}
                config[key] = self._open(config[key], device, own)
        model = self._open(self.name, device, config)
        if _checksums(model) != self.checksums:
            raise ZooError(f"{self.name} has other weights there. Install the same versions on every machine.")
        return model

    def _open(self, name: str, device: str, config: dict[str, Any]) -> Model[Any]:
        if name in self.carried:
            return from_weights(self.carried[name], name, device, config)
        return load(name, device=device, **config)


def _checksums(model: Model[Any]) -> list[str]:
    entries = (each.entry for each in (model, *model.parts.values()))
    return [entry.weights.sha256 for entry in entries if entry and entry.weights]
