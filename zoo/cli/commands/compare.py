import logging
from pathlib import Path
from typing import Annotated, Any

import typer

from zoo.cli.options import Device, Encoding, Format, LabelColumn, Overrides, Seed, TextColumn, parse_overrides
from zoo.cli.printing import json_line, print_table
from zoo.errors import ZooError

#: The heading and the number format of each column that is not a metric.
COSTS = {"train_seconds": ("TRAIN S", ".1f"), "predict_ms": ("MS/SAMPLE", ".3f"), "megabytes": ("MB", ".2f")}


def command(
    names: Annotated[list[str], typer.Argument(metavar="MODEL...", help="Models of one task.")],
    data: Annotated[str | None, typer.Option(help="Labelled data or a generator to train each model on.")] = None,
    test: Annotated[str | None, typer.Option(help="Data to score on. Alone, it scores the models as they are.")] = None,
    split: Annotated[float | None, typer.Option(help="The share of --data to score on; by default 0.3.")] = None,
    count: Annotated[int | None, typer.Option(min=1, help="How many samples to draw or take.")] = None,
    epochs: int | None = None,
    seed: Seed = 0,
    report: Annotated[Path | None, typer.Option(help="A new folder for the chart, the table and the runs.")] = None,
    output_format: Format = "text",
    encoding: Encoding = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Train and score several models on the same data."""
    from zoo.comparing import compare
    from zoo.data.options import ReadOptions

    settings: dict[str, Any] = parse_overrides(overrides) | ({} if epochs is None else {"epochs": epochs})
    reading = ReadOptions(encoding=encoding, text_column=text_column, label_column=label_column)
    own: dict[str, Any] = {"names": names, "data": data, "test": test, "split": split, "count": count}
    own |= {"seed": seed, "report": report, "reading": reading}
    for key in settings.keys() & own.keys():
        raise ZooError(f"'{key}' is not a setting for --set here; see the command's --help.")
    rows = [standing.row() for standing in compare(**own | settings, device=device)]
    if output_format == "json":
        print(*map(json_line, rows), sep="\n")
    else:
        columns = {key: COSTS.get(key, (key.upper(), "" if key == "model" else ".4f")) for key in rows[0]}
        cells = [["-" if row[key] is None else format(row[key], columns[key][1]) for key in row] for row in rows]
        print_table([[heading for heading, _ in columns.values()], *cells])
    if not report:
        logging.getLogger("zoo").info("--report DIR draws these scores as a chart.")
