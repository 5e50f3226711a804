"""A plugin that brings its own task: measuring a page's skew."""

from pathlib import Path

from zoo import hookimpl

ZOO_API = 1


@hookimpl
def zoo_tasks() -> dict[str, str]:
    return {"skew": "zoo_skew.task:SkewTask"}


@hookimpl
def zoo_architectures() -> dict[str, str]:
    return {"skew-profile": "zoo_skew.profile:ProfileSkew", "skew-net": "zoo_skew.learnt:LearntSkew"}


@hookimpl
def zoo_registry() -> Path:
    return Path(__file__).with_name("registry.yaml")
