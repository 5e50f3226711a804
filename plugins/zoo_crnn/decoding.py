"""The best-path CTC decoder."""

from zoo.arrays import Array
from zoo.results import Reading
from zoo.tasks.allowlist import Seen, restricted

#: With an allowlist, a character less likely than this is left out rather than forced into the text.
PLAUSIBLE = 1e-4


def decode(classes: Array, probabilities: Array, alphabet: list[str], gate: int, allowed: Array | None) -> Reading:
    """One line from its frames' candidates. The confidence is the product of its characters' probabilities."""
    best, likelihood = classes[:, 0].tolist(), probabilities[:, 0].tolist()
    peaks = _peaks(best, likelihood, gate)
    if allowed is not None:
        seen = [_seen(classes[at], probabilities[at], (at + 0.5) / len(best), alphabet, allowed) for at in peaks]
        return restricted(seen, spaces=" " in alphabet and bool(allowed[alphabet.index(" ") + 1]))
    text, offsets, confidence = "", [], 1.0
    for frame in peaks:
        character = alphabet[best[frame] - 1]
        if character != " " or text[-1:].strip():
            text += character
            offsets.append((frame + 0.5) / len(best))
            confidence *= likelihood[frame]
    text = text.rstrip(" ")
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
