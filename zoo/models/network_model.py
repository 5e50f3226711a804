"""Predicting with a network. Importing this file, and predicting from a saved graph, import no torch."""

import copy
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Self

from zoo.arrays import Array, Batch
from zoo.errors import ZooError, require_extra
from zoo.models.base import ConfigT, Model, Origin
from zoo.parallel import cpu_count, pool
from zoo.runtime import Runner
from zoo.runtime.joining import JoiningRunner
from zoo.weights import Graph, Weights

if TYPE_CHECKING:
    from torch import nn


@contextmanager
def starting_ahead(models: Iterable[Model[Any]]) -> Iterator[None]:
    """Starts the sessions of these models on a spare CPU. An error is left for the model's own `run` to raise."""
    idle = [model for model in models if isinstance(model, NetworkModel) and model._runner is None]
    starts = [
        pool("sessions", 1).submit(model._started)
        for model in idle
        if model.graph and model.device == "cpu" and cpu_count() > 1
    ]
    try:
        yield
    finally:  # No thread may be left holding a model's lock, which a fork would copy.
        wait([start for start in starts if not start.cancel()])


class NetworkModel(Model[ConfigT]):
    """The part of `NeuralModel` that predicts: a network, its weights, and the backend that runs them."""

    #: Whether, on a GPU, batches that differ only in their number of rows may be joined across threads.
    joins_batches: ClassVar[bool] = False
    #: Whether `predict_batch` reaches the network only by `run`, so that another process may do the rest.
    portable: ClassVar[bool] = False
    #: Whether layers on a CPU reuse each other's memory, which pays where their outputs are large and quickly made.
    pools_memory: ClassVar[bool] = False

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, config)
        saved = origin.weights if origin.pretrained else None
        #: The classes, alphabet or vocabulary.
        self.labels: list[str] = saved.labels if saved else self.initial_labels()
        self.has_weights = saved is not None
        self._tensors = saved.tensors if saved else {}
        self._graph = saved.graph if saved and self._graph_fits(saved, origin.shipped) else None
        self._is_export = bool(saved and saved.graph and not saved.tensors)
        self._network: nn.Module | None = None
        self._fingerprint: list[float] = []
        self._runner: Runner | None = None
        self._lock = threading.RLock()

    def initial_labels(self) -> list[str]:
        """The labels of a model that has no weights yet."""
        return []

    def build_network(self) -> "nn.Module":
        """A fresh network for `self.config` and `self.labels`."""
        raise NotImplementedError

    def build_predictor(self, network: "nn.Module") -> "nn.Module":
        """The module that `run` calls and that is exported: the network, with any softmax or argmax."""
        return network

    def run(self, batch: Batch) -> list[Array]:
        """The predictor's outputs, from the CPU graph where there is one and otherwise from PyTorch."""
        return self._started()(batch)

    def _started(self) -> Runner:
        with self._lock:
            if self._runner is None:
                self._runner = self._start_runner()
            return self._runner

    @property
    def network(self) -> "nn.Module":
        with self._lock:
            if self._network is None:
                if self._is_export:  # A network built for it would hold random weights.
                    raise ZooError(
                        f"{self.name} is an exported graph, which cannot be changed. "
                        "Use the model that it was exported from."
                    )
                require_extra("train", f"The network of {self.name}", "torch")
                from zoo.runtime import pytorch

                self._network = pytorch.restore(self.build_network(), self._tensors, self.device, self.name)
                self._fingerprint, self._tensors = pytorch.fingerprint(self._network), {}
            return self._network

    @property
    def graph(self) -> Graph | None:
        """The ONNX graph that predicts on a CPU."""
        return self._graph

    @property
    def backend(self) -> str:
        return f"onnxruntime {self._graph.precision}" if self._graph and self.device == "cpu" else "pytorch"

    def check_ready(self) -> None:
        if not self.has_weights:
            raise ZooError(f"{self.name} has no trained weights. Train it: zoo train {self.name} DATA --out DIR")
        if self.device == "cpu":  # Elsewhere the graph is not run, and the check would stall the card.
            self._drop_stale_graph()
        if not (self._graph or self._runner):
            require_extra("train", f"With no saved graph for these settings, {self.name}", "torch")

    def _drop_stale_graph(self) -> None:
        if self._graph and self._network is not None:
            from zoo.runtime.pytorch import fingerprint

            if fingerprint(self._network) != self._fingerprint:  # Someone edited `network`.
                self.use_graph(None)

    def load_tensors(self, tensors: dict[str, Array]) -> None:
        """Put these weights into the network, which outdates the CPU graph."""
        from zoo.runtime.pytorch import restore

        restore(self.network, tensors, self.device, self.name)
        self.use_graph(None)

    def use_graph(self, graph: Graph | None) -> None:
        """Predict on the CPU with `graph`, which was made from the network as it is now, or with PyTorch."""
        self._graph, self._runner = graph, None
        if graph:
            from zoo.runtime.pytorch import fingerprint

            self._fingerprint = fingerprint(self.network)

    def use_runner(self, runner: Runner) -> None:
        self._runner = runner

    def with_runner(self, runner: Runner) -> Self:
        """The same model on the CPU, without its weights, predicting through `runner`."""
        twin = copy.copy(self)
        twin.device = "cpu"
        twin.use_runner(runner)
        return twin

    def with_settings(self, /, **settings: Any) -> Self:
        twin = super().with_settings(**settings)
        twin.use_runner(self.run)
        return twin

    def _graph_fits(self, saved: Weights, shipped: bool) -> bool:
        ignored = set(self.config.outside_network)
        saved_config = self.config_class.parse(saved.config, self.name)
        same_network = saved_config.model_dump(exclude=ignored) == self.config.model_dump(exclude=ignored)
        return same_network and saved.graph is not None and (shipped or saved.graph.source == saved.digest())

    def _start_runner(self) -> Runner:
        if self._graph and self.device == "cpu":
            from zoo.runtime.onnx_runtime import OnnxRunner

            return OnnxRunner(self._graph.onnx, self.pools_memory)
        from zoo.runtime.pytorch import TorchRunner

        # Mixed precision only for inputs that go one at a time, so that no result depends on its batch.
        runner = TorchRunner(self.build_predictor(self.network), self.device, half=self.batch_size == 1)
        return JoiningRunner(runner) if self.joins_batches and self.device != "cpu" else runner

    def __getstate__(self) -> dict[str, Any]:
        """Other processes need only the config and the labels, and sessions and locks cannot be sent."""
        return vars(self) | {"_network": None, "_runner": None, "_lock": None, "_graph": None, "_tensors": {}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())
