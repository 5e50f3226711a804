"""What to do when the GPU's memory runs out."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from zoo.errors import ZooError

FREE_THE_CARD = "Free the card of other programs, or use a smaller model or the device 'cpu'."


@contextmanager
def advising(advice: str) -> Iterator[None]:
    try:
        yield
    except torch.OutOfMemoryError as error:
        traceback.clear_frames(error.__traceback__)  # They hold the tensors that a second try needs room for.
        raise ZooError(f"The GPU ran out of memory. {advice}") from None


def smaller_batches(batch_size: int, accumulate: int, has_run: bool) -> str:
    """Advice that keeps the samples in a step, so that the learning rate still suits."""
    if batch_size == 1:
        return f"It did so with batch_size=1. {FREE_THE_CARD}"
    advice = f"Train with --set batch_size={batch_size // 2} --set accumulate={2 * accumulate}"
    if not has_run:
        return f"{advice}."
    return f"{advice} and a new --out." if batch_size % 2 else f"{advice} --resume."
