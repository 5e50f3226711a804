import logging
from pathlib import Path
from typing import Annotated

import typer

from zoo.cli.options import (
    Device,
    Encoding,
    Format,
    LabelColumn,
    ModelName,
    Overrides,
    Seed,
    TextColumn,
    open_model,
)
from zoo.cli.printing import json_line, print_table
from zoo.errors import ZooError, require_extra


def command(
    name: ModelName,
    data: Annotated[
        str | None, typer.Argument(help="Labelled data or a generator. A generator itself needs none.")
    ] = None,
    output_format: Format = "text",
    report: Annotated[
        Path | None, typer.Option(help="A new folder for a report; a classifier's has pictures of its mistakes.")
    ] = None,
    count: Annotated[int | None, typer.Option(min=1, help="How many of a generator's samples.")] = None,
    seed: Seed = 0,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Score a model on labelled data."""
    from zoo.files import claim_folder

    model = open_model(name, device, overrides)
    if data is None and "generate" not in model.verbs:
        raise ZooError(f"Give data to score {name} on: {model.task.data_layout}.")
    reading = {"encoding": encoding, "text_column": text_column, "label_column": label_column}
    if report:
        require_extra("reports", "A report", "matplotlib")
        claim_folder(report)  # Before the work, not after it.
    evaluation = model.eval(data, count=count, seed=seed, **reading)  # type: ignore[arg-type]
    metrics = evaluation.metrics
    if output_format == "json":
        print(json_line(metrics))
    else:
        print_table([(key, f"{value:.4f}") for key, value in metrics.items()])
    if report:
        from zoo.reports import write_report

        logging.getLogger("zoo").info("Report: %s", write_report(model, evaluation, report))
