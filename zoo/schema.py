"""Validated settings: the base of every config, and the one schema of registry files."""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from zoo.errors import ZooError, suggestion


class Strict(BaseModel):
    """Immutable, and refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True)

    @classmethod
    def parse(cls, values: object, owner: str) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            key = ".".join(map(str, first["loc"]))
            if first["type"] == "extra_forbidden":
                hint = suggestion(key, cls.model_fields) if len(first["loc"]) == 1 else ""
                raise ZooError(f"{owner} has no setting '{key}'.{hint}") from None
            raise ZooError(": ".join(filter(None, (owner, key, first["msg"])))) from None


class Config(Strict):
    """An architecture's settings. They are saved with its weights."""

    #: Settings that act outside the network, so changing them keeps the saved CPU graph valid.
    outside_network: ClassVar[frozenset[str]] = frozenset()
    #: Settings that a server's clients may change. None may name a file, or make a prediction much more costly.
    per_request: ClassVar[frozenset[str]] = frozenset()


class WeightsSource(Strict):
    """Where an entry's weights are."""

    #: "package://module/file", a path (relative to the registry file), "https://..." or "hf://org/repo[/file]".
    file: str
    sha256: Annotated[str, StringConstraints(pattern="^[0-9a-fA-F]{64}$", to_lower=True)]
    licence: str


class Recipe(Strict):
    data: str
    val: str | None = None
    #: Where to get the data and how to lay it out; shown when it cannot be read.
    data_help: str = ""
    credit: str = ""
    settings: dict[str, Any] = {}


class Entry(Strict):
    """A name for an architecture with a config and, if it ships trained, its weights."""

    task: str
    architecture: str
    description: str = ""
    config: dict[str, Any] = {}
    weights: WeightsSource | None = None
    #: True for a model that works with no weights file of its own: a renderer, or a pipeline of others.
    ready: bool = False
    #: The bytes to download, for lists to show beforehand.
    size: int | None = Field(None, ge=1)
    recipe: Recipe | None = None
    #: Data set name, then metric name.
    metrics: dict[str, dict[str, float]] = {}

    # Set by the catalog.
    name: str = Field("", exclude=True)
    plugin: str = Field("", exclude=True)
    folder: Path = Field(Path(), exclude=True)

    @property
    def pretrained(self) -> bool:
        return self.ready or self.weights is not None


class RegistryFile(Strict):
    format: Literal[1] = 1
    models: dict[str, Entry]


def read_registry(path: Path, text: str | bytes) -> dict[str, Entry]:
    """The entries in `text`, the content of `path`."""
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)
        root = loader.get_single_node()
        _refuse_repeats(root, path)
        content = root and loader.construct_document(root)
    except (ValueError, yaml.YAMLError) as error:
        raise ZooError(f"Cannot read the registry {path}: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise ZooError(f"{path} is not a registry: it has no `models:`.")
    if isinstance(content.get("format"), int) and content["format"] > 1:
        raise ZooError(f"{path} is a format {content['format']} registry: upgrade plugzoo to read it.")
    return RegistryFile.parse(content, str(path)).models


def _refuse_repeats(node: yaml.Node | None, path: Path, depth: int = 4) -> None:
    """YAML would keep the last of two equal keys, and lose the first model without a word."""
    if isinstance(node, yaml.MappingNode) and depth:
        seen = set()
        for key, value in node.value:
            if str(key.value) in seen:
                raise ZooError(f"{path}, line {key.start_mark.line + 1}: '{key.value}' is there twice.")
            seen.add(str(key.value))
            _refuse_repeats(value, path, depth - 1)
