import logging
import os
import re
import sys
from typing import Annotated

import typer

from zoo.cli.options import LOOPBACK, UPLOAD_MEGABYTES, Device, Host, Port, UploadLimit
from zoo.errors import ZooError, require_extra

KEY_VARIABLE = "ZOO_API_KEY"
KEY_HELP = f"Clients must send it as a bearer token. Other users of the machine cannot see it in {KEY_VARIABLE}."


def command(
    host: Host = LOOPBACK,
    port: Port = 8000,
    api_key: Annotated[str | None, typer.Option(metavar="KEY", help=KEY_HELP)] = None,
    max_upload: UploadLimit = UPLOAD_MEGABYTES,
    max_pages: Annotated[int, typer.Option(min=1, help="The most pages that one request may have read.")] = 1000,
    queue: Annotated[int, typer.Option(min=1, help="The most requests under way; further ones get 503.")] = 64,
    access_log: Annotated[bool, typer.Option(help="Print a line of JSON for each request.")] = True,
    device: Device = "auto",
) -> None:
    """Serve every model over HTTP. /docs describes the API."""
    require_extra("serve", "The server", "fastapi_offline", "prometheus_client", "python_multipart", "uvicorn")
    from zoo.serving.api import create_app
    from zoo.serving.listening import listen, run
    from zoo.serving.model_cache import ModelCache
    from zoo.serving.monitoring import ACCESS_LOG

    # Not by Typer, which takes an empty variable for none. A secret that failed to arrive would leave the server open.
    key = os.environ.get(KEY_VARIABLE) if api_key is None else api_key
    if key is not None and not re.fullmatch(r"[!-~]+", key := key.strip()):
        raise ZooError(f"The key in --api-key or {KEY_VARIABLE} is empty, or is not ASCII without spaces.")
    if access_log:
        ACCESS_LOG.addHandler(logging.StreamHandler(sys.stdout))
        ACCESS_LOG.propagate = False
    with listen(host, port) as listener:
        run(
            create_app(ModelCache(device), max_upload=max_upload, queue=queue, max_pages=max_pages, api_key=key),
            listener,
        )
