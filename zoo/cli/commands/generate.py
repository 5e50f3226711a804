from pathlib import Path
from typing import Annotated

import typer

from zoo.cli.options import Device, ModelName, Overrides, Seed, open_model


def command(
    name: ModelName,
    count: Annotated[int, typer.Option(help="How many samples.")],
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
    seed: Seed = 0,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Write labelled samples, laid out for `zoo train`."""
    print(open_model(name, device, overrides).generate(count, out, seed=seed))
