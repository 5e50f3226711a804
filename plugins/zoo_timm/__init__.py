"""timm backbones as image classifiers."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"timm": "zoo_timm.model:Timm"}
