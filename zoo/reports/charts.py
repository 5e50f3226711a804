"""The pictures of reports, as PNG. They use the font that ships with the install, so Chinese labels render."""

import io
import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any, ParamSpec

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from rich.cells import cell_len, set_cell_size

from zoo.arrays import Array
from zoo.drawing import COLOURS, FONT_FILE
from zoo.geometry import resize

P = ParamSpec("P")

#: A larger image is shrunk before it is shown.
THUMBNAIL = 256

font_manager.fontManager.addfont(FONT_FILE)
STYLE: dict[Any, Any] = {
    "font.family": [font_manager.FontProperties(fname=FONT_FILE).get_name(), "DejaVu Sans"],
    "text.parse_math": False,  # A label may hold dollar signs.
    "text.usetex": False,
    "figure.constrained_layout.use": True,
}


def as_png(draw: Callable[P, Figure]) -> Callable[P, bytes]:
    @wraps(draw)
    def render(*arguments: P.args, **options: P.kwargs) -> bytes:
        file = io.BytesIO()
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # Such as emoji; the page and the CSV have them.
            draw(*arguments, **options).savefig(file, format="png", dpi=100)
        return file.getvalue()

    return render


def short(text: str, width: int = 18) -> str:
    """On one line, in at most `width` columns, of which a Chinese character takes two."""
    text = " ".join(text[: 4 * width].encode(errors="replace").decode().split())
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip() + "…"


@as_png
def confusion(labels: Sequence[str], counts: Array) -> Figure:
    names = [short(label) for label in labels]
    longest = max(map(cell_len, names))
    side = 2 + 0.42 * len(labels) + 0.08 * longest
    figure = Figure((side, side))
    axes = figure.subplots()
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    axes.imshow(np.sqrt(shares), cmap="Blues", vmin=0, vmax=1)  # The root lets rare mistakes show.
    for row, column in zip(*counts.nonzero(), strict=True):
        colour = "white" if shares[row, column] > 0.35 else "black"
        axes.text(column, row, str(counts[row, column]), ha="center", va="center", size=8, color=colour)
    axes.set_xticks(range(len(names)), names, rotation=90 if longest > 4 else 0)
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel="answer", ylabel="truth")
    return figure


@as_png
def images(pictures: Iterable[Array], captions: Sequence[str]) -> Figure:
    if not captions:
        return _lines([("No mistakes.", "")])
    width = max(1.5, 0.075 * max(map(cell_len, captions)))
    figure, cells = _grid(len(captions), max(1, int(9.5 / width)), width, 1.7)
    for axes, picture, caption in zip(cells, pictures, captions, strict=True):
        zoom = min(1, THUMBNAIL / max(picture.shape))
        axes.imshow(resize(picture, *(max(1, round(side * zoom)) for side in picture.shape[1::-1])))
        axes.set_title(caption, size=10)
    return figure


@as_png
def texts(contents: Sequence[str], captions: Sequence[str]) -> Figure:
    rows = [(caption, short(text, 130 - cell_len(caption))) for caption, text in zip(captions, contents, strict=True)]
    return _lines(rows or [("No mistakes.", "")])


@as_png
def kernels(weights: Sequence[Array]) -> Figure:
    height, width = weights[0].shape[:2]
    figure, cells = _grid(len(weights), *((4, 2.2, 0.4) if width > 4 * height else (16, 0.55, 0.55 * height / width)))
    for axes, kernel in zip(cells, weights, strict=True):
        shades = 0.5 + kernel / (2 * float(np.abs(kernel).max()) or 1)
        axes.imshow(shades, cmap="RdBu_r", vmin=0, vmax=1, aspect="auto", interpolation="nearest")
    return figure


@as_png
def bars(names: Sequence[str], scores: dict[str, list[float]]) -> Figure:
    """A panel for each of up to four scores, two by two."""
    figure = Figure((max(8, 2.2 * len(names)), 6))
    colours = [np.divide(COLOURS[number % len(COLOURS)], 255) for number in range(len(names))]
    for number, (metric, values) in enumerate(list(scores.items())[:4], 1):
        axes = figure.add_subplot(2, 2, number)
        axes.bar_label(axes.bar(range(len(names)), values, color=colours), fmt="{:.2%}", padding=2)
        axes.set_xticks(range(len(names)), [short(name) for name in names], size=9)
        axes.set(title="F1" if metric == "f1" else metric, ylim=(0, 1.12 * max(1, *values)))
        axes.spines[["top", "right"]].set_visible(False)
    return figure


def _grid(count: int, columns: int, width: float, height: float) -> tuple[Figure, list[Axes]]:
    columns = min(count, columns)
    rows = math.ceil(count / columns)
    figure = Figure((columns * width, rows * height))
    cells = [figure.add_subplot(rows, columns, number + 1) for number in range(count)]
    for axes in cells:
        axes.set_axis_off()
    return figure, cells


def _lines(rows: Sequence[tuple[str, str]]) -> Figure:
    figure = Figure((10.5, 0.3 * (len(rows) + 1)))
    figure.set_layout_engine("none")
    indent = 0.02 + 0.0072 * max(cell_len(caption) for caption, _ in rows)
    for number, (caption, text) in enumerate(rows, 1):
        height = 1 - number / (len(rows) + 1)
        figure.text(0.01, height, caption, va="center", color=np.divide(COLOURS[1], 255))
        figure.text(indent, height, text, va="center")
    return figure
