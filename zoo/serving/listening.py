"""Running a web app until it is stopped."""

import gc
import logging
import os
import socket
import sys
from contextlib import suppress
from typing import cast

import uvicorn
from fastapi import FastAPI

from zoo.errors import ZooError

#: How long requests under way may take to finish after Ctrl+C.
GRACE_SECONDS = 30
#: A short request needs the GIL again after every NumPy call, and by default may wait 5 ms each time.
SWITCH_SECONDS = 0.0002


def listen(host: str, port: int) -> socket.socket:
    """Bound here, not by uvicorn, so that a taken port is one message and port 0 has an address to print."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise ZooError(f"Cannot listen on {host}:{port}: {cause}. Choose another --host or --port.") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """An app's `state.on_stop` can end its endless responses, which uvicorn would wait for."""
        getattr(cast(FastAPI, self.config.app).state, "on_stop", lambda: None)()
        await super().shutdown(sockets)


def run(app: FastAPI, listener: socket.socket) -> None:
    logging.getLogger("zoo").info("Listening on %s (Ctrl+C stops it)", address(listener))
    config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=GRACE_SECONDS)
    config.load()
    gc.freeze()  # What is here now stays. Searching it for garbage would slow the smallest models by a tenth.
    sys.setswitchinterval(SWITCH_SECONDS)
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
