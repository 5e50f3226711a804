"""Models with a network. Importing this file, and predicting from a saved graph, import no torch."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from zoo.arrays import Array, Batch, Rng
from zoo.data.opening import Data
from zoo.errors import ZooError, require_extra
from zoo.models.base import ConfigT, Model, Origin, PathLike
from zoo.runtime import Runner
from zoo.runtime.joining import JoiningRunner
from zoo.samples import Sample
from zoo.weights import Graph, Weights

if TYPE_CHECKING:
    from torch import Tensor, nn

    from zoo.models.task import Task
    from zoo.training.run import Report


class NeuralModel(Model[ConfigT]):
    """An architecture implements `build_network`, `example_batch`, `predict_batch`, `make_batches` and `loss`."""

    verbs: tuple[str, ...] = ("predict", "eval", "train", "save", "export")
    #: The free axes of each input of the predictor, such as {"images": {0: "batch"}}.
    dynamic_axes: ClassVar[dict[str, dict[int, str]]]
    #: In words, how an input becomes those arrays. Exported files carry it.
    preprocessing: ClassVar[str] = ""
    output_names: ClassVar[tuple[str, ...]]
    #: Overrides of `zoo.training.settings.Settings`: from scratch, and on top of those when going on from weights.
    training_defaults: ClassVar[dict[str, Any]] = {}
    tuning_defaults: ClassVar[dict[str, Any]] = {}
    #: How many batches `make_batches` makes at once, so that it can group similar samples.
    batches_per_chunk: ClassVar[int] = 1
    #: The ONNX operators that become int8; none keeps the graph in float.
    int8_operators: ClassVar[tuple[str, ...]] = ("Conv", "Add", "Relu", "MaxPool", "Gemm", "MatMul")
    #: Those whose range is measured at each call. Only for models that run one input at a time on a CPU.
    dynamic_int8_operators: ClassVar[tuple[str, ...]] = ()
    #: Whether, on a GPU, batches that differ only in their number of rows may be joined across threads.
    joins_batches: ClassVar[bool] = False
    #: Whether `predict_batch` reaches the network only by `run`, so that another process may do the rest.
    portable: ClassVar[bool] = False
    #: Whether `solve` takes the place of gradient steps.
    solves: ClassVar[bool] = False

    def __init__(self, origin: Origin, config: dict[str, Any]) -> None:
        super().__init__(origin, config)
        saved = origin.weights if origin.pretrained else None
        #: The classes, alphabet or vocabulary.
        self.labels: list[str] = saved.labels if saved else self.initial_labels()
        self.has_weights = saved is not None
        self._tensors = saved.tensors if saved else {}
        self._graph = saved.graph if saved and self._graph_fits(saved) else None
        self._network: nn.Module | None = None
        self._fingerprint: list[float] = []
        self._runner: Runner | None = None
        self._lock = threading.RLock()

    # What an architecture implements.

    def build_network(self) -> "nn.Module":
        """A fresh network for `self.config` and `self.labels`."""
        raise NotImplementedError

    def build_predictor(self, network: "nn.Module") -> "nn.Module":
        """The module that `run` calls and that is exported: the network, with any softmax or argmax."""
        return network

    def example_batch(self) -> Batch:
        """Inputs to trace the predictor with, in the order of its arguments."""
        raise NotImplementedError

    def make_batches(self, samples: list[Sample], rng: Rng) -> list[Batch]:
        """Load and augment samples into `batches_per_chunk` batches. It runs in loader processes."""
        raise NotImplementedError

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        raise NotImplementedError

    def parameter_groups(self, network: "nn.Module") -> list[dict[str, Any]] | None:
        """The optimiser's groups, where the usual ones do not suit. A group's `lr_scale` multiplies its rate."""
        return None

    def initial_labels(self) -> list[str]:
        return []

    def adapt(self, samples: Sequence[Sample], known_labels: Sequence[str]) -> None:
        """Before training: check the data, and `relabel` if it brings new labels.

        Data from a generator comes as its `known_labels`, with no samples.
        """

    def defaults_for(self, samples: int) -> dict[str, Any]:
        """Settings that suit this many samples better than `training_defaults` do."""
        return {}

    def preload(self, samples: Sequence[Sample]) -> Sequence[Sample]:
        """Before training: the samples in a form that is quicker to use in every epoch."""
        return samples

    def solve(self, samples: Sequence[Sample], validation: Sequence[Sample]) -> float:
        """Fit the network to all the samples at once, and return a loss. Only where `solves` is set."""
        raise NotImplementedError

    def validate(self, samples: Sequence[Sample]) -> dict[str, float]:
        """The metrics that choose between checkpoints."""
        return self.eval(samples).metrics

    def conclude(self, report: "Report", validation: Sequence[Sample], graph: bool) -> None:
        """After the last epoch, before the run is saved. It may change the model, and then corrects the report."""
        from zoo.export.compiling import compile_graph

        if graph:
            compile_graph(self, validation)

    @property
    def data_task(self) -> "Task":
        """The task that reads its training data."""
        return self.task

    def carry_over(self, old: "nn.Module", new: "nn.Module", old_labels: list[str]) -> None:
        """After `relabel`: copy into `new` what `old` had learnt. By default, all that keeps its shape."""
        shapes = {name: tensor.shape for name, tensor in new.state_dict().items()}
        kept = {name: tensor for name, tensor in old.state_dict().items() if shapes.get(name) == tensor.shape}
        new.load_state_dict(kept, strict=False)

    # What an architecture calls.

    def run(self, batch: Batch) -> list[Array]:
        """The predictor's outputs, from the CPU graph where there is one and otherwise from PyTorch."""
        with self._lock:
            if self._runner is None:
                self._runner = self._start_runner()
            runner = self._runner
        return runner(batch)

    def relabel(self, labels: list[str]) -> None:
        old = self.network if self.has_weights else None
        old_labels, self.labels = self.labels, labels
        self._tensors, self._network = {}, None
        self.use_graph(None)
        if old is not None:
            self.carry_over(old, self.network, old_labels)

    # The verbs.

    @property
    def network(self) -> "nn.Module":
        with self._lock:
            if self._network is None:
                require_extra("train", f"The network of {self.name}", "torch")
                from zoo.runtime import pytorch

                self._network = pytorch.restore(self.build_network(), self._tensors, self.device, self.name)
                self._fingerprint, self._tensors = pytorch.fingerprint(self._network), {}
            return self._network

    @property
    def backend(self) -> str:
        return f"onnxruntime {self._graph.precision}" if self._graph and self.device == "cpu" else "pytorch"

    def check_ready(self) -> None:
        if not self.has_weights:
            raise ZooError(f"{self.name} has no trained weights. Train it: zoo train {self.name} DATA --out DIR")
        if self.device == "cpu":  # Elsewhere the graph is not run, and the check would stall the card.
            self._drop_stale_graph()
        if not self._graph:
            require_extra("train", f"With no saved graph for these settings, {self.name}", "torch")

    def _drop_stale_graph(self) -> None:
        if self._graph and self._network is not None:
            from zoo.runtime.pytorch import fingerprint

            if fingerprint(self._network) != self._fingerprint:  # Someone edited `network`.
                self.use_graph(None)

    def train(self, data: "Data | None" = None, **settings: Any) -> "Report":
        """Go on from the loaded weights; without data, run the entry's recipe. See docs/training.md."""
        self.require("train")
        from zoo.training.session import train

        return train(self, data, **settings)

    def save(self, path: PathLike, *, half: bool = False, calibration: "Data | None" = None) -> None:
        """Write one file that `zoo.load` opens. `half` stores float16; `calibration` data allows an int8 graph."""
        self.check_ready()
        if half or calibration is not None:
            require_extra("train", "Saving in float16 or int8", "torch", "onnx")
        if half:
            from zoo.runtime.pytorch import round_to_half

            round_to_half(self.network)
        if calibration is not None:
            from zoo.export.compiling import compile_graph

            compile_graph(self, calibration)
        self.to_weights(half=half).write(Path(path).expanduser())

    def to_weights(self, *, half: bool = False, graph: bool = True) -> Weights:
        self.check_ready()
        self._drop_stale_graph()
        if graph and not self._graph:
            from zoo.export.compiling import compile_graph

            compile_graph(self, None)
        weights = super().to_weights()
        weights.labels, weights.tensors = self.labels, self._tensors
        if self._network is not None:
            from zoo.runtime.pytorch import state_arrays

            weights.tensors = state_arrays(self._network, half)
        if graph and self._graph:
            weights.graph = replace(self._graph, source=weights.digest())
        return weights

    def checksum(self) -> str:
        """Of the labels and the weights. An export has only its graph."""
        weights = self.to_weights(graph=False)
        exported = {"graph": np.frombuffer(self._graph.onnx, np.uint8)} if self._graph else {}
        return replace(weights, config={}, tensors=weights.tensors or exported).digest()

    def use_graph(self, graph: Graph | None) -> None:
        """Predict on the CPU with `graph`, which was made from the network as it is now, or with PyTorch."""
        self._graph, self._runner = graph, None
        if graph:
            from zoo.runtime.pytorch import fingerprint

            self._fingerprint = fingerprint(self.network)

    def _graph_fits(self, saved: Weights) -> bool:
        ignored = set(self.config.outside_network)
        saved_config = self.config_class.parse(saved.config, self.name)
        same_network = saved_config.model_dump(exclude=ignored) == self.config.model_dump(exclude=ignored)
        return same_network and saved.graph is not None and saved.graph.source == saved.digest()

    def _start_runner(self) -> Runner:
        if self._graph and self.device == "cpu":
            from zoo.runtime.onnx_runtime import OnnxRunner

            return OnnxRunner(self._graph.onnx)
        from zoo.runtime.pytorch import TorchRunner

        # Mixed precision only for inputs that go one at a time, so that no result depends on its batch.
        runner = TorchRunner(self.build_predictor(self.network), self.device, half=self.batch_size == 1)
        return JoiningRunner(runner) if self.joins_batches and self.device != "cpu" else runner

    def __getstate__(self) -> dict[str, Any]:
        """Other processes need only the config and the labels, and sessions and locks cannot be sent."""
        return vars(self) | {"_network": None, "_runner": None, "_lock": None, "_graph": None, "_tensors": {}}
