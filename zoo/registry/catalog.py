"""Everything that has a name: architectures, tasks, formats and registry entries, from all plugins."""

import os
import pkgutil
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zoo.errors import ZooError, suggestion
from zoo.registry.discovery import BUILT_IN, Plugin, discover
from zoo.schema import Entry, read_registry

if TYPE_CHECKING:
    from zoo.models.base import Model
    from zoo.models.task import Task

#: In the order that they are shown in.
CORE_TASKS = {
    "ocr": "zoo.tasks.pages.ocr:PageReading",
    "recognition": "zoo.tasks.recognition:Recognition",
    "detection": "zoo.tasks.pages.detection:Detection",
    "layout": "zoo.tasks.pages.layout_analysis:LayoutAnalysis",
    "image-classification": "zoo.tasks.images.classification:ImageClassification",
    "text-classification": "zoo.tasks.texts.classification:TextClassification",
    "generation": "zoo.tasks.generation:Generation",
}


@dataclass(frozen=True)
class Reference:
    """A class that a plugin offers, not yet imported."""

    target: str
    plugin: Plugin

    def resolve(self) -> Any:
        try:
            return pkgutil.resolve_name(self.target)
        except (Exception, SystemExit) as error:
            raise ZooError(f"{self.plugin.distribution} could not load {self.target}: {error!r}") from error


class Catalog:
    def __init__(self, plugins: list[Plugin], user_registries: list[Path]) -> None:
        self.plugins = plugins
        self.problems = [f"plugin '{p.name}' of {p.distribution}: {p.error}" for p in plugins if p.error]
        self.architectures: dict[str, Reference] = {}
        self.tasks: dict[str, Reference] = {}
        self.formats: dict[str, Reference] = {}
        self.entries: dict[str, Entry] = {}
        #: For a model's name that was offered twice, what happened to the second offer.
        self.clashes: dict[str, str] = {}
        self._owners: dict[tuple[str, str], str] = {}

        for first, second in combinations(plugins, 2):
            if first.name == second.name:
                self.problems.append(
                    f"{first.distribution} and {second.distribution} both name a plugin '{first.name}'; both are loaded"
                )

        for plugin in [Plugin("core", BUILT_IN, tasks=CORE_TASKS), *plugins]:
            for kind, offered, known in (
                ("architecture", plugin.architectures, self.architectures),
                ("task", plugin.tasks, self.tasks),
                ("format", plugin.formats, self.formats),
            ):
                for name, target in offered.items():
                    if self._claim(kind, name, plugin.distribution):
                        known[name] = Reference(target, plugin)

        self._add_registry(_built_in_registry(), BUILT_IN)
        for plugin in plugins:
            if plugin.registry:
                self._add_registry(plugin.registry, plugin.distribution, plugin)
        for path in user_registries:
            self._add_registry(path, str(path))

    def _claim(self, kind: str, name: str, owner: str) -> bool:
        """The first to offer a name keeps it; built-ins come first."""
        if holder := self._owners.get((kind, name)):
            self.problems.append(f"{kind} '{name}' of {owner} is ignored: {holder} already has that name")
            if kind == "model":
                self.clashes[name] = self.problems[-1]
            return False
        self._owners[kind, name] = owner
        return True

    def _add_registry(self, path: Path, owner: str, source: Plugin | None = None) -> None:
        packaged = source is not None or owner == BUILT_IN
        try:
            entries = read_registry(path, path.read_bytes() if packaged else _users_text(path))
        except (ZooError, OSError) as error:
            self.problems.append(str(error))
            return
        for name, entry in entries.items():
            if entry.architecture not in self.architectures:
                self.problems.append(f"model '{name}' of {owner}: no architecture '{entry.architecture}'")
            elif entry.task not in self.tasks:
                self.problems.append(f"model '{name}' of {owner}: no task '{entry.task}'")
            elif source and self._lost_its_name(entry, source):
                self.problems.append(f"model '{name}' of {owner} is ignored, as its architecture or task is")
            elif self._claim("model", name, owner):
                plugin = self.architectures[entry.architecture].plugin.name
                self.entries[name] = entry.model_copy(update={"name": name, "plugin": plugin, "folder": path.parent})

    def _lost_its_name(self, entry: Entry, source: Plugin) -> bool:
        """Whether the entry would run on another plugin's class of the same name."""
        return (
            entry.architecture in source.architectures and self.architectures[entry.architecture].plugin is not source
        ) or (entry.task in source.tasks and self.tasks[entry.task].plugin is not source)

    def entry(self, name: str) -> Entry:
        if name not in self.entries:
            advice = "`zoo list` shows them all."
            if self.problems:
                problem = next((problem for problem in self.problems if name in problem), self.problems[0])
                advice = f"`zoo doctor` finds this, which may be why: {problem}"
            raise ZooError(f"No model or file named '{name}'.{suggestion(name, self.entries)} {advice}")
        return self.entries[name]

    def is_built_in(self, name: str) -> bool:
        return self._owners.get(("model", name)) == BUILT_IN

    def architecture(self, name: str) -> "type[Model[Any]]":
        model_class: type[Model[Any]] = self.architectures[name].resolve()
        return model_class

    def task(self, name: str) -> "Task":
        if name not in self.tasks:
            raise ZooError(f"No working plugin offers the task '{name}'.{suggestion(name, self.tasks)}")
        task: Task = self.tasks[name].resolve()()
        task.plugin_formats = {key: reference.resolve for key, reference in self.formats.items()}
        return task


def _users_text(path: Path) -> str:
    from zoo.data.text_files import read_text  # Only those who have a registry wait for this import.

    return read_text(path, others=())  # No --encoding could settle a doubt here.


def _built_in_registry() -> Path:
    packaged = Path(__file__).parents[1] / "registry.yaml"
    # An editable install leaves it in the checkout's root.
    return packaged if packaged.exists() else packaged.parents[1] / packaged.name


@cache
def _catalog(user_registries: str) -> Catalog:
    paths = (Path(path).expanduser().absolute() for path in user_registries.split(os.pathsep) if path)
    return Catalog(discover(), list(dict.fromkeys(paths)))


def catalog() -> Catalog:
    return _catalog(os.environ.get("ZOO_REGISTRY", ""))


def list_models() -> list[Entry]:
    """Every registry entry, with `.name`, `.task` and `.pretrained`. Imports no model."""
    return list(catalog().entries.values())
