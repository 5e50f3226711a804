"""Callbacks: what a model or a user adds to the loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from zoo.arrays import Rng
from zoo.data.opening import SampleGenerator
from zoo.samples import Sample
from zoo.training.run import Report
from zoo.training.settings import Settings
from zoo.weights import Weights

if TYPE_CHECKING:
    from torch import Tensor, nn

#: Of the names under which a checkpoint holds callbacks' states.
PREFIX = "callbacks/"


@dataclass
class Training:
    """One run. In `on_start`, a callback may replace its data and add transforms."""

    settings: Settings
    data: Sequence[Sample] | SampleGenerator
    validation: Sequence[Sample]
    #: Applied in turn to the samples that `make_batches` gets. They are pickled for loader processes,
    transforms: list[Callable[[list[Sample], Rng], list[Sample]]] = field(default_factory=list)
    #: unless this is false.
    uses_workers: bool = True
    #: Whether the weights have been through `on_end` already, in a finished run that kept no others.
    concluded: bool = False


class Callback:
    """Each process of a run calls these in this order. Only the first calls `on_end`."""

    def load_state_dict(self, state: dict[str, Any]) -> None:
        """On resuming: take back what `state_dict` gave."""

    def on_start(self, training: Training) -> None:
        """The model has its labels, and the weights that this run starts or resumes from."""

    def before_step(self, network: "nn.Module") -> None:
        """The network is in training mode."""

    def on_batch(self, batch: "dict[str, Tensor]") -> "dict[str, Tensor]":
        """The batch that the loss gets."""
        return batch

    def after_backward(self, network: "nn.Module", loss: "Tensor") -> None:
        """The step's gradients are summed, and not yet clipped."""

    def after_step(self, network: "nn.Module") -> None:
        """The optimiser has changed the weights."""

    def before_validation(self, samples: Sequence[Sample]) -> dict[str, float]:
        """It may fit the network to the validation samples, and return further metrics."""
        return {}

    def state_dict(self) -> dict[str, Any]:
        """What each checkpoint keeps for it: JSON values, NumPy arrays and `Weights`."""
        return {}

    def on_end(self, training: Training, report: Report) -> None:
        """The model has its best epoch's weights. A callback that changes them corrects the report."""


class FreezeBatchNorm(Callback):
    """Keeps the running statistics, which a little data of one kind would skew for all other data."""

    def before_step(self, network: "nn.Module") -> None:
        from torch import nn

        for module in network.modules():
            if isinstance(module, nn.BatchNorm1d | nn.BatchNorm2d):
                module.eval()


@dataclass
class StartingWeights(Callback):
    """Keeps the weights that a run began with, for other callbacks, whichever model resumes it."""

    weights: Weights

    def state_dict(self) -> dict[str, Any]:
        return {"weights": self.weights}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.weights = state["weights"]


def save_states(callbacks: Sequence[Callback], checkpoint: Weights) -> None:
    stores: dict[type, dict[str, Any]] = {Weights: checkpoint.parts, np.ndarray: checkpoint.training_tensors}
    for prefix, callback in _by_prefix(callbacks).items():
        for name, value in callback.state_dict().items():
            stores.get(type(value), checkpoint.training)[prefix + name] = value


def load_states(callbacks: Sequence[Callback], checkpoint: Weights) -> None:
    saved = checkpoint.training | checkpoint.training_tensors | checkpoint.parts
    for prefix, callback in _by_prefix(callbacks).items():
        if state := {key.removeprefix(prefix): value for key, value in saved.items() if key.startswith(prefix)}:
            callback.load_state_dict(state)


def _by_prefix(callbacks: Sequence[Callback]) -> dict[str, Callback]:
    return {f"{PREFIX}{place}/{type(callback).__name__}/": callback for place, callback in enumerate(callbacks)}
