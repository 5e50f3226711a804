"""The flowers plugin. Every `zoo` command imports this file, so it names its classes and imports none."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"flowers": "zoo_flowers.model:Model"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
