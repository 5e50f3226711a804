"""Training lines as the detector cuts them, with their text taken from a page's labels."""

import re
from itertools import pairwise

import numpy as np
from rapidfuzz import fuzz

from zoo import PageLabel, Region
from zoo.arrays import Array
from zoo.geometry import overlap
from zoo.results import Line

#: How alike, out of 100, a reading and its label must be: where the boxes agree, and where only the text does.
ALIKE_BY_BOX, ALIKE_BY_TEXT = 60, 80
#: A shorter reading could be a misreading of many places in a page's text.
LEAST_FOR_SEARCH = 8
IN_WORD = re.compile(r"[^\s\u3000-\u9fff\uff00-\uffef]")


def label_lines(lines: list[Line], label: PageLabel) -> list[Region]:
    """The found lines whose text is known, then the labelled boxes that none of those covers."""
    regions = label.regions or []
    extents = np.array([[*region.polygon.min(0), *region.polygon.max(0)] for region in regions]).reshape(-1, 4)
    found, used = [], set()
    for line in lines:
        box = np.array(line.polygon, np.float32)
        if label.regions is None:
            text = _passage(line.text, label.text)
        else:
            near = np.flatnonzero(((extents[:, :2] < box.max(0)) & (extents[:, 2:] > box.min(0))).all(axis=1))
            text, covered = _from_boxes(line.text, box, {int(index): regions[index] for index in near})
            used.update(covered)
        if text:
            found.append(Region(box, text))
    return found + [region for index, region in enumerate(regions) if index not in used]


def _from_boxes(reading: str, box: Array, near: dict[int, Region]) -> tuple[str, list[int]]:
    """The line's text, and the boxes that lie wholly in it."""
    areas = {index: overlap(box, region.polygon) for index, region in near.items()}
    members = [index for index, (shared, *own) in areas.items() if shared > 0.5 * min(own)]
    if not members or any(near[index].ignore or not near[index].text for index in members):
        return "", []
    run = box[1] - box[0]
    along = {index: (near[index].polygon - box[0]) @ run / max(run @ run, 1) for index in members}
    members.sort(key=lambda index: along[index].mean())
    if any(along[second].mean() < along[first].max() for first, second in pairwise(members)):
        return "", []  # The boxes lie one above the other.
    text = " ".join(near[index].text for index in members)
    slack = 0.7 * np.hypot(*(box[3] - box[0])) / max(np.hypot(*run), 1)
    if any(places.min() < -slack or places.max() > 1 + slack for places in along.values()):
        return _passage(reading, text), []
    return (text, members) if fuzz.ratio(reading.lower(), text.lower()) >= ALIKE_BY_BOX else ("", [])


def _passage(reading: str, text: str) -> str:
    """The whole words of `text` that `reading` is a reading of, or nothing."""
    text = " ".join(text.split())
    folded = [character.lower() for character in text]
    match = fuzz.partial_ratio_alignment([character.lower() for character in reading], folded)
    if match is None:
        return ""

    def nearby_edges(place: int) -> list[int]:
        places = range(max(0, place - 4), min(len(text), place + 4) + 1)
        return [at for at in places if at in (0, len(text)) or not all(map(IN_WORD.match, text[at - 1 : at + 1]))]

    rivals = [
        text[start:end].strip() for start in nearby_edges(match.dest_start) for end in nearby_edges(match.dest_end)
    ]
    best = max(rivals, key=lambda rival: (fuzz.ratio(reading.lower(), rival.lower()), len(rival)), default="")
    needed = ALIKE_BY_TEXT if len(reading) >= LEAST_FOR_SEARCH else 100
    return best if fuzz.ratio(reading.lower(), best.lower()) >= needed else ""
