"""Optimisers, their schedules, and their state as plain arrays."""

from collections.abc import Collection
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
    return device == "cpu" and any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))


def autocast_type(device: str, precision: str) -> torch.dtype | None:
    if precision == "auto":
        precision = "bf16" if has_bfloat16(device) else "fp16" if device.startswith("cuda") else "no"
    return {"bf16": torch.bfloat16, "fp16": None if device == "cpu" else torch.float16}.get(precision)


def make_optimizer(
    network: nn.Module, settings: Settings, groups: list[dict[str, Any]] | None = None, tables: Collection[str] = ()
) -> torch.optim.Optimizer:
    """Without `groups`, vectors have no weight decay, and Muon leaves the `tables` to AdamW."""
    groups = groups or _usual_groups(network, settings, tables)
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


def label_tables(network: nn.Module, heads: Collection[str]) -> list[str]:
    """The names of the heads' and the embeddings' parameters. Muon suits only hidden layers."""
    layers = dict(network.named_modules())
    weighted = [path for path, layer in layers.items() if any(value.ndim > 1 for value in layer.parameters(False))]
    chosen = [*(heads or weighted[-1:]), *(path for path in weighted if isinstance(layers[path], nn.Embedding))]
    return [name for path in chosen if path in layers for name, _ in layers[path].named_parameters(path)]


def _usual_groups(network: nn.Module, settings: Settings, tables: Collection[str]) -> list[dict[str, Any]]:
    learnt = {name: value for name, value in network.named_parameters() if value.requires_grad}
    matrices = {name: value for name, value in learnt.items() if value.ndim > 1}
    vectors = {"params": [value for value in learnt.values() if value.ndim <= 1], "weight_decay": 0.0}
    if settings.optimizer != "muon":
        return [{"params": list(matrices.values())}, vectors]
    fallback = [matrices.pop(name) for name in list(matrices) if name in tables]
    return [{"params": list(matrices.values())}, {"params": fallback, "use_fallback": True}, vectors]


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
