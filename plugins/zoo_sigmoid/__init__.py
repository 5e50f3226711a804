"""A sigmoid perceptron for handwriting."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"sigmoid": "zoo_sigmoid.model:SigmoidMLP"}
