"""Chooses the device. A machine without an NVIDIA driver is settled without importing torch."""

import ctypes
import re
import sys
from functools import cache

from zoo.errors import ZooError

DRIVER = "nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1"


def resolve_device(device: str) -> str:
    if device == "auto":
        return "cpu" if why_no_cuda() else "cuda"
    if cuda := re.fullmatch(r"cuda(?::(\d+))?", device):
        if reason := why_no_cuda():
            raise ZooError(f"No usable GPU: {reason}. Use the device 'cpu' or 'auto'.")
        if int(cuda[1] or 0) >= _gpu_count():
            raise ZooError(f"There is no {device}: this machine has {_gpu_count()} GPU(s), counted from 0.")
    elif device == "mps":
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
    import torch

    return None if torch.cuda.is_available() else f"PyTorch {torch.__version__} cannot use this card or driver"


def _gpu_count() -> int:
    driver = ctypes.CDLL(DRIVER)
    count = ctypes.c_int(0)
    if driver.cuInit(0) or driver.cuDeviceGetCount(ctypes.byref(count)):
        return 0
    return count.value
