"""Makes the large inputs of `large.py`, which nothing was tuned to. The same seed gives the same files."""

import csv
import random
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import ExifTags, Image

A4, BROADSHEET = (8.27, 11.69), (15, 22.75)
PAGES, ROWS, LINES = 200, 1_000_000, 100_000


def prose(sentences: list[str], width: int) -> Iterator[str]:
    dice = random.Random(0)
    while True:
        paragraph = " ".join(sentence.capitalize() for sentence in dice.sample(sentences, 5))
        yield from textwrap.wrap(paragraph, width, initial_indent="   ")


def sheet(inches: tuple[float, float], columns: int, points: float, lines: Iterator[str]) -> Figure:
    figure = Figure(inches, dpi=300)
    for column in range(columns):
        for y in np.arange(0.95, 0.05, -1.25 * points / 72 / inches[1]):
            x = 0.05 + 0.9 * column / columns
            figure.text(x, y, next(lines), size=points, family="STIXGeneral", parse_math=False)
    return figure


def pixels(figure: Figure, truth: Path) -> np.ndarray:
    truth.write_text("\n".join(text.get_text().strip() for text in figure.texts), "utf-8")
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., 0].copy()


def photo(path: Path, rows: list[list[str]]) -> None:
    """An A4 page on a desk, in uneven light, stored on its side as a phone does."""
    page = pixels(sheet(A4, 1, 12, prose([text for text, _ in rows], 100)), path.with_suffix(".gt.txt"))
    corners = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * np.float32(page.shape[::-1])
    view = cv2.getPerspectiveTransform(corners, np.float32([[290, 230], [2760, 310], [2850, 3850], [130, 3780]]))
    seen = cv2.GaussianBlur(cv2.warpPerspective(page, view, (3024, 4032), borderValue=90), (0, 0), 1.2)
    lit = (0.8 * seen + 30) * np.linspace(0.7, 1, 3024)
    grain = np.random.default_rng(0).normal(0, 5, (*seen.shape, 3))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    colour = (lit[..., None] * (1, 0.96, 0.88) + grain).clip(0, 255).astype(np.uint8)
    Image.fromarray(np.rot90(colour)).save(path, quality=92, exif=exif)


def newspaper(path: Path, rows: list[list[str]]) -> None:
    """A broadsheet at 300 dpi: 31 megapixels, and six columns of 8-point type."""
    page = pixels(sheet(BROADSHEET, 6, 8, prose([text for text, _ in rows], 43)), path.with_suffix(".gt.txt"))
    Image.fromarray(page).save(path, dpi=(300, 300))


def report(path: Path, rows: list[list[str]]) -> None:
    lines = prose([text for text, _ in rows], 90)
    with rc_context({"pdf.use14corefonts": True}), PdfPages(path) as pdf:
        texts = []
        for _ in range(PAGES):
            page = sheet(A4, 1, 12, lines)
            for line in page.texts:
                line.set(family="Times", weight="roman")
            pdf.savefig(page)
            texts += [line.get_text().strip() for line in page.texts]
    path.with_suffix(".gt.txt").write_text("\n".join(texts), "utf-8")


def reviews(path: Path, rows: list[list[str]]) -> None:
    """Each row joins the halves of two reviews with one label, so that rows seldom repeat."""
    dice, by_label = random.Random(0), {}
    for text, label in rows:
        by_label.setdefault(label, []).append(text.split())
    with path.open("w", encoding="utf-8", newline="") as table, path.with_suffix(".txt").open("w") as texts:
        writer = csv.writer(table)
        writer.writerow(["text", "label"])
        for label in dice.choices(list(by_label), k=ROWS):
            first, second = dice.sample(by_label[label], 2)
            writer.writerow([text := " ".join(first[: len(first) // 2] + second[len(second) // 2 :]), label])
            print(text, file=texts)


MAKERS: dict[str, Callable[[Path, list[list[str]]], None]] = {
    "photo.jpg": photo,
    "newspaper.png": newspaper,
    "report.pdf": report,
    "reviews.csv": reviews,
}


def made(name: str, folder: Path, data: Path) -> Path:
    """The file of that name in `folder`, made from the film reviews in `data` unless it is there."""
    if not (path := folder / name).exists():
        folder.mkdir(parents=True, exist_ok=True)
        with (data / "text" / "sst2-train.csv").open(encoding="utf-8") as file:
            rows = [[row["text"], row["label"]] for row in csv.DictReader(file)]
        MAKERS[name](path, [row for row in rows if row[0].isascii()])
    return path
