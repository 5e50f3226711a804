import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zoo.cli.options import Device, ModelName, Overrides, open_model, parse_overrides
from zoo.cli.ray_option import Ray, take_address
from zoo.errors import PageError, ZooError

if TYPE_CHECKING:
    from zoo.formats.base import Prediction
    from zoo.formats.outputs import Job, Output
    from zoo.models.task import Task

FORMAT_HELP = (
    "text, json (JSON Lines), csv, png, or one that the task or a plugin adds, such as hocr, pdf (searchable) "
    "or paddle (labels). By default, as --out ends."
)


def command(
    name: ModelName,
    inputs: Annotated[
        list[str], typer.Argument(help="Files or folders, or texts for a text model; - reads standard input.")
    ],
    output_format: Annotated[str | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    out: Annotated[
        str | None, typer.Option(metavar="PATH", help="A new file, or a folder for a file for each input.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Skip the inputs that --out already holds.")] = False,
    words: Annotated[bool, typer.Option("--words", help="Add each word's box to a page's JSON.")] = False,
    pages: Annotated[str | None, typer.Option(metavar="3-5,9", help="Read only these pages of each input.")] = None,
    draw: Annotated[Path | None, typer.Option(help="A new folder for pictures of the results as well.")] = None,
    invalidate_signatures: Annotated[
        bool, typer.Option("--invalidate-signatures", help="Make signed PDFs searchable, without their signatures.")
    ] = False,
    ray: Ray = False,
    device: Device = "auto",
    overrides: Overrides = None,
) -> None:
    """Run a model on inputs."""
    from zoo.formats import find_format
    from zoo.formats.outputs import FolderOutput, Job
    from zoo.models.identity import identity
    from zoo.parallel.progress import tracked

    address, name, inputs = take_address(name, inputs) if ray else (None, name, inputs)
    overrides = [*(overrides or ()), *["words=true"] * words, *[f"pages={pages}"] * (pages is not None)]
    model = open_model(name, "cpu" if ray else device, overrides)  # With Ray, only the workers need the device.
    model.require("predict")
    model.check_ready()
    model.spools = True
    stream: Callable[..., Iterator[Any]] = model.stream
    if address:
        from zoo.cluster.predicting import RayPredictor

        stream = RayPredictor(model, parse_overrides(overrides), device, address).stream
    task, log, failures = model.task, logging.getLogger("zoo"), []
    from_stdin = inputs == ["-"]
    if resume and (not out or from_stdin or task.input_kind == "text"):
        raise ZooError("--resume goes on with a run over files, and needs that run's --out.")

    def report(error: ZooError) -> None:
        failures.append(error)
        if isinstance(error, PageError):
            job.missing[error.result.source] = error.pages
        log.error("error: %s", error)

    if task.input_kind == "image" and "-" in inputs and (ray or not from_stdin):
        raise ZooError("Standard input must be the only input, without --ray. For a file of that name, write ./-")
    piped = _piped_file() if from_stdin and task.input_kind == "image" else None
    sources = [] if from_stdin else inputs if task.input_kind == "text" else _files(inputs, task, [out, draw])
    if task.input_kind == "text" and len(sources) == 1 and os.path.isfile(sources[0]):  # noqa: PTH113
        log.warning("warning: this predicts the name itself. For the file's lines: zoo predict %s - < FILE", name)
    drawing = find_format("png", task) if draw else None
    roots = [given for given in inputs if task.input_kind == "image" and Path(given).is_dir()]

    def predictions() -> "Iterator[Prediction]":
        # An input whose result is there may still lack its picture.
        to_draw = set(pictures.pending).difference(output.pending) if pictures else set()
        pending = [*sorted(to_draw), *output.pending]
        given = pending if not from_stdin else _piped_lines() if piped is None else [piped]
        for result in tracked(stream(given, report), len(pending), "Predicting"):
            if warning := result.warning():
                log.warning("warning: %s: %s.", result.source, warning)
            if pictures:
                pictures.add((piped or result.source, result))
            if result.source not in to_draw:
                yield piped or result.source, result

    with ExitStack() as stack:
        maker = cache(lambda: identity(model))
        job = Job(task, sources, roots, resume, maker, model.predict, report, model.batch_size, stack)
        output = _output(output_format, out, job, invalidate_signatures)
        if skipped := len(sources) - len(output.pending) - len(failures):
            log.info("%d of %d inputs are done already.", skipped, len(sources))
        pictures = FolderOutput(job, drawing, draw) if drawing and draw else None
        output.write(predictions())
    raise typer.Exit(bool(failures))


def _piped_file() -> bytes:
    from zoo.images.limits import PipedBytes

    if sys.stdin.isatty():
        raise ZooError("- reads a file's content from standard input, and nothing is piped in.")
    return PipedBytes(sys.stdin.buffer.read())


def _piped_lines() -> Iterator[str]:
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            yield line.decode().removeprefix("\ufeff").rstrip("\r\n")
        except UnicodeDecodeError:
            raise ZooError(f"Line {number} of standard input is not UTF-8. Convert it: iconv -f GBK -t UTF-8") from None


def _files(inputs: list[str], task: "Task", outputs: list[str | Path | None]) -> list[str]:
    """Each file once. Results that lie in a folder of inputs are not inputs."""
    from zoo.data.folders import files_in

    files = []
    for given in inputs:
        if not (folder := Path(given)).is_dir():
            files.append(given)
            continue
        root = folder.resolve()
        places = [Path(output).resolve() for output in outputs if output]
        own = [folder / place.relative_to(root) for place in places if root in place.parents]
        listed = files_in(folder, task.suffixes, mention_others=True)
        found = [file for file in listed if not any(map(file.is_relative_to, own))]
        if not found:
            raise ZooError(f"No images in {given}.")
        files += map(str, found)
    return list(dict.fromkeys(files))


def _output(name: str | None, out: str | None, job: "Job", invalidate_signatures: bool) -> "Output":
    from zoo.formats import find_format, formats_for
    from zoo.formats.base import RowFormat
    from zoo.formats.outputs import FolderOutput, RowFileOutput, StreamOutput, WholeFileOutput

    task, path = job.task, Path(out or "")
    offered = formats_for(task)
    implied = [key for key, kind in offered.items() if path.suffix.lower() in (kind.suffix, *kind.other_suffixes)]
    kind = find_format(name or next(iter(implied), "text"), task)
    if invalidate_signatures:
        kind = kind.without_signatures()
    if kind.index_file and not job.sources:
        raise ZooError(f"The format '{kind.name}' lists inputs by their paths, and standard input has none.")
    several = len(job.sources) > 1
    if not out:
        if kind.binary:
            raise ZooError(f"The format '{kind.name}' needs --out: a {kind.suffix} file or a folder.")
        return StreamOutput(job, kind(task, None, several), sys.stdout.buffer)
    is_folder = path.is_dir() or out.endswith(("/", os.sep))
    if path.suffix and not (name or implied or is_folder):
        raise ZooError(f"No format ends in {path.suffix} for this model. Name one with --format: {', '.join(offered)}.")
    if is_folder and kind.index_file:
        path /= kind.index_file
    elif is_folder or not (issubclass(kind, RowFormat) or kind.name in implied):
        return FolderOutput(job, kind, path)
    form = kind(task, path, several)
    return RowFileOutput(job, form, path) if isinstance(form, RowFormat) else WholeFileOutput(job, form, path)
