"""Imports OpenVINO without its usage reports. pyproject.toml admits only the releases that were tested."""

import sys
from importlib import import_module
from types import ModuleType

#: Importing this package reports usage. OpenVINO does without it when it cannot be imported.
CONVERTER = "openvino.tools.ovc"


def import_openvino() -> ModuleType:
    """Its own way to opt out would write to the user's home folder."""
    if "openvino" in sys.modules:
        return sys.modules["openvino"]
    sys.modules[CONVERTER] = None  # type: ignore[assignment]
    try:
        return import_module("openvino")
    finally:
        del sys.modules[CONVERTER]
