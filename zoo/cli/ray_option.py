"""`--ray [ADDRESS]`. Typer has no option whose value may be left out, so the address arrives among the arguments."""

import re
import sys
from itertools import pairwise
from typing import Annotated

import typer

ADDRESS = re.compile(r"auto|local|ray://.+|([\w.-]+|\[[\w:]+\]):\d+")

Ray = Annotated[
    bool,
    typer.Option(
        "--ray", help="Spread the inputs over a local Ray, or with `--ray auto` or `--ray HOST:PORT` a cluster."
    ),
]


def take_address(name: str, inputs: list[str]) -> tuple[str, str, list[str]]:
    """The address, and the model and the inputs without it. Any other word after --ray is one of those."""
    address, words = dict(pairwise(sys.argv)).get("--ray", ""), [name, *inputs]
    if not ADDRESS.fullmatch(address):
        return "local", name, inputs
    words.remove(address)
    if len(words) < 2:
        raise typer.BadParameter(f"'{address}' is taken as Ray's address, which leaves no input.")
    return address, words[0], words[1:]
