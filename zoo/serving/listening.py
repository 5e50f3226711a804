"""Running a web app until it is stopped."""

import logging
import os
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from zoo.errors import ZooError

#: How long requests under way may take to finish after Ctrl+C.
GRACE_SECONDS = 30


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


def server_for(app: ASGIApp) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=GRACE_SECONDS)
    )


def run(app: ASGIApp, listener: socket.socket) -> None:
    logging.getLogger("zoo").info("Listening on %s (Ctrl+C stops it)", address(listener))
    with suppress(KeyboardInterrupt):
        server_for(app).run([listener])
