from typing import Annotated

import typer

from zoo.cli.options import LOOPBACK, UPLOAD_MEGABYTES, Device, Host, Port, UploadLimit
from zoo.errors import require_extra


def command(
    host: Host = LOOPBACK,
    port: Port = 8000,
    max_upload: UploadLimit = UPLOAD_MEGABYTES,
    queue: Annotated[int, typer.Option(min=1, help="The most requests under way; further ones get 503.")] = 64,
    device: Device = "auto",
) -> None:
    """Serve every model over HTTP. /docs describes the API."""
    require_extra("serve", "The server", "fastapi_offline", "python_multipart", "uvicorn")
    from zoo.serving.api import create_app
    from zoo.serving.listening import listen, run
    from zoo.serving.model_cache import ModelCache

    with listen(host, port) as listener:
        run(create_app(ModelCache(device), max_upload=max_upload, queue=queue), listener)
