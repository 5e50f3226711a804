"""The best-path CTC decoder."""

from zoo.arrays import Array
from zoo.results import Reading

#: With an allowlist, a character less likely than this is dropped rather than forced into the text.
PLAUSIBLE = 1e-4


def decode(classes: Array, probabilities: Array, alphabet: list[str], gate: int, allowed: Array | None) -> Reading:
    """One line from its frames' candidates. The confidence is the product of its characters' probabilities."""
    best, likelihood = classes[:, 0].tolist(), probabilities[:, 0].tolist()
    text, offsets, confidence = "", [], 1.0
    for frame in _peaks(best, likelihood, gate):
        number, probability = best[frame], likelihood[frame]
        if allowed is not None:
            usable = allowed[classes[frame]] & (probabilities[frame] > PLAUSIBLE)
            if not usable.any():
                continue
            number, probability = classes[frame, usable.argmax()], float(probabilities[frame, usable.argmax()])
        character = alphabet[number - 1]
        if character != " " or text[-1:].strip():
            text += character
            offsets.append((frame + 0.5) / len(best))
            confidence *= probability
    text = text.rstrip(" ")
    # Significant digits: a long line's product is tiny, and rounded to zero it would pass for a smudge.
    return Reading(text, float(f"{confidence:.6g}") if text else 0.0, offsets[: len(text)])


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
