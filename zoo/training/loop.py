"""The one training loop, for one process or many."""

import logging
import math
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

from zoo.errors import ZooError
from zoo.parallel import cpu_count
from zoo.parallel.progress import progress_bar
from zoo.runtime.pytorch import state_arrays
from zoo.training import distributed, memory, optimizers
from zoo.training.batches import Chunks, stream_batches
from zoo.training.callbacks import PREFIX, Callback, Training, save_states
from zoo.training.launch import process_count
from zoo.training.run import Run
from zoo.training.selection import Candidate, choose
from zoo.training.trainable import Trainable
from zoo.weights import Weights, read_weights

CHECKPOINT_SECONDS = 60

log = logging.getLogger("zoo")


@dataclass
class State:
    """How far a run has come. With the weights, the optimiser and the callbacks, it is all that resuming needs."""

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
    """The loss as a module's forward pass, which is what gradient averaging wraps."""

    def __init__(self, model: Trainable, precision: torch.dtype | None) -> None:
        super().__init__()
        self.network, self.loss, self.precision = model.network, model.loss, precision
        self.device_type = torch.device(model.device).type

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        with torch.autocast(self.device_type, self.precision) if self.precision else nullcontext():
            return self.loss(self.network, batch).float()


class Loop:
    def __init__(
        self,
        model: Trainable,
        training: Training,
        callbacks: Sequence[Callback],
        run: Run | None,
        identity: dict[str, Any],
    ) -> None:
        self.model, self.training, self.callbacks, self.identity = model, training, callbacks, identity
        self.chunks, self.settings = Chunks(model, training), training.settings
        self.run, self.has_run = None if distributed.rank() else run, run is not None
        self._make_optimizer(optimizers.label_tables(model.network, model.heads))
        self.precision = optimizers.autocast_type(model.device, self.settings.precision)
        self.scaler = torch.amp.GradScaler(torch.device(model.device).type, enabled=self.precision is torch.float16)
        #: How many batches make a step, and which of them are this process's.
        self.width = self.settings.accumulate * process_count()
        self.lanes = range(distributed.rank(), self.width, process_count())
        self.epoch_steps = self.chunks.steps_per_epoch(self.width)
        self.epochs = max(self.settings.epochs, math.ceil(self.settings.min_steps / self.epoch_steps))
        self.state = State()
        self.best_tensors = state_arrays(model.network)

    def _make_optimizer(self, tables: list[str]) -> None:
        network, self.tables = self.model.network, tables
        self.optimizer = optimizers.make_optimizer(network, self.settings, self.model.parameter_groups(network), tables)

    def start_from_weights(self) -> None:
        """Score the loaded weights, so that training never ends worse than it began."""
        self.state.before = self.state.best = self._validate()
        self._keep_as_best()

    def resume(self, checkpoint: Weights, run: Run) -> None:
        # Checkpoints of release 0.1.0 do not list their tables, and number the optimiser's state as if these were.
        unlisted = [name for name in checkpoint.tensors if "head" in name or "embedding" in name]
        self._make_optimizer(checkpoint.training.get("tables", unlisted))
        arrays = {key: value for key, value in checkpoint.training_tensors.items() if not key.startswith(PREFIX)}
        optimizers.restore_optimizer(self.optimizer, arrays)
        if scaler := checkpoint.training.get("scaler"):
            self.scaler.load_state_dict(scaler)
        self.state, best = State(**checkpoint.training["state"]), checkpoint.parts.get("best")
        self.training.concluded = not best and run.report.exists()
        if self.state.best:
            self.best_tensors = (best or distributed.on_first(lambda: read_weights(run.best))).tensors

    def fit(self) -> State:
        """Train to the end, and leave the best weights in the model."""
        self.model.has_weights = True
        self.model.use_graph(None)
        try:
            if not self.state.finished:
                self._write_last()
                (self._solve if self.model.solves else self._train)()
        finally:
            self.model.load_tensors(self.best_tensors)
            self.model.has_weights = self.state.best is not None
        return self.state

    def _solve(self) -> None:
        started = time.monotonic()
        loss = self.model.solve(self.chunks.one_epoch(), self.training.validation)
        self.state.step, self.state.seconds, self.state.finished = self.epoch_steps, time.monotonic() - started, True
        self._end_epoch(loss * self.epoch_steps)
        self._write_last()

    def _train(self) -> None:
        state, settings = self.state, self.settings
        device = torch.device(self.model.device)
        objective = distributed.data_parallel(Objective(self.model, self.precision), self.model.device)
        on_gpu = device.type == "cuda"
        spare_cpus = cpu_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)) - 1
        workers = settings.workers if settings.workers is not None else max(0, spare_cpus) if on_gpu else 0
        workers = workers if self.training.uses_workers else 0
        batches = stream_batches(self.chunks, state.step, self.lanes, self.width, workers, on_gpu)
        advice = memory.smaller_batches(self.chunks.batch_size, settings.accumulate, self.has_run)
        loss_sum = torch.tensor(state.loss, device=device)  # Kept on the device: reading it would stall the GPU.
        started = time.monotonic() - state.seconds
        saved_at, progress = state.seconds, self._progress()
        objective.train()
        with progress_bar("Training") as show:
            while not state.finished:
                rate = optimizers.learning_rate(settings, progress, state.plateaus)
                for group in self.optimizer.param_groups:
                    group["lr"] = rate * group.get("lr_scale", 1)
                with memory.advising(advice):
                    self._step(objective, batches, loss_sum)

                state.step += 1
                state.seconds = distributed.from_first(time.monotonic() - started)  # All stop and save on one step.
                progress = self._progress()
                show(progress)
                state.finished = progress >= 1
                epoch_ended = state.finished or state.step % self.epoch_steps == 0
                if epoch_ended or state.seconds - saved_at > CHECKPOINT_SECONDS:
                    # Each process gathers statistics, such as batch norm's, from its own samples only.
                    for statistic in (loss_sum, *self.model.network.buffers()):
                        distributed.average(statistic)
                    if epoch_ended:
                        self._end_epoch(loss_sum.item())
                        loss_sum.zero_()
                        objective.train()
                    state.loss, saved_at = loss_sum.item(), state.seconds
                    self._write_last()

    def _step(self, objective: Any, batches: Iterator[dict[str, Tensor]], loss_sum: Tensor) -> None:
        settings, network, device = self.settings, self.model.network, loss_sum.device
        for callback in self.callbacks:
            callback.before_step(network)
        try:
            loss = torch.zeros_like(loss_sum)
            for lane in self.lanes:
                # Seeded by the step, so that dropout needs no saved random state.
                torch.manual_seed(hash((settings.seed, self.state.step, lane)))
                batch = {key: value.to(device, non_blocking=loss_sum.is_cuda) for key, value in next(batches).items()}
                for callback in self.callbacks:
                    batch = callback.on_batch(batch)
                with objective.no_sync() if lane != self.lanes[-1] and process_count() > 1 else nullcontext():
                    share = objective(batch) / settings.accumulate
                    self.scaler.scale(share).backward()
                loss += share.detach()
            loss_sum += loss
            self.scaler.unscale_(self.optimizer)
            for callback in self.callbacks:
                callback.after_backward(network, loss)
            if settings.clip:
                nn.utils.clip_grad_norm_(network.parameters(), settings.clip)
            self.scaler.step(self.optimizer)
            self.scaler.update()
        finally:  # Half a step's gradients must not reach the model's next run.
            self.optimizer.zero_grad()
        for callback in self.callbacks:
            callback.after_step(network)

    def _validate(self) -> dict[str, float]:
        """Every process validates, since a callback may learn from that. One verdict stands, since GPUs vary."""
        samples = self.training.validation
        further: dict[str, float] = {}
        for callback in self.callbacks:
            further |= callback.before_validation(samples)
        return distributed.from_first(self.model.validate(samples) | further)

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
        best = choose([Candidate(epoch, metrics), Candidate(state.best_epoch, state.best or metrics)], score)
        state.best, state.best_epoch = best.metrics, best.value
        if best.value == epoch:
            self._keep_as_best()
        scores = [score(row) for row in ([state.before] if state.before else []) + state.history]
        stalled = len(scores) - 1 - scores.index(max(scores))
        state.plateaus += stalled > 0 and stalled % optimizers.PLATEAU_EPOCHS == 0
        state.finished |= stalled == self.settings.patience
        self._log(epoch, {"loss": loss, **metrics})

    def _log(self, epoch: int, figures: dict[str, float]) -> None:
        if not distributed.rank():
            shown = "  ".join(f"{name} {value:.4f}" for name, value in figures.items())
            log.info("epoch %d  step %d  %.0f s  %s", epoch, self.state.step, self.state.seconds, shown)
        if self.run:
            with SummaryWriter(str(self.run.tensorboard)) as writer:
                for name, value in figures.items():
                    writer.add_scalar(name, value, self.state.step)

    def _keep_as_best(self) -> None:
        self.best_tensors = state_arrays(self.model.network)
        if self.run:
            self.model.to_weights(graph=False).write(self.run.best)

    def _write_last(self) -> None:
        if self.run:
            weights = self.model.to_weights(graph=False)
            if self.state.finished:  # The best file is about to be replaced by what the callbacks make of it.
                weights.parts = {"best": replace(weights, tensors=self.best_tensors, parts={})}
            weights.training = {"state": asdict(self.state), "identity": self.identity, "tables": self.tables}
            weights.training["scaler"] = self.scaler.state_dict()
            weights.training_tensors = optimizers.optimizer_arrays(self.optimizer)
            save_states(self.callbacks, weights)
            weights.write(self.run.last)
