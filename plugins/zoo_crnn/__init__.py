"""CRNN, the line recogniser (Shi, Bai and Yao, 2015)."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"crnn": "zoo_crnn.model:CRNN"}
