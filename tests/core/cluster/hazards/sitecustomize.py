"""Loaded by every Python process of a test's Ray. Certain files kill their reader, and only loopback may be called."""

import os
import signal
import sys
from pathlib import Path

NOTES = Path(os.environ["HAZARD_NOTES"])


def note(kind, text):
    with (NOTES / kind).open("a") as file:
        print(text, file=file)


def watch(event, arguments):
    if event == "open":
        name = Path(str(arguments[0])).name
        if name == "always fatal.png" or (name == "once fatal.png" and not (NOTES / "once").exists()):
            note(name.split()[0], os.getpid())
            os.kill(os.getpid(), signal.SIGKILL)
    elif event in ("socket.getaddrinfo", "socket.connect"):
        target = arguments if event == "socket.getaddrinfo" else arguments[1]
        if isinstance(target, tuple) and target[0] not in ("127.0.0.1", "::1", "localhost"):
            note("outside", target)
            raise PermissionError(target)


sys.addaudithook(watch)
