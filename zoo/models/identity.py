"""Telling whether two loaded models are the same, wherever their files lie."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from zoo.models.base import Model
from zoo.models.neural import NeuralModel
from zoo.models.pipeline import Pipeline


def identity(model: Model[Any]) -> dict[str, str]:
    members = list(_with_parts(model))
    weights = [(each.architecture, _checksum(each)) for each in members]
    settings = [each.config.model_dump(mode="json") for each in members]
    return {"model": _hash(weights), "settings": _hash(settings)}


def _checksum(model: Model[Any]) -> str:
    if isinstance(model, NeuralModel):
        return model.checksum()
    has_own_weights = "save" in model.verbs and not isinstance(model, Pipeline)
    return model.to_weights().digest() if has_own_weights else ""


def _with_parts(model: Model[Any]) -> Iterator[Model[Any]]:
    yield model
    for part in model.parts.values():
        yield from _with_parts(part)


def _hash(values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]
