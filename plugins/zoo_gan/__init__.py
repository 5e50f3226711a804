"""A conditional GAN that draws handwritten digits."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"gan": "zoo_gan.model:GAN"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
