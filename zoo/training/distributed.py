"""What the processes of a run tell each other, besides gradients. For one process, each function does the obvious."""

import gc
import logging
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import cache
from typing import Any, TypeVar

import torch
from accelerate import Accelerator, PartialState
from accelerate.utils import DistributedDataParallelKwargs, DistributedType
from torch import Tensor, nn
from torch import distributed as dist

from zoo.errors import ZooError
from zoo.parallel.ranks import is_first, is_launched

T = TypeVar("T")

#: The others wait while the first process builds the CPU graph, which can outlast NCCL's ten minutes.
TIMEOUT = timedelta(days=1)

log = logging.getLogger("zoo")


def join(device: str) -> None:
    if is_launched():
        PartialState(cpu=device == "cpu")


def data_parallel(module: nn.Module, device: str) -> nn.Module:
    """`module`, with its gradients averaged over the processes."""
    if _size() == 1:  # Accelerate keeps its first device for the life of a process, which only a launcher's can accept.
        return module
    # Buffers are averaged instead of broadcast, and only for a checkpoint.
    handlers = [DistributedDataParallelKwargs(broadcast_buffers=False)]
    accelerator = Accelerator(
        device_placement=False, mixed_precision="no", cpu=device == "cpu", kwargs_handlers=handlers
    )
    if accelerator.distributed_type not in (DistributedType.MULTI_CPU, DistributedType.MULTI_GPU):
        raise ZooError(f"Each process holds the whole network, so launch without {accelerator.distributed_type.value}.")
    wrapped: nn.Module = accelerator.prepare(module)
    return wrapped


def rank() -> int:
    return dist.get_rank() if _size() > 1 else 0


def _size() -> int:
    return dist.get_world_size() if dist.is_available() and dist.is_initialized() else 1


@cache
def _cpu_group() -> Any:
    """On the CPU, so that a message at every step does not stall a GPU."""
    return dist.new_group(backend="gloo", timeout=TIMEOUT)


def from_first(value: T) -> T:
    """The first process's `value`."""
    box = [value]
    if _size() > 1:
        dist.broadcast_object_list(box, src=0, group=_cpu_group())
    return box[0]


def on_first(function: Callable[[], T]) -> T:
    """Call `function` in the first process. Every process gets its result, or its refusal."""
    if _size() == 1:
        return function()
    outcome: Any = None
    if rank() == 0:
        try:
            outcome = function()
        except ZooError as error:
            outcome = error
    result: T | ZooError = from_first(outcome)
    if isinstance(result, ZooError):
        raise result
    return result


def check_alike(facts: dict[str, Any]) -> None:
    """Another machine may hold other data under the same name."""
    for key, first in from_first(facts).items():
        if facts[key] != first:
            raise ZooError(f"Process {dist.get_rank()} differs from the first in its {key}. Give all the same files.")


def average(tensor: Tensor) -> None:
    """In place. In double precision, so that a value on which all agree stays as it is."""
    if _size() > 1:
        total = tensor.to(torch.float64, copy=True, memory_format=torch.contiguous_format)
        dist.all_reduce(total)
        tensor.copy_(total / _size())


@contextmanager
def reporting_lost_peers() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # Gloo reports a closed connection as a plain RuntimeError that names its own source file.
        if _size() == 1 or not (isinstance(error, dist.DistError) or "gloo" in str(error)):
            raise
        raise ZooError(f"Another process of this run stopped. Go on with --resume. ({error})") from None


@contextmanager
def process_group(device: str) -> Iterator[None]:
    """For a command: join the others, let only the first log, and have one process tell of a failure."""
    if not is_first():
        log.setLevel(logging.ERROR)
    join(device)
    # The launcher's store answers even while the others wait for gradients.
    store = dist.TCPStore(os.environ["MASTER_ADDR"], int(os.environ["MASTER_PORT"]))  # type: ignore[attr-defined]
    try:
        with reporting_lost_peers():
            yield
            from_first(None)  # The first may still be writing.
    except ZooError as error:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # It is leaving already, and has its scratch files to remove.
        attempt = os.environ.get("TORCHELASTIC_RESTART_COUNT")
        failures, told = f"zoo/{attempt}/failures", f"zoo/{attempt}/told"
        with suppress(dist.DistError):
            if store.add(failures, 1) == 1:
                log.error("error: %s", error)
                store.set(told, "")
            store.wait([told])  # Once one process has left, the launcher stops the rest.
            raise SystemExit(1) from None
        raise
    if dist.is_initialized():
        gc.collect()  # Garbage may hold the group, whose threads abort the process if they outlive the interpreter.
        dist.destroy_process_group()
