"""How far a text box shrinks to its core, and the exact way back."""

import math


def shrink_distance(width: float, height: float, ratio: float) -> float:
    """The paper's D = A(1 − r²) / L."""
    return width * height * (1 - ratio**2) / (2 * (width + height))


def unclip_distance(width: float, height: float, ratio: float) -> float:
    """The D that left a core of this size: the positive root of the formula above, for a rectangle."""
    share = 1 - ratio**2
    a, b, c = 8 - 4 * share, 2 * (1 - share) * (width + height), -share * width * height
    return (-b + math.sqrt(b * b - 4 * a * c)) / (2 * a)
