"""Pages whose blocks a user has corrected, in the JSON that `ocr` writes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath

import numpy as np

from zoo.arrays import Array
from zoo.data.folders import files_in
from zoo.data.text_files import read_text
from zoo.errors import ZooError, suggestion
from zoo.geometry import transform
from zoo.results import Block, Document, Line, Page, Polygon
from zoo.samples import Sample
from zoo.tasks.pages.assembly import gather
from zoo.tasks.pages.inputs import PageInput
from zoo.tasks.pages.layout import KINDS, LayoutBlock, LayoutCell, PageContent, around, in_lines, nearest_runs
from zoo.tasks.pages.opening import open_inputs
from zoo.tasks.pages.paged import scaled_polygon


def read_corrected_pages(path: Path) -> list[Sample]:
    """A page with no text has nothing to teach, and is left out."""
    files = files_in(path, {".json", ".jsonl"}) if path.is_dir() else [path]
    return [sample for file in files for sample in _samples(file)]


def _samples(file: Path) -> Iterator[Sample]:
    text = read_text(file)
    try:
        documents = Document.from_json(text)
    except ZooError as error:
        raise ZooError(f"{file}: {error}") from None
    for page in (page for document in documents for page in document.pages if page.all_lines):
        origin = f"{file}, page {page.page} of {page.source}"
        try:
            _check(page.blocks)
            yield Sample(*_labelled(page, _source(page.source, file.parent)), origin)
        except ZooError as error:
            raise ZooError(f"{origin}: {error}") from None


def _check(blocks: list[Block]) -> None:
    if not blocks:
        raise ZooError("it has no blocks. Read the page again, and correct those.")
    for number, block in enumerate(blocks, 1):
        if block.kind not in KINDS:
            raise ZooError(f"block {number} has the unknown kind '{block.kind}'.{suggestion(str(block.kind), KINDS)}")
        if (block.kind == "table") != bool(block.cells):
            raise ZooError(f"block {number} is a {block.kind}. A table must have cells, and nothing else may.")
        counts = [(block.level, 0)]
        for cell in block.cells:
            counts += [(cell.row, 0), (cell.column, 0), (cell.row_span, 1), (cell.column_span, 1)]
        if not all(isinstance(count, int) and least <= count < 1_000_000 for count, least in counts):
            raise ZooError(f"in block {number}, levels, rows and columns must be whole numbers, and spans at least 1.")


def _source(name: str, folder: Path) -> Path:
    """The file that was read, which may have moved with its results. Its rules and pictures are not in the JSON."""
    for path in (folder / name, folder / PureWindowsPath(name).name, Path(name)):
        if path.is_file():
            return path
    raise ZooError(f"that file is missing. Put it in {folder}.")


def _labelled(page: Page, source: Path) -> tuple[PageContent, list[LayoutBlock]]:
    """The page as a model would be given it, with the words that OCR had read, and its blocks."""
    own_text = any(line.origin == "pdf" for line in page.lines)
    [load] = open_inputs(source, colour=False, pages=str(page.page), pdf_text=own_text)
    given = loaded if isinstance(loaded := load(), PageInput) else PageInput.of(loaded)
    factors = np.array([given.width / page.width, given.height / page.height])
    if np.abs(factors / load.stretch - 1).max() > 0.02:
        raise ZooError(f"{source} is {given.width}×{given.height} pixels, so it is not the page that was read.")
    page = page.moved(lambda polygon: scaled_polygon(polygon, factors))
    lines = [line for block in page.blocks for line in block.lines]
    read = [line for line in lines if line.origin == "ocr" and line.text.strip()]
    if own_text:
        given, read = replace(given, lines=[*given.lines, *read]), []
    _, content, matrix = gather(given, lambda _: read)

    def upright(polygons: list[Polygon]) -> Array:
        corners = transform(np.array(polygons), matrix)
        return np.hstack([corners.min(axis=1), corners.max(axis=1)])

    bounds, members = np.array([word.bounds for word in content.words]).reshape(-1, 4), defaultdict(list)
    for word, place in enumerate(nearest_runs(bounds, upright([line.polygon for line in lines])).tolist()):
        members[id(lines[place])].append(word)

    def worded(lines: list[Line]) -> list[list[int]]:
        return in_lines([word for line in lines for word in members[id(line)]], content)

    blocks = []
    for block in page.blocks:
        cells = [
            LayoutCell(cell.row, cell.column, cell.row_span, cell.column_span, worded(cell.lines))
            for cell in block.cells
        ]
        cells = sorted((cell for cell in cells if cell.lines), key=lambda cell: (cell.row, cell.column))
        rows = [line for cell in cells for line in cell.lines] or worded(block.lines)
        if rows or block.kind == "figure":
            box = around(bounds[[word for row in rows for word in row]] if rows else upright([block.polygon]))
            blocks.append(LayoutBlock(block.kind, box, rows, block.level, cells))
    return content, blocks
