from dataclasses import asdict
from typing import Annotated

import typer

from zoo.cli.options import Device, Encoding, Format, LabelColumn, ModelName, Overrides, TextColumn, parse_overrides
from zoo.cli.printing import json_line


def command(
    name: ModelName,
    data: Annotated[str | None, typer.Option(help="Labelled data to use instead of drawn examples.")] = None,
    output_format: Format = "text",
    encoding: Encoding = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Check that a model keeps the zoo's contract."""
    from zoo.check import RULES, check
    from zoo.data.options import ReadOptions

    reading = ReadOptions("train", encoding, text_column, label_column)
    width, failed = max(map(len, RULES)), False
    for outcome in check(name, data=data, reading=reading, device=device, **parse_overrides(overrides)):
        failed |= outcome.status == "failed"
        text = f"{outcome.status:<7}  {outcome.rule:<{width}}  {outcome.detail}"
        print(json_line(asdict(outcome)) if output_format == "json" else text, flush=True)
    raise typer.Exit(failed)
