"""A sigmoid perceptron for handwriting."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"sigmoid": "zoo_sigmoid.model:SigmoidMLP"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
