"""The models of a long-running process."""

import threading
from functools import cached_property
from typing import Any

from zoo.errors import ZooError, suggestion
from zoo.models.base import Model
from zoo.models.task import Task
from zoo.registry.catalog import catalog
from zoo.registry.loading import load
from zoo.runtime.devices import resolve_device
from zoo.schema import Entry


class ModelCache:
    """Loads each registry entry once, on first use. Names come from clients, so none is ever taken as a path."""

    def __init__(self, device: str = "auto") -> None:
        self.device = resolve_device(device)
        self.entries = catalog().entries
        self.loaded: dict[str, Model[Any]] = {}
        self._locks = {name: threading.Lock() for name in self.entries}

    @cached_property
    def tasks(self) -> dict[str, Task | ZooError]:
        """Each task that has a model, or why it does not load."""
        used = {entry.task for entry in self.entries.values()}
        found: dict[str, Task | ZooError] = {}
        for name in (name for name in catalog().tasks if name in used):
            try:
                found[name] = catalog().task(name)
            except ZooError as error:
                found[name] = error
        return found

    def entry(self, name: str) -> Entry:
        if name not in self.entries:
            raise ZooError(f"No model named '{name[:100]}'.{suggestion(name[:100], self.entries)}")
        return self.entries[name]

    def open(self, name: str) -> Model[Any]:
        """The model, ready to predict."""
        with self._locks[self.entry(name).name]:
            if name not in self.loaded:
                self.loaded[name] = self.open_with(name, {})
            return self.loaded[name]

    def open_with(self, name: str, config: dict[str, Any]) -> Model[Any]:
        """A copy of the model with other settings, which is not kept."""
        model = load(self.entry(name).name, device=self.device, **config)
        model.check_ready()
        return model
