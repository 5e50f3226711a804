"""A model zoo for reading and classifying text: `zoo.load("ocr").predict("page.png").text`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from zoo.errors import ZooError
from zoo.registry.hooks import hookimpl
from zoo.runtime import telemetry  # noqa: F401

if TYPE_CHECKING:
    from zoo.models.base import Model as Model
    from zoo.models.classifier import Classifier as Classifier
    from zoo.models.generator import Generator as Generator
    from zoo.models.neural import NeuralModel as NeuralModel
    from zoo.models.pipeline import Pipeline as Pipeline
    from zoo.models.task import Task as Task
    from zoo.registry.catalog import list_models as list_models
    from zoo.registry.loading import load as load
    from zoo.samples import Sample as Sample
    from zoo.schema import Config as Config

# Imported on first use, so that listing models and discovering plugins stay cheap.
_HOMES = {
    "Classifier": "zoo.models.classifier",
    "Config": "zoo.schema",
    "Generator": "zoo.models.generator",
    "Model": "zoo.models.base",
    "NeuralModel": "zoo.models.neural",
    "Pipeline": "zoo.models.pipeline",
    "Sample": "zoo.samples",
    "Task": "zoo.models.task",
    "list_models": "zoo.registry.catalog",
    "load": "zoo.registry.loading",
}
__all__ = ["ZooError", "hookimpl"]
__all__ += list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'zoo' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
