"""The `zoo` command. Each file in commands/ is one command, and imports what is heavy only when it runs."""

import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from zoo.cli import commands
from zoo.errors import ZooError

#: Start-up makes some 100,000 objects that all last, and by default Python would search them after each 700.
ALLOCATIONS_PER_COLLECTION = 50_000


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """If `arguments` begin with a command, the others are left out: each takes Typer a while to prepare."""
    app = typer.Typer(
        help="Read and classify text, offline.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_options)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in [name for name in names if name in arguments[:1]] or names:
        app.command(name)(import_module(f"{commands.__name__}.{name}").command)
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
    gc.set_threshold(ALLOCATIONS_PER_COLLECTION)
    atexit.register(gc.freeze)  # Or the interpreter takes every module apart before it leaves.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # It would search every installed package for them.
    if isinstance(sys.stdout, io.TextIOWrapper):  # Results are UTF-8 whatever the console's code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    log = logging.getLogger("zoo")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
    try:
        build_app(sys.argv[1:])(prog_name="zoo")
    except ZooError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:  # Such as standard output on a full disk.
        sys.exit(f"error: {error}")
