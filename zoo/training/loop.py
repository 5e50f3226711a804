"""The training loop. Accelerate supplies the device, mixed precision and further processes."""

import logging
import math
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

import torch
from accelerate import Accelerator
from accelerate.state import AcceleratorState
from accelerate.utils import DistributedType
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

from zoo.errors import ZooError
from zoo.parallel import cpu_count
from zoo.parallel.progress import progress_bar
from zoo.runtime.pytorch import restore, state_arrays
from zoo.samples import Sample
from zoo.training import distributed, memory, optimizers
from zoo.training.batches import Chunks, stream_batches
from zoo.training.run import Run
from zoo.training.settings import Settings
from zoo.weights import Weights, read_weights

if TYPE_CHECKING:
    from zoo.models.neural import NeuralModel

CHECKPOINT_SECONDS = 60

log = logging.getLogger("zoo")


@dataclass
class State:
    """How far a run has come. With the weights and the optimiser, it is all that resuming needs."""

    step: int = 0
    seconds: float = 0.0
    #: Summed since the last validation.
    loss: float = 0.0
    plateaus: int = 0
    best_epoch: int = 0
    best: dict[str, float] | None = None
    before: dict[str, float] | None = None
    history: list[dict[str, float]] = field(default_factory=list)
    finished: bool = False


class Objective(nn.Module):
    """The loss as a module's forward pass, which is what mixed precision and gradient averaging wrap."""

    def __init__(self, model: "NeuralModel[Any]") -> None:
        super().__init__()
        self.network, self.loss = model.network, model.loss

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        return self.loss(self.network, batch)


def make_accelerator(device: str, precision: str) -> Accelerator:
    if device.startswith("cuda:"):
        torch.cuda.set_device(device)
    if precision == "auto":
        precision = "bf16" if optimizers.has_bfloat16(device) else "fp16" if device.startswith("cuda") else "no"
    # Accelerate keeps the first run's device and precision for the whole process unless it is reset.
    AcceleratorState._reset_state(reset_partial_state=not torch.distributed.is_initialized())
    accelerator = Accelerator(cpu=device == "cpu", mixed_precision=precision, device_placement=False)
    if accelerator.distributed_type not in (DistributedType.NO, DistributedType.MULTI_CPU, DistributedType.MULTI_GPU):
        raise ZooError(f"Each process holds the whole network, so launch without {accelerator.distributed_type.value}.")
    return accelerator


class Loop:
    def __init__(
        self,
        model: "NeuralModel[Any]",
        chunks: Chunks,
        validation: Sequence[Sample],
        settings: Settings,
        accelerator: Accelerator,
        run: Run | None,
        identity: dict[str, Any],
    ) -> None:
        self.model, self.chunks, self.validation, self.settings = model, chunks, validation, settings
        self.accelerator, self.identity = accelerator, identity
        self.run, self.has_run = run if accelerator.is_main_process else None, run is not None
        self.optimizer = optimizers.make_optimizer(model.network, settings, model.parameter_groups(model.network))
        #: How many batches make a step, and which of them are this process's.
        self.width = settings.accumulate * accelerator.num_processes
        self.lanes = range(accelerator.process_index, self.width, accelerator.num_processes)
        self.epoch_steps = chunks.steps_per_epoch(self.width)
        self.epochs = max(settings.epochs, math.ceil(settings.min_steps / self.epoch_steps))
        self.state = State()
        self.best_tensors = state_arrays(model.network)

    def start_from_weights(self) -> None:
        """Score the loaded weights, so that training never ends worse than it began."""
        self.state.before = self.state.best = self._validate()
        self._write_best()

    def resume(self, checkpoint: Weights, run: Run) -> None:
        optimizers.restore_optimizer(self.optimizer, checkpoint.training_tensors)
        self.state = State(**checkpoint.training["state"])
        if self.state.best:
            self.best_tensors = distributed.on_first(lambda: read_weights(run.best).tensors)

    def fit(self) -> State:
        """Train to the end, and leave the best weights in the model."""
        self.model.has_weights = True
        self.model.use_graph(None)
        try:
            if not self.state.finished:
                self._write_last()
                (self._solve if self.model.solves else self._train)()
        finally:
            restore(self.model.network, self.best_tensors, self.model.device, self.model.name)
            self.model.has_weights = self.state.best is not None
        return self.state

    def _solve(self) -> None:
        started = time.monotonic()
        loss = self.model.solve(self.chunks.one_epoch(), self.validation)
        self.state.step, self.state.seconds, self.state.finished = self.epoch_steps, time.monotonic() - started, True
        self._end_epoch(loss * self.epoch_steps)
        self._write_last()

    def _train(self) -> None:
        state, settings, accelerator = self.state, self.settings, self.accelerator
        device = torch.device(self.model.device)
        objective, optimizer = accelerator.prepare(Objective(self.model), self.optimizer)
        objective.broadcast_buffers = False  # They are averaged instead, and only for a checkpoint.
        on_gpu = device.type == "cuda"
        spare_cpus = cpu_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)) - 1
        workers = settings.workers if settings.workers is not None else max(0, spare_cpus) if on_gpu else 0
        if self.chunks.teacher:  # Its network cannot follow into loader processes.
            workers = 0
        batches = stream_batches(self.chunks, state.step, self.lanes, self.width, workers, on_gpu)
        advice = memory.smaller_batches(self.chunks.batch_size, settings.accumulate, self.has_run)
        loss_sum = torch.tensor(state.loss, device=device)  # Kept on the device: reading it would stall the GPU.
        started = time.monotonic() - state.seconds
        saved_at, progress = state.seconds, self._progress()
        objective.train()
        with progress_bar("Training") as show:
            while not state.finished:
                for group in optimizer.param_groups:
                    group["lr"] = optimizers.learning_rate(settings, progress, state.plateaus) * group.get(
                        "lr_scale", 1
                    )
                with memory.advising(advice):
                    self._step(objective, optimizer, batches, loss_sum)

                state.step += 1
                state.seconds = distributed.from_first(
                    time.monotonic() - started
                )  # All must stop and save on one step.
                progress = self._progress()
                show(progress)
                state.finished = progress >= 1
                epoch_ended = state.finished or state.step % self.epoch_steps == 0
                if epoch_ended or state.seconds - saved_at > CHECKPOINT_SECONDS:
                    distributed.average(loss_sum)
                    distributed.average_buffers(self.model.network)
                    if epoch_ended:
                        self._end_epoch(loss_sum.item())
                        loss_sum.zero_()
                        objective.train()
                    state.loss, saved_at = loss_sum.item(), state.seconds
                    self._write_last()

    def _step(self, objective: Any, optimizer: Any, batches: Iterator[dict[str, Tensor]], loss_sum: Tensor) -> None:
        settings, accelerator, device = self.settings, self.accelerator, loss_sum.device
        try:
            for lane in self.lanes:
                # Seeded by the step, so that dropout needs no saved random state.
                torch.manual_seed(hash((settings.seed, self.state.step, lane)))
                batch = {key: value.to(device, non_blocking=loss_sum.is_cuda) for key, value in next(batches).items()}
                with nullcontext() if lane == self.lanes[-1] else accelerator.no_sync(objective):
                    loss = objective(batch) / settings.accumulate
                    accelerator.backward(loss)
                loss_sum += loss.detach()
            if settings.clip:
                accelerator.clip_grad_norm_(objective.parameters(), settings.clip)
            optimizer.step()
        finally:  # Half a step's gradients must not reach the model's next run.
            optimizer.zero_grad()

    def _validate(self) -> dict[str, float]:
        """Every process validates, since a model may learn from that too. One verdict stands, since GPUs vary."""
        return distributed.from_first(self.model.validate(self.validation))

    def _progress(self) -> float:
        if not self.settings.minutes:
            return self.state.step / (self.epoch_steps * self.epochs)
        return self.state.seconds / (60 * self.settings.minutes)

    def _end_epoch(self, loss_sum: float) -> None:
        state, score = self.state, self.model.task.score
        epoch = math.ceil(state.step / self.epoch_steps)
        loss = loss_sum / (state.step - (epoch - 1) * self.epoch_steps)
        if not math.isfinite(loss):
            raise ZooError(f"The loss stopped being finite in epoch {epoch}. Try a lower learning_rate.")
        metrics = self._validate()
        state.history.append({"epoch": epoch, "loss": loss, "seconds": state.seconds, **metrics})
        if state.best is None or score(metrics) >= score(state.best):
            state.best, state.best_epoch = metrics, epoch
            self.best_tensors = state_arrays(self.model.network)
            self._write_best()
        scores = [score(row) for row in ([state.before] if state.before else []) + state.history]
        stalled = len(scores) - 1 - scores.index(max(scores))
        state.plateaus += stalled > 0 and stalled % optimizers.PLATEAU_EPOCHS == 0
        state.finished |= stalled == self.settings.patience
        self._log(epoch, {"loss": loss, **metrics})

    def _log(self, epoch: int, figures: dict[str, float]) -> None:
        if self.accelerator.is_main_process:
            shown = "  ".join(f"{name} {value:.4f}" for name, value in figures.items())
            log.info("epoch %d  step %d  %.0f s  %s", epoch, self.state.step, self.state.seconds, shown)
        if self.run:
            with SummaryWriter(str(self.run.tensorboard)) as writer:
                for name, value in figures.items():
                    writer.add_scalar(name, value, self.state.step)

    def _write_best(self) -> None:
        if self.run:
            self.model.to_weights(graph=False).write(self.run.best)

    def _write_last(self) -> None:
        if self.run:
            weights = self.model.to_weights(graph=False)
            weights.training = {"state": asdict(self.state), "identity": self.identity}
            weights.training_tensors = optimizers.optimizer_arrays(self.optimizer)
            weights.write(self.run.last)
