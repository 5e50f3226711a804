"""Convolutional networks for handwritten digits."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"mnist-cnn": "zoo_mnist.model:DigitCNN", "mnist-multitask": "zoo_mnist.multitask:Multitask"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
