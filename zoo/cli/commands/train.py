import signal
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated

import typer

from zoo.cli.options import Device, Encoding, LabelColumn, ModelName, Overrides, TextColumn, parse_overrides
from zoo.cli.printing import print_table


def command(
    name: ModelName,
    out: Annotated[Path, typer.Option(help="The run's folder, which then loads as a model.")],
    data: Annotated[
        str | None, typer.Argument(help="Labelled data or a generator; by default, the model's recipe.")
    ] = None,
    val: Annotated[str | None, typer.Option(help="Validation data; by default, a part of DATA.")] = None,
    epochs: int | None = None,
    from_scratch: Annotated[bool, typer.Option("--from-scratch", help="Leave out the model's weights.")] = False,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in --out.")] = False,
    seed: int | None = None,
    encoding: Encoding = None,
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Train a model. --set takes its settings and those of training."""
    from zoo.models.neural import NeuralModel
    from zoo.parallel.ranks import is_first
    from zoo.registry.loading import load
    from zoo.training import launch
    from zoo.training.settings import settings_apart

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # An orderly exit removes the scratch copies of the data.
    given = {
        "epochs": epochs,
        "seed": seed,
        "encoding": encoding,
        "text_column": text_column,
        "label_column": label_column,
    }
    device = launch.own_device(device)
    with _process_group(device):
        settings, config = settings_apart(parse_overrides(overrides))
        settings |= {key: value for key, value in given.items() if value is not None}
        model = load(name, device=device, pretrained=not from_scratch, **config)
        if "train" in model.verbs and not isinstance(model, NeuralModel):
            launch.require_one_process(model.name)
        report = model.train(data, val=val, out=out, resume=resume, **settings)
    if not is_first():
        return
    before = report.before or {}
    rows = [
        (key, f"{before[key]:.4f}" if key in before else "-", f"{value:.4f}") for key, value in report.metrics.items()
    ]
    print_table([("VALIDATION", "BEFORE", "AFTER"), *rows])


def _process_group(device: str) -> AbstractContextManager[None]:
    from zoo.parallel.ranks import is_launched

    if not is_launched():
        return nullcontext()
    from zoo.training.distributed import process_group

    return process_group(device)
