"""timm backbones as image classifiers."""

from zoo import Entry, hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"timm": "zoo_timm.model:Timm"}


@hookimpl
def zoo_files(entry: Entry) -> list[str]:
    """timm keeps each backbone's weights under its full name, and a bare name stands for one of those."""
    backbone = entry.config.get("backbone", "resnet18")
    return [f"hf://timm/{'resnet18.a1_in1k' if backbone == 'resnet18' else backbone}/model.safetensors"]
