import os
import pkgutil
from typing import Annotated

import typer

from zoo.cli.options import LOOPBACK, UPLOAD_MEGABYTES, Device, Host, Port, UploadLimit
from zoo.errors import ZooError, require_extra

LOGIN_VARIABLE = "ZOO_DEMO_LOGIN"


def command(
    host: Host = LOOPBACK,
    port: Port = 7860,
    max_upload: UploadLimit = UPLOAD_MEGABYTES,
    device: Device = "auto",
    browser: Annotated[bool, typer.Option("--open", help="Show it in your browser.")] = False,
    login: Annotated[
        str | None, typer.Option(metavar="USER:PASSWORD", help=f"Ask for this login; or set {LOGIN_VARIABLE}.")
    ] = None,
) -> None:
    """Try every model in a browser."""
    # Not by Typer, which takes an empty variable for none and would leave the demo open.
    login = os.environ.get(LOGIN_VARIABLE) if login is None else login
    if login is not None and not all(login.partition(":")):
        raise ZooError(f"--login and {LOGIN_VARIABLE} take USER:PASSWORD, with neither part empty.")
    require_extra("demo", "The demo", "gradio", "fastapi_offline")
    from zoo.serving.listening import address, listen, run
    from zoo.serving.model_cache import ModelCache

    with listen(host, port) as listener:
        # By name, because the demo imports the core and never the reverse.
        create_app = pkgutil.resolve_name("zoo_demo.app:create_app")
        app = create_app(ModelCache(device), max_upload=max_upload, login=login)
        if browser:
            typer.launch(address(listener))
        run(app, listener)
