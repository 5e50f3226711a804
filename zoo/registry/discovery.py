"""Finds installed plugins. Each is loaded and called by itself, so a broken one harms no other."""

import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import pluggy

from zoo.errors import ZooError
from zoo.registry import hooks
from zoo.schema import Entry

BUILT_IN = "plugzoo"


@dataclass
class Plugin:
    name: str
    distribution: str
    architectures: dict[str, str] = field(default_factory=dict)
    tasks: dict[str, str] = field(default_factory=dict)
    formats: dict[str, str] = field(default_factory=dict)
    registry: Path | None = None
    error: str | None = None
    #: Its entry point's value, as `pkgutil.resolve_name` takes it.
    module: str = ""
    hook: pluggy.HookRelay | None = None

    def files_of(self, entry: Entry) -> list[str]:
        return (self.hook and self.hook.zoo_files(entry=entry)) or []


def discover() -> list[Plugin]:
    """Every plugin, built-ins first. One that failed carries its `error` and offers nothing."""
    points = entry_points(group="zoo")
    names = {dist: dist.name for dist in {point.dist for point in points} if dist}  # Each asking parses its METADATA.
    # An editable install can be listed twice; the key folds the copies into one.
    found = {(names[point.dist] if point.dist else point.module, point.name): point for point in points}
    order = sorted(found, key=lambda key: (key[0] != BUILT_IN, key))
    return [_open(found[key], key[0]) for key in order]


def _open(point: EntryPoint, distribution: str) -> Plugin:
    plugin = Plugin(point.name, distribution, module=point.value)
    try:
        with redirect_stdout(sys.stderr):  # Standard output is for results.
            module = point.load()
        _check_api(getattr(module, "ZOO_API", None))
        manager = pluggy.PluginManager("zoo")
        manager.add_hookspecs(hooks)
        manager.register(module, point.name)
        manager.check_pending()
        for name, hook in vars(manager.hook).items():
            if hasattr(module, name) and not hook.get_hookimpls():
                raise ZooError(f"its {name} lacks the decorator @zoo.hookimpl")
        architectures = _references(manager.hook.zoo_architectures())
        tasks = _references(manager.hook.zoo_tasks())
        formats = _references(manager.hook.zoo_formats())
        registry = next(map(Path, manager.hook.zoo_registry()), None)
    except (Exception, SystemExit) as error:
        plugin.error = str(error) if isinstance(error, ZooError) else f"{type(error).__name__}: {error}"
    else:
        plugin.architectures, plugin.tasks, plugin.formats, plugin.registry = architectures, tasks, formats, registry
        plugin.hook = manager.hook
    return plugin


def _references(answers: list[dict[str, str]]) -> dict[str, str]:
    offered: dict[str, str] = dict(*answers)
    for name, target in offered.items():
        if not (isinstance(name, str) and isinstance(target, str) and ":" in target):
            raise ZooError(f'it must offer {name!r} as the text "module:Class", not as {target!r}')
    return offered


def _check_api(version: object) -> None:
    if not isinstance(version, int):
        raise ZooError(f"its module must state the plugin API it was written for: ZOO_API = {hooks.API_VERSION}")
    if version > hooks.API_VERSION:
        raise ZooError(f"it needs plugin API {version} and this plugzoo has {hooks.API_VERSION}: upgrade plugzoo")
