"""Convolutional networks for handwritten digits."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"mnist-cnn": "zoo_mnist.model:DigitCNN", "mnist-multitask": "zoo_mnist.multitask:Multitask"}
