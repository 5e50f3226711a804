"""An RBF support vector machine for handwriting."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"svm": "zoo_svm.model:SVM"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
