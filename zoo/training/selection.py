"""Choosing among candidates: epochs, precisions, vocabularies or a pipeline's parts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Candidate(Generic[T]):
    """Something that could be kept, with its validation metrics."""

    value: T
    metrics: dict[str, float]
    #: By how much of the score it must lead, because it is slower or riskier than the others.
    margin: float = 0.0


def choose(candidates: list[Candidate[T]], score: Callable[[dict[str, float]], float]) -> Candidate[T]:
    """The one with the highest score after its margin, and the first of equals."""
    return max(candidates, key=lambda candidate: score(candidate.metrics) - candidate.margin)
