"""timm's Muon, for hardware without bfloat16."""

from typing import Any

import torch
from timm.optim.muon import Muon
from torch.overrides import TorchFunctionMode


class _Float32ForBfloat16(TorchFunctionMode):
    def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: dict[str, Any] | None = None) -> Any:
        kwargs = kwargs or {}
        if kwargs.get("dtype") is torch.bfloat16:
            kwargs = kwargs | {"dtype": torch.float32}
        return func(*args, **kwargs)


class Float32Muon(Muon):
    """timm orthogonalises in bfloat16 and has no option for it. Emulated, those products take most of a step."""

    def step(self, closure: Any = None) -> Any:
        with _Float32ForBfloat16():
            return super().step(closure)  # type: ignore[no-untyped-call]
