"""What only the whole document shows: running heads, heading levels, broken words, and what runs on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from zoo.arrays import Array
from zoo.results import Block, Cell, Page
from zoo.results.blocks import MARGINAL
from zoo.results.paragraphs import UNSPACED, rows_of
from zoo.results.tables import repeated_rows
from zoo.tasks.pages.headings import HeadingLevels
from zoo.tasks.pages.hyphens import Vocabulary
from zoo.tasks.pages.running_heads import with_running_heads

#: These may stand between the two parts of a paragraph.
FLOATS = (*MARGINAL, "footnote", "figure", "caption", "table")
SENTENCE_END = re.compile(r"[.!?:;。！？：；…][\"'”’)\]）】」』\d]*$")
CONTINUED = re.compile(r"\bcont(inued|'d|’d|\.)|fortsetzung|\bsuite\b|continuación|продолжение|[续續続]", re.IGNORECASE)


def linked(pages: Sequence[Page]) -> Iterator[Page]:
    """Each page once it is settled. It goes through `pages` twice, and holds only a few at a time."""
    vocabulary, levels = Vocabulary(), HeadingLevels()
    for page in with_running_heads(pages):
        vocabulary.learn(page)
        levels.learn(page)
    before: Page | None = None
    for page in with_running_heads(pages):
        levels.apply(page)
        earlier = before.blocks if before and before.page == page.page - 1 else []
        _mark_continued(earlier, page.blocks)
        vocabulary.mark_hyphens(page.blocks)
        for place, block in enumerate(page.blocks):
            if (
                block.continues
                and block.kind == "paragraph"
                and (begun := _last_text([*earlier, *page.blocks[:place]]))
            ):
                vocabulary.mark_hyphen(begun.lines[-1], block.lines[0])
        if before:  # Held back, since its last line may end in half a word.
            yield before
        before = page
    yield from filter(None, [before])


def _last_text(blocks: Sequence[Block]) -> Block | None:
    return next((block for block in reversed(blocks) if block.kind not in FLOATS and block.lines), None)


def _mark_continued(earlier: list[Block], blocks: list[Block]) -> None:
    last, on_new_page = _last_text(earlier), True
    for block in blocks:
        if block.kind in FLOATS or not block.lines:
            continue
        if last and block.kind in ("paragraph", "code") and (on_new_page or _is_in_next_column(last, block)):
            is_code = last.kind == block.kind == "code"
            block.continues = is_code or (block.kind == "paragraph" and _runs_on(last, block))
        elif last and last.kind == block.kind == "code":  # Apart, the second would lose its indentation.
            block.continues = block.bounds[0] - last.bounds[0] > block.lines[0].size[1] / 2
        last, on_new_page = block, False
    body, old = ([block for block in each if _parts_tables(block)] for each in (blocks, earlier))
    if body and old and body[0].cells and old[-1].cells and (cells := _continuing_cells(old[-1], body[0])):
        body[0].cells, body[0].continues = cells, True


def _parts_tables(block: Block) -> bool:
    if block.kind in (*MARGINAL, "footnote") or not block.lines:
        return False
    return bool(block.cells) or len(block.lines) > 2 or not CONTINUED.search(block.text)


def _is_in_next_column(last: Block, block: Block) -> bool:
    end, start = (span for row in rows_of([last.lines[-1], block.lines[0]]) for span in row)
    return start.start > end.end and start.middle < end.middle + end.height / 2


def _runs_on(last: Block, block: Block) -> bool:
    """A paragraph that fills its last line and does not end a sentence goes on."""
    if last.kind not in ("paragraph", "list-item") or SENTENCE_END.search(last.lines[-1].text):
        return False
    rows, (first, *below) = rows_of(last.lines), rows_of(block.lines)
    height, text = first[0].height, block.lines[0].text
    if abs(rows[-1][0].height - height) > 0.25 * height or len(rows[-1]) > 2 or "\t" in last.text + block.text:
        return False
    widths = [row[-1].end - row[0].start for row in (*rows, first)]
    if widths[-2] < max(0.75 * max(widths), 8 * height):
        return False
    is_indented = bool(below) and first[0].start - below[0][0].start > 0.6 * height
    return text[:1].islower() or (
        len(rows) > 1 and not is_indented and bool(below or UNSPACED.match(text) or SENTENCE_END.search(text))
    )


def _continuing_cells(table: Block, later: Block) -> list[Cell]:
    """The later block's cells in the table's columns, if it is more of that table."""
    old, new = _columns(table), _columns(later)
    first, rows = table.rows, later.rows
    if len(old) == len(new) and repeated_rows(first, rows):
        return later.cells
    if len(new) > len(old) or np.isnan(new).any():
        return []
    # Facing pages have different margins, and a column that is empty on one page is not found there.
    for shift in (0, new[0, 0] - old[0, 0]):
        shared = np.minimum(old[:, 1], new[:, 1:] - shift) - np.maximum(old[:, 0], new[:, :1] - shift)
        columns = np.nan_to_num(shared, nan=-1).argmax(axis=1).tolist()
        if (np.nan_to_num(shared, nan=-1).max(axis=1) > 0).all() and len(set(columns)) == len(columns) > len(old) / 2:
            break
    else:
        return []
    figures = [column for column in range(len(old)) if _is_of_figures([row[column] for row in first[1:]])]
    heads = [text for column, text in zip(columns, rows[0], strict=True) if column in figures and text]
    if heads and not any(re.search(r"\d", text) or len(text) < 4 for text in heads):
        return []  # It has a heading row of its own.
    return [
        replace(
            cell,
            column=columns[cell.column],
            column_span=columns[cell.column + cell.column_span - 1] - columns[cell.column] + 1,
        )
        for cell in later.cells
    ]


def _columns(table: Block) -> Array:
    """Where each column's text begins and ends, along the table's lines."""
    way = complex(*table.polygon[1]) - complex(*table.polygon[0]) or 1
    extents = np.full((max(cell.column + cell.column_span for cell in table.cells), 2), np.nan)
    for cell in table.cells:
        if cell.column_span == 1:
            start, end = ((complex(*corner) / way).real * abs(way) for corner in cell.polygon[:2])
            extents[cell.column] = np.fmin(extents[cell.column, 0], start), np.fmax(extents[cell.column, 1], end)
    return extents


def _is_of_figures(texts: list[str]) -> bool:
    filled = [text for text in texts if text]
    return sum(bool(re.search(r"\d", text)) for text in filled) > 0.8 * len(filled)
