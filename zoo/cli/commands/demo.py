import pkgutil
from typing import Annotated

import typer

from zoo.cli.options import LOOPBACK, UPLOAD_MEGABYTES, Device, Host, Port, UploadLimit
from zoo.errors import require_extra


def command(
    host: Host = LOOPBACK,
    port: Port = 7860,
    max_upload: UploadLimit = UPLOAD_MEGABYTES,
    device: Device = "auto",
    browser: Annotated[bool, typer.Option("--open", help="Show it in your browser.")] = False,
) -> None:
    """Try every model in a browser."""
    require_extra("demo", "The demo", "gradio", "fastapi_offline")
    from zoo.serving.listening import address, listen, run
    from zoo.serving.model_cache import ModelCache

    with listen(host, port) as listener:
        # By name, because the demo imports the core and never the reverse.
        app = pkgutil.resolve_name("zoo_demo.app:create_app")(ModelCache(device), max_upload=max_upload)
        if browser:
            typer.launch(address(listener))
        run(app, listener)
