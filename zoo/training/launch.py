"""This process's place in a run that `torchrun` or `accelerate launch` started. Both tell it by the environment."""

import os

from zoo.errors import ZooError
from zoo.runtime.devices import resolve_device, why_no_cuda


def is_launched() -> bool:
    return int(os.environ.get("LOCAL_RANK", -1)) >= 0


def is_first() -> bool:
    """Whether this process is the one that prints and writes."""
    return not is_launched() or os.environ.get("RANK", "0") == "0"


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", 1)) if is_launched() else 1


def require_one_process(name: str) -> None:
    """For a model that trains outside the shared loop."""
    if process_count() > 1:
        raise ZooError(f"{name} trains in one process. Use no launcher, or train its parts by themselves.")


def own_device(device: str) -> str:
    """`device`, with the card that is this process's own."""
    if not is_launched() or device == "cpu" or (device == "auto" and why_no_cuda()):
        return resolve_device(device)
    # All processes need the same kind of device, so one whose card is unusable stops instead of taking the CPU.
    card = f"cuda:{os.environ['LOCAL_RANK']}"
    if device not in ("auto", "cuda", card):
        raise ZooError(
            f"Under a launcher each process takes a card of its own, so the device is auto, cuda or cpu, not {device}. "
            "Choose the cards with CUDA_VISIBLE_DEVICES."
        )
    return resolve_device(card)
