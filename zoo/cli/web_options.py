"""The arguments that `zoo serve` and `zoo demo` share."""

from typing import Annotated

import typer

LOOPBACK = "127.0.0.1"
UPLOAD_MEGABYTES = 50

Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
UploadLimit = Annotated[float, typer.Option(min=0.01, metavar="MB", help="The largest upload.")]
