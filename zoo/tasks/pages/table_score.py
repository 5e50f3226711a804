"""The ICDAR 2013 competition's score for tables: each filled cell's nearest filled neighbours, right and below."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import mean

from zoo.results import Table
from zoo.samples import TableCell


def table_scores(
    truths: Sequence[Sequence[Sequence[TableCell]]], results: Sequence[Sequence[Table]]
) -> dict[str, float]:
    """Precision and recall are averaged over documents, so that a long table counts no more than a short one."""
    return cell_scores(truths, [[*map(_cells, tables)] for tables in results])


def cell_scores(
    truths: Sequence[Sequence[Sequence[TableCell]]], results: Sequence[Sequence[Sequence[TableCell]]]
) -> dict[str, float]:
    shares = []
    for truth, tables in zip(truths, results, strict=True):
        wanted, found = _relations(truth), _relations(tables)
        matched = (wanted & found).total()
        shares.append([matched / max(side.total(), 1) if wanted or found else 1.0 for side in (found, wanted)])
    precision, recall = map(mean, zip(*shares, strict=True))
    f1 = 2 * precision * recall / (precision + recall) if precision else 0.0
    return {"table_f1": f1, "table_precision": precision, "table_recall": recall}


def _cells(table: Table) -> list[TableCell]:
    return [
        (row, row + down - 1, column, column + across - 1, text)
        for row, texts in enumerate(table.rows)
        for column, text in enumerate(texts)
        for down, across in [table.spans.get((row, column), (1, 1))]
    ]


def _relations(tables: Iterable[Sequence[TableCell]]) -> Counter[tuple[str, str, str]]:
    """Cells are known by their letters and digits."""
    relations: Counter[tuple[str, str, str]] = Counter()
    for cells in tables:
        names, lanes = {}, defaultdict(list)
        for number, (top, bottom, left, right, text) in enumerate(cells):
            if text.strip():
                names[number] = "".join(sign for sign in unicodedata.normalize("NFKC", text).upper() if sign.isalnum())
                for row in range(top, bottom + 1):
                    lanes["right", row].append((left, number))
                for column in range(left, right + 1):
                    lanes["below", column].append((top, number))
        pairs = {
            (way, one, other) for (way, _), lane in lanes.items() for (_, one), (_, other) in pairwise(sorted(lane))
        }
        relations.update((way, names[one], names[other]) for way, one, other in pairs)
    return relations
