"""Everyday inputs for any model of the registry, chosen by its task from the folder of data sets."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import zoo
from zoo.data.opening import open_data
from zoo.data.options import ReadOptions
from zoo.errors import DownloadError

SETS = {
    "ocr": "pages/forms-en",
    "detection": "pages/receipts",
    "recognition": "lines/uw3.zip",
    "image-classification": "handwriting/usps-scans.zip",
    "text-classification": "text/sst2-dev.csv",
}


def data_for(model: zoo.Model[Any], data: Path) -> Path:
    task = getattr(model, "data_task", model.task)
    return data / ("text/waimai-test.csv" if model.name.endswith(".zh") else SETS[task.name])


def inputs_for(model: zoo.Model[Any], data: Path) -> list[str]:
    """Paths or texts."""
    if isinstance(model, zoo.Generator):
        drawn = model.samples(20)
        return [getattr(sample.target, "text", sample.target).partition("\n")[0] for sample in drawn]
    return [str(sample.input) for sample in open_data(data_for(model, data), model.task, ReadOptions("test"))]


def repeated(inputs: list[Any], count: int) -> list[Any]:
    return list(islice(cycle(inputs), count))


def parser_for(description: str | None, models: list[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help=f"a folder with {', '.join(SETS.values())} and text/waimai-test.csv")
    parser.add_argument("--models", nargs="+", default=models)
    return parser


def trained() -> list[str]:
    return [entry.name for entry in zoo.list_models() if entry.pretrained and entry.name != "timm"]


@contextmanager
def skipping(name: str) -> Iterator[None]:
    """A model whose files cannot be had, as on a machine without the hub, costs only its own row."""
    try:
        yield
    except DownloadError as error:
        print(f"{name} is left out. {error}", file=sys.stderr)
