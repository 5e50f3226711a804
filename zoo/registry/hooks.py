"""What a plugin's entry-point module may implement. It also sets `ZOO_API = 1`."""

from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from zoo.schema import Entry

API_VERSION = 1

hookspec = pluggy.HookspecMarker("zoo")
#: Marks a function of a plugin's entry-point module as a hook.
hookimpl = pluggy.HookimplMarker("zoo")


@hookspec
def zoo_architectures() -> dict[str, str] | None:
    """Architecture names, each with a lazy reference to its `zoo.Model` subclass: "module:Class"."""


@hookspec
def zoo_tasks() -> dict[str, str] | None:
    """Task names, each with a lazy reference to its `zoo.Task` subclass: "module:Class"."""


@hookspec
def zoo_formats() -> dict[str, str] | None:
    """Names of output formats, each with a lazy reference to its `zoo.formats.Format` subclass: "module:Class"."""


@hookspec
def zoo_registry() -> Path | None:
    """The path of the plugin's own registry.yaml."""


@hookspec(firstresult=True)
def zoo_files(entry: "Entry") -> list[str] | None:
    """The paths or hub addresses of the files that an entry without `weights` opens, for its state and size."""
