"""A model zoo for reading and classifying text: `zoo.load("ocr").predict("page.png").text`."""

import lazy_loader

from zoo.runtime import telemetry  # noqa: F401

# The names in __init__.pyi are imported on first use, so that listing models and discovering plugins stay cheap.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
