"""Convolutional networks for sentence classification (Kim, 2014)."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"textcnn": "zoo_textcnn.model:TextCNN"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
