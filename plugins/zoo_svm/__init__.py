"""An RBF support vector machine for handwriting."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"svm": "zoo_svm.model:SVM"}
