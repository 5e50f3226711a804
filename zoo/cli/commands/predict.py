import logging
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from zoo.cli.options import Device, Format, ModelName, Overrides, open_model
from zoo.cli.printing import json_line
from zoo.errors import ZooError

if TYPE_CHECKING:
    from zoo.tasks.base import Task


def command(
    name: ModelName,
    inputs: Annotated[
        list[str], typer.Argument(help="Files or folders; for a text model, texts or - for standard input.")
    ],
    output_format: Format = "text",
    out: Annotated[Path | None, typer.Option(help="A new file to write to instead of standard output.")] = None,
    draw: Annotated[Path | None, typer.Option(help="A new folder for pictures of the results.")] = None,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Run a model on inputs."""
    from zoo.files import claim_folder, write_atomically
    from zoo.images import encode_image
    from zoo.progress import tracked

    model = open_model(name, device, overrides)
    failures = []

    def report(error: ZooError) -> None:
        failures.append(error)
        logging.getLogger("zoo").error("error: %s", error)

    from_stdin = model.task.input_kind == "text" and inputs == ["-"]
    sources = [] if from_stdin else list(_expand(inputs, model.task))
    results = model.stream((line.rstrip("\r\n") for line in sys.stdin) if from_stdin else sources, report)
    if draw:
        claim_folder(draw)
    with _output(out) as file:
        for number, result in enumerate(tracked(results, len(sources), "Predicting"), 1):
            if output_format == "json":
                file.writelines(f"{json_line(row)}\n" for row in result.rows())
            else:
                if len(sources) > 1 and model.task.input_kind == "image":
                    file.write(f"==> {result.source} <==\n")
                file.write(f"{result}\n" if str(result) else "")
            for page, picture in enumerate(model.task.draw(result.source, result) if draw else (), 1):
                stem = f"-{Path(result.source).stem}" if model.task.input_kind == "image" else ""
                write_atomically(Path(draw or "", f"{number}{stem}-{page}.png"), encode_image(picture))
    raise typer.Exit(bool(failures))


def _expand(inputs: list[str], task: "Task") -> Iterator[str]:
    from zoo.data.folders import files_in

    for given in inputs:
        if task.input_kind == "image" and Path(given).is_dir():
            if not (files := files_in(Path(given), task.suffixes)):
                raise ZooError(f"No images in {given}.")
            yield from map(str, files)
        else:
            yield given


def _output(out: Path | None) -> AbstractContextManager[TextIO]:
    try:
        return out.open("x", encoding="utf-8") if out else nullcontext(sys.stdout)
    except OSError as error:
        raise ZooError(f"Cannot write {out}: {error.strerror}.") from None
