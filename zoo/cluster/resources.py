"""How many workers a cluster takes, and what each of them gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from zoo.errors import ZooError

#: One process cannot keep a card busy, since decoding images and tracing boxes happen on the CPU.
WORKERS_PER_GPU = 4


@dataclass(frozen=True)
class Resources:
    workers: int
    #: For each worker.
    cpus: int
    gpus: float


def plan_resources(nodes: Sequence[Mapping[str, float]], device: str) -> Resources:
    """`nodes` are each machine's resources, as Ray counts them."""
    sizes = [(int(node.get("CPU", 0)), int(node.get("GPU", 0))) for node in nodes]
    with_gpus = [(cpus, gpus) for cpus, gpus in sizes if cpus and gpus]
    if with_gpus and device != "cpu":
        sharing = max(1, min(WORKERS_PER_GPU, *(cpus // gpus for cpus, gpus in with_gpus)))
        counts = [min(cpus, gpus * sharing) for cpus, gpus in with_gpus]
        cpus_each = min(cpus // count for (cpus, _), count in zip(with_gpus, counts, strict=True))
        return Resources(sum(counts), cpus_each, 1 / sharing)
    if device == "cuda":
        raise ZooError("No usable GPU: Ray finds none on its nodes. Use the device 'cpu' or 'auto'.")
    if not (workers := sum(cpus for cpus, _ in sizes)):
        raise ZooError("The Ray cluster has no CPUs. Start its worker nodes first.")
    return Resources(workers, 1, 0)
