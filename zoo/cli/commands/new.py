import logging
import shlex
from pathlib import Path
from typing import Annotated

import typer


def command(
    name: Annotated[str, typer.Argument(help="The new model's name, such as my-flowers.")],
    out: Annotated[Path | None, typer.Option(help="A new or empty folder; by default, NAME.")] = None,
    task: Annotated[
        str,
        typer.Option(help="image-classification, recognition, detection, text-classification, or new for your own."),
    ] = "image-classification",
) -> None:
    """Write a plugin: an installable model to start from."""
    from zoo.registry.scaffold import write_plugin

    folder = (out or Path(name)).absolute()
    write_plugin(name, folder, task)
    print(folder)
    # A bare name would make pip look for a stranger's package on its index.
    logging.getLogger("zoo").info("Next: pip install -e %s, then: zoo check %s", shlex.quote(str(folder)), name)
