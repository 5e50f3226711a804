"""`Model.stream`, on Ray Data. Workers read the inputs, and the results come back here, in order."""

import logging
import math
import pickle
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from zoo.cluster.connection import check_usable, connected
from zoo.cluster.model_bundle import ModelBundle
from zoo.cluster.resources import Resources, plan_resources
from zoo.cluster.retry_tracker import RetryTracker
from zoo.errors import ZooError
from zoo.models.base import Model, results_in
from zoo.parallel import batched

#: A task is a few seconds of work: long beside Ray's cost for it, and little to repeat after a death.
BATCHES_PER_TASK = 8
#: The driver spends 2 ms on each task before any starts. So tasks grow by that size for every so many workers.
WORKERS_PER_STEP = 16
#: Ray Data holds a record of each task, so a corpus goes in rounds. Each takes in the nodes that have joined.
TASKS_PER_WORKER, MAX_ROUND = 500, 1_000_000
#: A short round is cut finer, so that the workers end together.
MIN_TASKS_PER_WORKER = 4

log = logging.getLogger("zoo")


class RayPredictor:
    """`model`, which was loaded with `overrides`, once in each worker."""

    def __init__(self, model: Model[Any], overrides: dict[str, Any], device: str, address: str) -> None:
        if device not in ("auto", "cpu", "cuda"):
            raise ZooError(f"Ray hands out the cards itself, so the device is auto, cpu or cuda, not '{device}'.")
        check_usable(address)
        self.bundle, self.device, self.address = pickle.dumps(ModelBundle.of(model, overrides)), device, address
        self.batch_size = model.batch_size
        self._warned: set[str] = set()

    def stream(self, inputs: Iterable[str], on_error: Callable[[ZooError], None]) -> Iterator[Any]:
        remaining = iter(inputs)
        if not (taken := list(islice(remaining, 1))):
            return
        with connected(self.address):
            import ray

            while taken:
                plan = plan_resources([node["Resources"] for node in ray.nodes() if node["Alive"]], self.device)
                size = self.batch_size * BATCHES_PER_TASK * math.ceil(plan.workers / WORKERS_PER_STEP)
                taken += islice(remaining, min(MAX_ROUND, plan.workers * TASKS_PER_WORKER * size) - 1)
                try:
                    for outcome in self._round(taken, plan, size):
                        if isinstance(outcome, ZooError):
                            on_error(outcome)
                        yield from results_in(outcome)
                except ray.exceptions.RayError as error:
                    raise ZooError(f"Ray gave up: {str(error).strip()}") from None
                taken = list(islice(remaining, 1))

    def _round(self, inputs: list[str], plan: Resources, size: int) -> Iterator[Any]:
        import ray
        from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

        from zoo.cluster.worker import Answer, Worker

        size = min(size, math.ceil(len(inputs) / (plan.workers * MIN_TASKS_PER_WORKER)))
        tasks = [{"number": number, "inputs": pickle.dumps(some)} for number, some in enumerate(batched(inputs, size))]
        workers = min(plan.workers, len(tasks))
        log.info("Ray: %d inputs for %d worker(s) on %s.", len(inputs), workers, "GPUs" if plan.gpus else "CPUs")

        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.enable_progress_bars = False
        context.execution_no_progress_timeout_s = -1  # A task of long PDFs can take more than its half hour.
        context.max_consecutive_actor_init_deaths = workers  # By default, one such death ends the job.
        here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
        tracker = ray.remote(RetryTracker).options(num_cpus=0, scheduling_strategy=here).remote(self.bundle)
        device = self.device if plan.gpus else "cpu"
        results = ray.data.from_items(tasks, override_num_blocks=len(tasks)).map(
            Worker,
            fn_constructor_args=(tracker, str(Path.cwd()), device, plan.cpus, workers),
            compute=ray.data.ActorPoolStrategy(size=workers),
            num_cpus=plan.cpus,
            num_gpus=plan.gpus,
        )
        for row in results.iter_rows():
            answer: Answer = pickle.loads(row["answer"])
            for pattern in answer.warnings.keys() - self._warned:
                self._warned.add(pattern)
                log.warning("%s", answer.warnings[pattern])
            if isinstance(answer.outcomes, ZooError):
                raise answer.outcomes
            yield from answer.outcomes
