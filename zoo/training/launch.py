"""How many processes a launcher started, and which card is this one's. Launchers tell both by the environment."""

import os

from zoo.errors import ZooError
from zoo.parallel.ranks import is_launched
from zoo.runtime.devices import resolve_device, why_no_cuda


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
