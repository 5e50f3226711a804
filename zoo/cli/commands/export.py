from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from zoo.cli.options import Device, Encoding, Format, LabelColumn, ModelName, Overrides, TextColumn, open_model
from zoo.cli.printing import json_line, print_table


def command(
    name: ModelName,
    out: Annotated[Path, typer.Option(help="An .onnx file; for a pipeline, a folder.")],
    int8: Annotated[bool, typer.Option("--int8", help="Usually a quarter of the size.")] = False,
    data: Annotated[
        str | None, typer.Option(help="Labelled data or a generator to compare on; with --int8, half calibrates.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier export.")] = False,
    output_format: Format = "text",
    encoding: Encoding = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Write a model as ONNX, and report how well the file agrees with it."""
    reading = {"encoding": encoding, "text_column": text_column, "label_column": label_column}
    report = open_model(name, device, overrides).export(out, int8=int8, data=data, overwrite=force, **reading)
    if output_format == "json":
        print(json_line(asdict(report)))
        return
    rows = [
        ("wrote", f"{report.path} ({report.precision}, {report.bytes / 1e6:.2f} MB)"),
        ("agreement", f"{report.agreement:.1%} of {report.inputs} inputs from {report.compared_on}, with PyTorch"),
        ("largest gap", f"{report.largest_gap:.2g} in a confidence"),
    ]
    before, after = report.source_metrics, report.exported_metrics
    print_table(rows + [(key, f"{before[key]:.4f} in PyTorch, {after[key]:.4f} exported") for key in before])
