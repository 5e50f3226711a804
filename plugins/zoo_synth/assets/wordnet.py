"""Definitions and product names from WordNet's data files."""

from collections.abc import Iterator

from .manifest import read_manifest

_ARTIFACTS, _FOODS = "06", "13"


def glosses(data: bytes) -> Iterator[str]:
    for _, gloss in _synsets(data):
        yield gloss


def products(data: bytes) -> Iterator[str]:
    """Every food, and every kind of the things that shops sell."""
    synsets = {fields[0]: fields for fields, _ in _synsets(data) if fields[1] in (_ARTIFACTS, _FOODS)}
    goods = read_manifest()["goods"]
    queue = [key for key, fields in synsets.items() if fields[1] == _FOODS or fields[4] in goods]
    while queue:
        if fields := synsets.pop(queue.pop(), None):
            yield from (lemma.replace("_", " ") for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
            queue.extend(fields[index + 1] for index, field in enumerate(fields) if field == "~")


def _synsets(data: bytes) -> Iterator[tuple[list[str], str]]:
    for line in data.decode("utf-8", "replace").splitlines():
        fields, _, gloss = line.partition(" | ")
        if gloss and line[0].isdigit():
            yield fields.split(), gloss
