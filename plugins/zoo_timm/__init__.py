"""timm backbones as image classifiers."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"timm": "zoo_timm.model:Timm"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
