"""How well a page's blocks match the labelled ones. Both name the same words, so OCR's errors do not count."""

from collections.abc import Iterator, Sequence
from statistics import mean

from zoo.results.blocks import MARGINAL
from zoo.samples import TableCell
from zoo.tasks.pages.layout import LayoutBlock
from zoo.tasks.pages.table_score import cell_scores

Blocks = Sequence[LayoutBlock]


def layout_scores(truths: Sequence[Blocks], results: Sequence[Blocks]) -> dict[str, float]:
    """A block is right if it has the right kind and exactly the right words. Tables are scored where there are any."""
    pages = list(zip(truths, results, strict=True))
    tables = [both for truth, result in pages if any(both := ([*_tables(truth)], [*_tables(result)]))]
    return {
        "block_f1": _block_f1(pages, None),
        "heading_f1": _block_f1(pages, "heading"),
        "table_f1": cell_scores(*zip(*tables, strict=True))["table_f1"] if tables else 1.0,
        "order": mean(_order(truth, result) for truth, result in pages),
    }


def _words(blocks: Blocks) -> list[int]:
    return [word for block in blocks for line in block.lines for word in line]


def _block_f1(pages: list[tuple[Blocks, Blocks]], kind: str | None) -> float:
    wanted, found = (
        {
            (number, block.kind, frozenset(_words([block])))
            for number, page in enumerate(pages)
            for block in page[side]
            if block.lines and kind in (None, block.kind)
        }
        for side in range(2)
    )
    return 2 * len(wanted & found) / (len(wanted) + len(found)) if wanted or found else 1.0


def _order(truth: Blocks, result: Blocks) -> float:
    """One less the edit distance between the orders of the words, but for those of running heads and figures."""
    from rapidfuzz.distance import Levenshtein

    wanted = _words([block for block in truth if block.kind not in (*MARGINAL, "figure")])
    return Levenshtein.normalized_similarity(wanted, list(filter(set(wanted).__contains__, _words(result))))


def _tables(blocks: Blocks) -> Iterator[list[TableCell]]:
    for block in blocks:
        if block.cells:
            yield [
                (cell.row, cell.row + cell.row_span - 1, cell.column, cell.column + cell.column_span - 1, name)
                for cell in block.cells
                for name in ["x".join(map(str, sorted(word for line in cell.lines for word in line)))]
            ]
