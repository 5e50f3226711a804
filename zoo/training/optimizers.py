"""Optimisers, their schedules, and their state as plain arrays."""

from typing import Any

import torch
from torch import nn

from zoo.arrays import Array
from zoo.training.settings import Settings

PLATEAU_EPOCHS = 2
PLATEAU_FACTOR = 0.3


def has_bfloat16(device: str) -> bool:
    """Whether the hardware multiplies bfloat16 itself. Emulated, it is far slower than float32."""
    if device.startswith("cuda"):
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device == "cpu" and (torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())


def make_optimizer(
    network: nn.Module, settings: Settings, groups: list[dict[str, Any]] | None
) -> torch.optim.Optimizer:
    groups = groups or _usual_groups(network, settings)
    shared: dict[str, Any] = {"lr": settings.learning_rate, "weight_decay": settings.weight_decay}
    if settings.momentum is not None:
        adam = settings.optimizer.startswith("adam")
        shared |= {"betas": (settings.momentum, 0.999)} if adam else {"momentum": settings.momentum}
    if settings.optimizer == "muon":
        from timm.optim.muon import Muon

        from zoo.training.muon import Float32Muon

        muon = Muon if has_bfloat16(next(network.parameters()).device.type) else Float32Muon
        return muon(groups, **shared)
    if settings.optimizer == "sgd":
        return torch.optim.SGD(groups, nesterov=shared.setdefault("momentum", 0.9) > 0, **shared)
    return (torch.optim.AdamW if settings.optimizer == "adamw" else torch.optim.Adam)(groups, fused=True, **shared)


def _usual_groups(network: nn.Module, settings: Settings) -> list[dict[str, Any]]:
    learnt = {name: value for name, value in network.named_parameters() if value.requires_grad}
    matrices = {name: value for name, value in learnt.items() if value.ndim > 1}
    vectors = {"params": [value for value in learnt.values() if value.ndim <= 1], "weight_decay": 0.0}
    if settings.optimizer != "muon":
        return [{"params": list(matrices.values())}, vectors]
    # Muon suits hidden layers; tables indexed by label learn better with AdamW.
    tables = [matrices.pop(name) for name in list(matrices) if "head" in name or "embedding" in name]
    return [{"params": list(matrices.values())}, {"params": tables, "use_fallback": True}, vectors]


def learning_rate(settings: Settings, progress: float, plateaus: int) -> float:
    """The rate at `progress` (0 to 1) through the run, after `plateaus` stalls of the validation score."""
    if settings.schedule == "plateau":
        return settings.learning_rate * PLATEAU_FACTOR**plateaus
    if settings.schedule == "constant":
        return settings.learning_rate
    rising = progress / settings.warmup if settings.warmup else 1
    return settings.learning_rate * max(0.005, min(rising, (1 - progress) / (1 - settings.warmup)))


def optimizer_arrays(optimizer: torch.optim.Optimizer) -> dict[str, Array]:
    return {
        f"{index}/{name}": value.cpu().contiguous().numpy()
        for index, state in optimizer.state_dict()["state"].items()
        for name, value in state.items()
        if isinstance(value, torch.Tensor)
    }


def restore_optimizer(optimizer: torch.optim.Optimizer, arrays: dict[str, Array]) -> None:
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    state: dict[int, dict[str, torch.Tensor]] = {}
    for key, array in arrays.items():
        index, name = key.split("/")
        value, parameter = torch.tensor(array), parameters[int(index)]
        # Fused kernels need the state laid out in memory as its parameter is.
        laid_out = torch.empty_like(parameter).copy_(value) if value.shape == parameter.shape else value
        state.setdefault(int(index), {})[name] = laid_out
    optimizer.load_state_dict({"state": state, "param_groups": optimizer.state_dict()["param_groups"]})
