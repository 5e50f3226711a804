"""Convolutional networks for sentence classification (Kim, 2014)."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"textcnn": "zoo_textcnn.model:TextCNN"}
