"""The `zoo` command. Each file in commands/ is one command, and imports what is heavy only when it runs."""

import io
import logging
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from zoo.cli import commands
from zoo.errors import ZooError


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Read and classify text, offline.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"plugzoo {version('plugzoo')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """The options that come before a command."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Results are UTF-8 whatever the console's code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    log = logging.getLogger("zoo")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        build_app()(prog_name="zoo")
    except ZooError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:  # Such as standard output on a full disk.
        sys.exit(f"error: {error}")
