"""Images whose names carry their label: MJSynth's 12_TEXT_345.jpg, and trdg's TEXT_12.jpg and 12_TEXT.jpg."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from zoo.samples import Sample

MJSYNTH = re.compile(r"\d+_(?P<text>.+)_(?P<number>\d+)")
TEXT_FIRST = re.compile(r"(?P<text>.+)_(?P<number>\d+)")
NUMBER_FIRST = re.compile(r"(?P<number>\d+)_(?P<text>.+)")
#: How cameras, scanners and cropping tools name files, which says nothing of their text.
SERIAL_NAME = re.compile(r"(img|image|dsc|scan|page|crop|line|word|screenshot|\d{8})(_|$)|.*_crop$", re.IGNORECASE)


def read_named_files(files: Sequence[Path]) -> list[Sample]:
    """Nothing, unless all the names follow one pattern and differ as texts do."""
    readings = []
    for pattern in (MJSYNTH, TEXT_FIRST, NUMBER_FIRST):
        matches = [match for file in files if (match := pattern.fullmatch(file.stem))]
        if files and len(matches) == len(files):
            readings.append(matches)
    if not readings:
        return []
    # In 3_4711.jpg either could be the text, and the one that counts the files is not.
    chosen = (
        readings[0] if len(readings) != 2 else min(readings, key=lambda found: max(int(m["number"]) for m in found))
    )
    texts = [unicodedata.normalize("NFC", match["text"]) for match in chosen]
    starts = Counter(text.partition("_")[0] for text in texts)
    if sum(bool(SERIAL_NAME.match(text)) for text in texts) > len(texts) / 2 or (len(starts) == 1 and len(texts) > 1):
        return []
    return [Sample(file, text, str(file)) for file, text in zip(files, texts, strict=True)]
