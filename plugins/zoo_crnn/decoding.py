"""The best-path CTC decoder."""

import numpy as np

from zoo.arrays import Array
from zoo.results import Reading

#: With an allowlist, a character less likely than this is dropped rather than forced into the text.
PLAUSIBLE = 1e-4


def decode(classes: Array, probabilities: Array, alphabet: list[str], gate: int, allowed: Array | None) -> Reading:
    """One line from its frames' candidates. The confidence is the product of its characters' probabilities."""
    best, likelihood = classes[:, 0], probabilities[:, 0]
    # Ideographs are many frames wide, so two on adjacent frames are rival readings of one.
    runs = np.minimum(best, gate)
    starts = np.flatnonzero(np.diff(runs, prepend=-1))
    peaks = np.lexsort((-likelihood, np.repeat(starts, np.diff(starts, append=len(runs)))))[starts]
    frames = peaks[best[peaks] > 0]
    ranks = np.zeros(len(frames), int)
    if allowed is not None:
        usable = allowed[classes[frames]] & (probabilities[frames] > PLAUSIBLE)
        frames, ranks = frames[usable.any(axis=1)], usable.argmax(axis=1)[usable.any(axis=1)]

    text, offsets, confidence = "", [], 1.0
    for frame, number, probability in zip(
        frames.tolist(), classes[frames, ranks].tolist(), probabilities[frames, ranks].tolist(), strict=True
    ):
        character = alphabet[number - 1]
        if character != " " or text[-1:].strip():
            text += character
            offsets.append((frame + 0.5) / len(best))
            confidence *= probability
    text = text.rstrip(" ")
    return Reading(text, round(confidence, 6) if text else 0.0, offsets[: len(text)])
