"""A conditional GAN that draws handwritten digits."""

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"gan": "zoo_gan.model:GAN"}
