"""On a CPU a small network reads each line first, and the full one reads only the places that it doubts."""

from collections.abc import Callable

import numpy as np

from zoo.arrays import Array
from zoo_crnn.preprocess import FRAME, STRIDE

#: Each frame's likeliest classes and their probabilities, both (frames, candidates).
Frames = tuple[Array, Array]

#: The full network sees so many frames on each side of a doubted one. It is not trusted on the outer few.
CONTEXT, EDGE = 8, 3
#: The two may place a character some frames apart, so they are joined only where they agree for this many.
AGREE = 4
#: Beyond this share of a line, it reads all of it.
MOST = 0.75


def read_drafted(
    line: Array,
    draft: Callable[[Array], Frames],
    full: Callable[[Array], Frames],
    doubts: Callable[[Frames], list[int]],
) -> Frames:
    """The draft's frames, with the full network's in place of those that `doubts` names."""
    classes, probabilities = frames = draft(line)
    if not (doubted := doubts(frames)):
        return frames
    shown, step = np.zeros(len(classes), bool), STRIDE // FRAME
    for frame in doubted:
        shown[max(0, frame - CONTEXT) // step * step : ((frame + CONTEXT) // step + 1) * step] = True
    if np.count_nonzero(shown) > MOST * len(shown):
        return full(line)
    # End to end in one call, since the seams lie in the frames that are not trusted.
    their_classes, their_probabilities = classes.copy(), probabilities.copy()
    their_classes[shown], their_probabilities[shown] = full(line[:, shown.repeat(FRAME)])
    differ = (their_classes[:, 0] != classes[:, 0]).tolist()
    for frame in doubted:
        start, end = frame, frame + 1
        while any(differ[max(0, start - AGREE) : start]):
            start -= 1
        while any(differ[end : end + AGREE]):
            end += 1
        if not shown[max(0, start - EDGE) : end + EDGE].all():
            return full(line)
        classes[start:end], probabilities[start:end] = their_classes[start:end], their_probabilities[start:end]
    return classes, probabilities


def doubted_frames(frames: Frames, shapes: Array, gate: int, least: float) -> list[int]:
    """Where the text is less likely than `least`.

    It is no doubt of the text that a character may start a frame sooner or later. Its
    probability is gathered on its frame, in place.
    """
    classes, probabilities = frames
    unsure = np.flatnonzero(probabilities[:, 0] < least).tolist()
    if not unsure:
        return []
    seen, likely = shapes[classes].tolist(), probabilities.tolist()
    best, doubted = [0, *(candidates[0] for candidates in seen), 0], []
    for frame in unsure:
        before, own, after = best[frame : frame + 3]
        # Class 0 also stands for "some ideograph" where that is not the best guess.
        harmless = {before, own, after, 0} if own or max(before, after) >= gate else {before, after} - {0}
        pairs = list(zip(seen[frame], likely[frame], strict=True))
        # An ideograph's candidates lack the blank, so they do not add up to 1.
        whole = sum(likely[frame]) if own >= gate else 1
        stray = whole - likely[frame][0] - sum(p for shape, p in pairs[1:] if shape in harmless)
        near = range(max(0, frame - 1), min(frame + 2, len(seen))) if own else ()
        gathered = sum(p for at in near for shape, p in zip(seen[at], likely[at], strict=True) if shape == own)
        between_twins = before and before == after
        if between_twins or stray > 1 - least or (own and gathered < least):
            doubted.append(frame)
        elif own:
            probabilities[frame, 0] = min(gathered, 1 - stray)
    return doubted
