"""A model zoo for reading and classifying text: `zoo.load("ocr").predict("page.png").text`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from zoo import opt_outs  # noqa: F401
from zoo.errors import ZooError
from zoo.hooks import hookimpl

if TYPE_CHECKING:
    from zoo.catalog import list_models as list_models
    from zoo.loading import load as load
    from zoo.models.base import Model as Model
    from zoo.models.classifier import Classifier as Classifier
    from zoo.models.generator import Generator as Generator
    from zoo.models.neural import NeuralModel as NeuralModel
    from zoo.models.pipeline import Pipeline as Pipeline
    from zoo.samples import Sample as Sample
    from zoo.schema import Config as Config
    from zoo.tasks.base import Task as Task

# Imported on first use, so that listing models and discovering plugins stay cheap.
_HOMES = {
    "Classifier": "zoo.models.classifier",
    "Config": "zoo.schema",
    "Generator": "zoo.models.generator",
    "Model": "zoo.models.base",
    "NeuralModel": "zoo.models.neural",
    "Pipeline": "zoo.models.pipeline",
    "Sample": "zoo.samples",
    "Task": "zoo.tasks.base",
    "list_models": "zoo.catalog",
    "load": "zoo.loading",
}
__all__ = ["ZooError", "hookimpl"]
__all__ += list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'zoo' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)
