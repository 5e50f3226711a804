"""The one private name of Ray's that the zoo uses. pyproject.toml admits only the releases that were tested."""

from contextlib import AbstractContextManager
from unittest.mock import patch


def without_api_server() -> AbstractContextManager[object]:
    """Whatever the settings, that server asks three clouds' metadata addresses where it runs."""
    return patch("ray._private.node.Node.start_api_server")
