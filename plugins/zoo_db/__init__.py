"""Differentiable Binarization, the text detector (Liao, Wan, Yao, Chen and Bai, 2020)."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"db": "zoo_db.model:DB"}
