"""Models made of other models."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from zoo.errors import ZooError
from zoo.models.base import ConfigT, Model, Origin
from zoo.models.network_model import NetworkModel, starting_ahead
from zoo.runtime.workers import worker_count, workers
from zoo.weights import Weights


class Pipeline(Model[ConfigT]):
    """Each part is a config key that takes a model or anything `zoo.load` takes.

    "part.setting" overrides a part's own config, and so does a bare setting that only parts have.
    A saved pipeline holds its parts whole.
    """

    verbs: tuple[str, ...] = ("predict", "eval", "save", "export")
    #: Each part's name and the task that it must do.
    part_tasks: ClassVar[dict[str, str]]
    #: The registry entries for parts that neither the config nor the saved file names.
    default_parts: ClassVar[dict[str, str]] = {}
    parts: dict[str, Model[Any]]

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        parts = {name: self._open_part(name, origin, config) for name in self.part_tasks}
        theirs = {key for part in parts.values() for key in self._bare_settings(part, config)} | parts.keys()
        super().__init__(origin, {key: value for key, value in config.items() if key.partition(".")[0] not in theirs})
        self.parts = parts
        if not all("save" in part.verbs for part in parts.values()):
            self.verbs = tuple(verb for verb in self.verbs if verb not in ("save", "export"))
        self.colour = any(part.colour for part in self.parts.values())
        if any(map(_feeds_a_gpu, parts.values())):
            self.threads = worker_count()

    def in_workers(self, function: Callable[[Any], Any], inputs: list[Any], *others: Model[Any]) -> list[Any]:
        """`function` of each input: in worker processes if the parts, and any `others` that it uses, are on a GPU."""
        models: list[Any] = [*self.parts.values(), *others]
        if all(map(_feeds_a_gpu, models)):
            return [workers().call(function, item, models) for item in inputs]
        with starting_ahead(models[1:]):  # While the first part works.
            return list(map(function, inputs))

    def _open_part(self, name: str, origin: Origin, config: dict[str, Any]) -> Model[Any]:
        prefix = f"{name}."
        overrides = {key.removeprefix(prefix): value for key, value in config.items() if key.startswith(prefix)}
        saved = origin.weights.parts.get(name) if origin.weights else None
        # A pipeline's own file outranks the parts that its registry entry names.
        listed = origin.entry.config.get(name) if origin.entry else None
        choice = config.get(name) or (None if saved else self.default_parts.get(name))
        if saved and choice in (None, listed):
            part = origin.registry.from_weights(
                saved, f"{origin.name}'s {name}", origin.device, overrides, pretrained=origin.pretrained
            )
        elif isinstance(choice, str | os.PathLike):
            part = origin.registry.load(choice, device=origin.device, pretrained=origin.pretrained, **overrides)
        elif isinstance(choice, Model) and not overrides:
            part = choice
        elif isinstance(choice, Model) and "save" in choice.verbs:  # A copy, so that the caller's stays as it is.
            part = origin.registry.from_weights(choice.to_weights(), choice.name, choice.device, overrides)
        else:
            raise ZooError(f"{origin.name}: give {name} as a name or a path, or as a model with no further settings.")
        if part.task_name != self.part_tasks[name]:
            raise ZooError(f"The {name} must do {self.part_tasks[name]}, and {part.name} does {part.task_name}.")
        if more := {prefix + key: config[key] for key in self._bare_settings(part, config) - overrides.keys()}:
            return self._open_part(name, origin, config | more)
        return part

    def _bare_settings(self, part: Model[Any], config: dict[str, Any]) -> set[str]:
        return set(config).intersection(part.config_class.model_fields).difference(self.config_class.model_fields)

    def check_ready(self) -> None:
        for part in self.parts.values():
            part.check_ready()

    def without_graphs(self) -> Weights:
        self.require("export")
        return replace(super().to_weights(), parts={name: part.without_graphs() for name, part in self.parts.items()})

    def to_weights(self) -> Weights:
        weights = super().to_weights()
        for name, part in self.parts.items():
            part.require("save")
            weights.parts[name] = part.to_weights()
        return weights


def _feeds_a_gpu(model: Model[Any]) -> bool:
    return isinstance(model, NetworkModel) and model.portable and model.device != "cpu"
