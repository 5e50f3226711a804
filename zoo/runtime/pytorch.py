"""Prediction on PyTorch, and the passage between its modules and plain arrays."""

import math
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache

import torch
from torch import nn

from zoo.arrays import Array, Batch
from zoo.errors import ZooError
from zoo.parallel import pool


class TorchRunner:
    def __init__(self, predictor: nn.Module, device: str, half: bool = False) -> None:
        self.predictor, self.device = predictor, torch.device(device)
        self.half = half and self.device.type == "cuda"
        self._modules = list(predictor.modules())

    def __call__(self, batch: Batch) -> list[Array]:
        # PyTorch has threads of its own, and cuDNN plans once for each caller. So there is one for each precision,
        # which lets a detector and a recogniser overlap, and only one of them sets cuDNN's process-wide flags.
        return pool("float16" if self.half else "float32", 1).submit(self._run_or_refuse, batch).result()

    def _run_or_refuse(self, batch: Batch) -> list[Array]:
        # The error's traceback holds tensors, which must be freed for a retry.
        with suppress(torch.OutOfMemoryError), torch.no_grad(), self._precision(), self._own_stream():
            return self._run(batch)
        raise ZooError(f"{self.device} ran out of memory. Free some of it, or use the device 'cpu'.")

    def _run(self, batch: Batch) -> list[Array]:
        if any(module.training for module in self._modules):  # Asking is many times quicker than setting.
            self.predictor.eval()
        outputs = self.predictor(*(torch.tensor(array, device=self.device) for array in batch.values()))
        outputs = outputs if isinstance(outputs, tuple) else (outputs,)
        return [(output.float() if output.is_floating_point() else output).cpu().numpy() for output in outputs]

    def _precision(self) -> AbstractContextManager[object]:
        if self.half:
            return torch.autocast("cuda", torch.float16)
        # TF32, like float16, rounds differently for each batch shape: enough to move a confidence by 0.02.
        return torch.backends.cudnn.flags(enabled=True, allow_tf32=False)

    def _own_stream(self) -> AbstractContextManager[object]:
        if self.device.type != "cuda":
            return nullcontext()
        stream = _stream(self.device, self.half)
        stream.wait_stream(torch.cuda.default_stream(self.device))  # A training step may still be under way there.
        return torch.cuda.stream(stream)


@cache
def _stream(device: torch.device, half: bool) -> torch.cuda.Stream:
    """One for each thread, since memory that a stream has used is kept for it."""
    return torch.cuda.Stream(device)


def restore(network: nn.Module, tensors: dict[str, Array], device: str, name: str) -> nn.Module:
    if tensors:
        try:
            network.load_state_dict({key: torch.tensor(value) for key, value in tensors.items()})
        except RuntimeError:
            raise ZooError(
                f"These settings change the network of {name}, so its weights do not fit. "
                "Use pretrained=False (--from-scratch) and train it."
            ) from None
    for module in network.modules():
        if isinstance(module, nn.Conv2d):
            # Not `contiguous`, which leaves a kernel of one channel as it is, and its output in the slow layout.
            module.weight.data = module.weight.data.to(memory_format=torch.channels_last)
    return network.to(device).eval()


def state_arrays(network: nn.Module, half: bool = False) -> dict[str, Array]:
    return {
        name: (tensor.half() if half and _fits_half(tensor) else tensor).cpu().contiguous().numpy().copy()
        for name, tensor in network.state_dict().items()
    }


def round_to_half(network: nn.Module) -> None:
    """Round in place, so that a graph made afterwards matches the float16 weights that are saved."""
    for tensor in network.state_dict().values():
        if _fits_half(tensor):
            tensor.copy_(tensor.half())


def _fits_half(tensor: torch.Tensor) -> bool:
    # Vectors are small, and a running variance can overflow float16.
    return tensor.is_floating_point() and tensor.ndim > 1


def first_kernels(network: nn.Module) -> list[Array]:
    """One picture for each unit of the first convolution or dense layer; none if there is no such layer."""
    layers = (module for module in network.modules() if isinstance(module, nn.Conv2d | nn.Conv1d | nn.Linear))
    if (layer := next(layers, None)) is None:
        return []
    weights = layer.weight.detach().float().cpu()
    if weights.ndim == 4:
        weights = weights.permute(0, 2, 3, 1) if weights.shape[1] == 3 else weights.mean(1)
    elif weights.ndim == 3:  # A row for each token of the window.
        weights = weights.transpose(1, 2)
    else:
        side = math.isqrt(weights.shape[1])
        weights = weights.reshape(len(weights), side if side**2 == weights.shape[1] else 1, -1)
    return list(weights.numpy())


def fingerprint(network: nn.Module) -> list[float]:
    """A quick summary that changes when the weights do."""
    tensors = network.state_dict().values()
    return torch.stack([(tensor.sum() + tensor.abs().sum()).float() for tensor in tensors]).tolist()
