"""Definitions and product names from WordNet's data files."""

from collections.abc import Iterator

_ARTIFACTS, _FOODS = "06", "13"
_AISLES = frozenset(
    {
        "appliance", "brush", "cleansing_agent", "clothing", "cutlery", "electrical_device", "fastener",
        "footwear", "furniture", "hand_tool", "hardware", "kitchen_utensil", "lamp", "plaything",
        "power_tool", "tableware", "tape", "toiletry", "writing_implement", "bag", "box", "bottle",
        "notebook", "folder", "envelope", "eraser", "stapler", "adhesive", "paint", "pipe", "valve",
    }
)  # fmt: skip


def glosses(data: bytes) -> Iterator[str]:
    for _, gloss in _synsets(data):
        yield gloss


def products(data: bytes) -> Iterator[str]:
    """Every food, and every kind of the things that shops sell."""
    synsets = {fields[0]: fields for fields, _ in _synsets(data) if fields[1] in (_ARTIFACTS, _FOODS)}
    queue = [key for key, fields in synsets.items() if fields[1] == _FOODS or fields[4] in _AISLES]
    while queue:
        if fields := synsets.pop(queue.pop(), None):
            yield from (lemma.replace("_", " ") for lemma in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
            queue.extend(fields[index + 1] for index, field in enumerate(fields) if field == "~")


def _synsets(data: bytes) -> Iterator[tuple[list[str], str]]:
    for line in data.decode("utf-8", "replace").splitlines():
        fields, _, gloss = line.partition(" | ")
        if gloss and line[0].isdigit():
            yield fields.split(), gloss
