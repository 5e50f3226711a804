"""The characters that assets may hold, and the smaller sets that secondary fonts are cut to."""

from functools import cache
from importlib.resources import files
from typing import Literal

Hanzi = Literal["none", "common", "gb2312", "all"]

LIGATURES = "\ufb01\ufb02"
# GB2312 orders its rows by use: the 3,755 common characters end at row 0xD7.
_LAST_ROW = {"common": 0xD7, "gb2312": 0xF7}


def is_hanzi(character: str) -> bool:
    return "\u3400" <= character <= "\u9fff" or character >= "\U00020000"


@cache
def characters(hanzi: Hanzi = "all") -> frozenset[str]:
    """Everything in characters.txt that is not a hanzi, and as many of its hanzi as asked for."""
    everything = frozenset(files("zoo_synth").joinpath("characters.txt").read_text("utf-8").rstrip("\n"))
    if hanzi == "all":
        return everything
    kept = {character for character in everything if not is_hanzi(character)}
    if hanzi != "none":
        for row in range(0xB0, _LAST_ROW[hanzi] + 1):
            for cell in range(0xA1, 0xFF):
                kept.update(bytes([row, cell]).decode("gb2312", "ignore"))
    return everything & kept
