"""The best-path CTC decoder."""

import numpy as np

from zoo.arrays import Array
from zoo.results import UNREAD, Reading
from zoo.tasks.recognition import FOLDED, Seen, one_script_a_word, restricted, unmixed

#: With an allowlist, a character less likely than this is left out rather than forced into the text.
PLAUSIBLE = 1e-4
#: A frame this sure of its best class leaves nothing worth gathering.
CERTAIN = 0.999


def shapes_of(alphabet: list[str], allowlist: str | None = None) -> Array:
    """For each class, the one that stands for all those of its shape: one in `allowlist`, if there is one."""
    first: dict[str, int] = {}
    for number, label in sorted(enumerate(alphabet, 1), key=lambda pair: pair[1] not in (allowlist or "")):
        first.setdefault(FOLDED.get(label, label), number)
    return np.array([0, *(first[FOLDED.get(label, label)] for label in alphabet)])


def pool_look_alikes(classes: Array, probabilities: Array, shapes: Array) -> tuple[Array, Array]:
    """Each frame's candidates, with the probability of a shape gathered on its likeliest letter."""
    classes, probabilities = classes.copy(), probabilities.copy()
    frames = np.flatnonzero(probabilities[:, 0] < CERTAIN)
    for frame, row, likely in zip(
        frames, shapes[classes[frames]].tolist(), probabilities[frames].tolist(), strict=True
    ):
        firsts = [row.index(shape) if shape else rank for rank, shape in enumerate(row)]
        if len(set(firsts)) < len(row):
            pooled = np.bincount(firsts, likely, len(row))
            order = np.argsort(-pooled, kind="stable")
            classes[frame], probabilities[frame] = classes[frame, order], pooled[order].clip(max=1)
    return classes, probabilities


def decode(
    classes: Array, probabilities: Array, alphabet: list[str], gate: int, shapes: Array, allowed: Array | None
) -> Reading:
    """One line from its frames' candidates. The confidence is the product of its characters' probabilities."""
    best, likelihood = classes[:, 0].tolist(), probabilities[:, 0].tolist()
    peaks = _peaks(shapes[classes[:, 0]].tolist(), likelihood, gate)
    if allowed is not None:
        classes = np.where(allowed[classes], classes, shapes[classes])
        seen = [_seen(classes[at], probabilities[at], (at + 0.5) / len(best), alphabet, allowed) for at in peaks]
        return restricted(seen, spaces=" " in alphabet and bool(allowed[alphabet.index(" ") + 1]))
    text, confidence = "", 1.0
    offsets: list[float] = []
    for frame in peaks:
        character = alphabet[best[frame] - 1]
        if character == "−" and text[-1:].isalnum():  # Inside a date or a code, the same stroke is a hyphen.
            character = "-"
        if character == UNREAD and text.rstrip(" ").endswith(UNREAD):  # One mark stands for a run of such words.
            text = text.rstrip(" ")
            del offsets[len(text) :]
        elif character != " " or text[-1:].strip():
            text += character
            offsets.append((frame + 0.5) / len(best))
            confidence *= likelihood[frame]

    def rivals(place: int) -> list[tuple[str, float]]:
        frame = int(offsets[place] * len(best))
        pairs = zip(classes[frame].tolist(), probabilities[frame].tolist(), strict=True)
        return [(alphabet[number - 1], probability) for number, probability in pairs if number]

    text, share = unmixed(text.rstrip(" "), rivals)
    text, confidence = one_script_a_word(text), confidence * share
    # Significant digits: a long line's product is tiny, and rounded to zero it would pass for a smudge.
    return Reading(text, float(f"{confidence:.6g}") if text else 0.0, offsets[: len(text)])


def _seen(classes: Array, probabilities: Array, offset: float, alphabet: list[str], allowed: Array) -> Seen:
    usable = allowed[classes] & (probabilities > PLAUSIBLE)
    rank = int(usable.argmax())
    choice = alphabet[classes[rank] - 1] if usable.any() else ""
    return Seen(alphabet[classes[0] - 1], offset, choice, float(probabilities[rank]))


def _peaks(best: list[int], likelihood: list[float], gate: int) -> list[int]:
    """The likeliest frame of each run of one character. On so few frames, lists are quicker than arrays."""
    peaks, previous = [], 0
    for frame, number in enumerate(best):
        # Ideographs are many frames wide, so two on adjacent frames are rival readings of one.
        run = number and min(number, gate)
        if run and run != previous:
            peaks.append(frame)
        elif run and likelihood[frame] > likelihood[peaks[-1]]:
            peaks[-1] = frame
        previous = run
    return peaks
