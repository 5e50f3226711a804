"""Joining a Ray cluster, or starting a Ray that stays on this machine."""

import logging
import os
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from zoo.cluster.telemetry import without_api_server
from zoo.errors import ZooError, require_extra
from zoo.parallel import cpu_count

LOCAL = "local"
CONNECT_SECONDS = 5
#: It holds only the weights and the results on their way. Ray would claim a third of the memory.
OBJECT_STORE_BYTES = 2**30


def check_usable(address: str) -> None:
    """Refuse at once what Ray would refuse with a traceback, or after minutes of trying."""
    require_extra("ray", "--ray", "ray", "pyarrow", "pandas")
    if "://" in address:
        raise ZooError("Ray Data cannot work through a ray:// address. Run this on a node of the cluster: --ray auto")
    if address not in (LOCAL, "auto"):
        host, _, port = address.rpartition(":")
        try:
            socket.create_connection((host.strip("[]"), int(port)), CONNECT_SECONDS).close()
        except OSError as error:
            raise ZooError(f"No Ray cluster answers at {address}: {error.strerror or error}.") from None


@contextmanager
def connected(address: str) -> Iterator[None]:
    with ExitStack() as stack:
        # Ray reads these as it is imported, and its processes inherit them.
        stack.enter_context(patch.dict(os.environ, _environment(address)))
        stack.enter_context(redirect_stdout(sys.stderr))  # Ray prints its news where results go.
        import ray
        import ray.data

        for name in ("ray", "ray.data"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        options = _local_options(stack) if address == LOCAL else {}
        stack.callback(ray.shutdown)
        try:
            ray.init(address, configure_logging=False, log_to_driver=False, **options)
        except (OSError, RuntimeError, ray.exceptions.RayError) as error:
            raise ZooError(f"Cannot use Ray at '{address}': {error}") from None
        yield


def _environment(address: str) -> dict[str, str]:
    everywhere = {
        "RAY_USAGE_STATS_ENABLED": "0",
        # Under `uv run`, Ray would copy the working folder, corpus and all, to every node.
        "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    }
    local = {
        # On any system, this makes Ray listen on loopback only, and not look for its address by a route to 8.8.8.8.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
        # Ray runs whatever reaches its ports, which other users of the machine can. A given token is not saved.
        "RAY_AUTH_MODE": "token",
        "RAY_AUTH_TOKEN": secrets.token_hex(),
    }
    return everywhere | local if address == LOCAL else everywhere


def _local_options(stack: ExitStack) -> dict[str, Any]:
    stack.enter_context(without_api_server())
    # Not in the user's temporary folder, whose path can be too long for a socket.
    parent = None if sys.platform == "win32" else "/tmp"
    return {
        "num_cpus": cpu_count(),
        "object_store_memory": OBJECT_STORE_BYTES,
        "include_dashboard": False,
        "_temp_dir": stack.enter_context(TemporaryDirectory(prefix="zoo-ray-", dir=parent, ignore_cleanup_errors=True)),
    }
