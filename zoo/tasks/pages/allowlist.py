"""What an allowlist makes of a line. Leaving characters out must not make another number of it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from zoo.results import UNREAD, Reading

MINUS = "-−–—－"
SIGNS = f"{MINUS}.,．，{UNREAD}"
#: What belongs to the number that follows it, and to the one before it.
LEADING = re.compile(rf"[{MINUS}]\W{{0,2}}$|(?<!\w)[.,]$|{UNREAD}$")
TRAILING = re.compile(rf"[{MINUS}{UNREAD}](?!\w)")


class Seen(NamedTuple):
    """A character as it was read."""

    character: str
    offset: float
    #: The likeliest allowed character in its place, if any is plausible, and that one's probability.
    allowed: str
    probability: float


def restricted(characters: Iterable[Seen], spaces: bool) -> Reading:
    """The allowed characters, with U+FFFD and no confidence where others were inside a word or were a number's sign."""
    text, offsets, confidence = "", [], 1.0
    omitted: list[Seen] = []
    for seen in [*characters, None]:
        if seen and not _is_kept(seen):
            omitted.append(seen)
            continue
        following, gap = seen.allowed if seen else "", "".join(each.character for each in omitted)
        inside = text and following and gap.strip() and not (spaces and " " in gap)
        trailing = text[-1:].isdigit() and TRAILING.match(gap)
        leading = following.isdigit() and LEADING.search(gap)
        space = " " * bool(text and following and spaces and " " in gap)
        filling = UNREAD if inside else UNREAD * bool(trailing) + space + UNREAD * bool(leading)
        text += filling
        offsets += [omitted[0].offset] * len(filling) if filling else []
        omitted = []
        if seen:
            text += following
            offsets.append(seen.offset)
            confidence *= seen.probability
    return Reading(text, float(f"{confidence:.6g}") if text and UNREAD not in text else 0.0, offsets)


def _is_kept(seen: Seen) -> bool:
    """l may become 1, but a point or a minus may not. Spaces are settled with what is left out around them."""
    if not (seen.character.strip() and seen.allowed.strip()):
        return False
    return not (seen.character in SIGNS and seen.allowed.isalnum())
