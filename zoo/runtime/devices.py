"""Chooses the device. A machine without an NVIDIA driver is settled without importing torch."""

import ctypes
import logging
import re
import sys
from functools import cache
from importlib.util import find_spec

from zoo.errors import ZooError, require_extra

DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"
#: `auto` passes over a card with less memory free.
LEAST_FREE_BYTES = 2**30


def resolve_device(device: str) -> str:
    if device == "auto":
        return "cpu" if why_no_cuda() else _first_fit_card()
    if cuda := re.fullmatch(r"cuda(?::(\d+))?", device):
        if reason := why_no_cuda():
            raise ZooError(f"No usable GPU: {reason}. Use the device 'cpu' or 'auto'.")
        if int(cuda[1] or 0) >= _gpu_count():
            raise ZooError(f"There is no {device}: this machine has {_gpu_count()} GPU(s), counted from 0.")
        if reason := why_unusable(int(cuda[1] or 0)):
            raise ZooError(f"No usable GPU: {reason}. Use the device 'cpu'.")
    elif device == "mps":
        require_extra("train", "A GPU", "torch")
        import torch

        if not torch.backends.mps.is_available():
            raise ZooError("No usable GPU: PyTorch finds no Apple GPU here. Use the device 'cpu' or 'auto'.")
    elif device != "cpu":
        raise ZooError(f"Unknown device '{device}'. Use auto, cpu, cuda, cuda:N or mps.")
    return device


@cache
def why_no_cuda() -> str | None:
    try:
        ctypes.CDLL(DRIVER)
    except OSError:
        return "no NVIDIA driver is installed"
    if not _gpu_count():
        return "the NVIDIA driver finds no card"
    if not find_spec("torch"):
        return 'the card needs PyTorch, from pip install "plugzoo[train]"'
    import torch

    return None if torch.cuda.is_available() else f"PyTorch {torch.__version__} cannot use this card or driver"


@cache
def why_unusable(card: int) -> str | None:
    """PyTorch calls a card available even if it has no kernels for it, or no room to start. Only a trial tells."""
    import torch

    try:
        ones = torch.ones(1, 1, 2, 2, device=f"cuda:{card}")
        torch.conv2d(ones, ones).item()
    except RuntimeError as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        return f"PyTorch {torch.__version__} cannot run on cuda:{card} ({cause})"
    return None


@cache
def _first_fit_card() -> str:
    """Settled once, so that a model's parts share a device however much memory the first ones take."""
    reasons = []
    for card in range(_gpu_count()):
        if not (reason := why_unusable(card) or _why_full(card)):
            return f"cuda:{card}" if card else "cuda"
        reasons.append(reason)
    logging.getLogger("zoo").warning("warning: using the CPU, since %s.", "; ".join(reasons))
    return "cpu"


def _why_full(card: int) -> str | None:
    import torch

    free = torch.cuda.mem_get_info(card)[0] + torch.cuda.memory_reserved(card)  # What this process holds, it can reuse.
    return f"cuda:{card} has only {free >> 20} MB free" if free < LEAST_FREE_BYTES else None


def _gpu_count() -> int:
    driver = ctypes.CDLL(DRIVER)
    count = ctypes.c_int(0)
    if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)):
        return 0
    return count.value
