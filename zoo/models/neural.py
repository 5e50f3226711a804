"""Models with a network that trains, saves and exports."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from zoo.data.opening import VALIDATION, Data, SampleGenerator, open_data
from zoo.data.options import ReadOptions
from zoo.errors import ZooError, require_extra
from zoo.export.exportable import Exportable
from zoo.models.base import ConfigT, PathLike
from zoo.models.network_model import NetworkModel
from zoo.models.task import Task
from zoo.samples import Sample
from zoo.training.run import Report
from zoo.training.selection import Candidate, choose
from zoo.training.trainable import Trainable
from zoo.weights import Graph, Weights

if TYPE_CHECKING:
    from torch import Tensor, nn

#: A drop in the task's score this small is within the noise of a validation set.
INT8_TOLERANCE = 0.003

log = logging.getLogger("zoo")


class NeuralModel(NetworkModel[ConfigT], Trainable, Exportable):
    """An architecture implements `build_network`, `example_batch`, `predict_batch`, `make_batches` and `loss`.

    `NetworkModel` has the steps and settings of predicting, `Trainable` those of training, and `Exportable` those of
    the CPU graph and of exports.
    """

    verbs: tuple[str, ...] = ("predict", "eval", "train", "save", "export")

    @property
    def data_task(self) -> Task:
        """The task that reads its training data."""
        return self.task

    def carry_over(self, old: "nn.Module", new: "nn.Module", old_labels: list[str]) -> None:
        """After `relabel`: copy into `new` what `old` had learnt. By default, all that keeps its shape."""
        shapes = {name: tensor.shape for name, tensor in new.state_dict().items()}
        kept = {name: tensor for name, tensor in old.state_dict().items() if shapes.get(name) == tensor.shape}
        new.load_state_dict(kept, strict=False)

    def validate(self, samples: Sequence[Sample]) -> dict[str, float]:
        """The metrics that choose between checkpoints."""
        return self.eval(samples).metrics

    def to_tensor(self, inputs: Sequence[Any]) -> "Tensor":
        """The batch that `network` takes for these images or texts, on the CPU. See docs/pytorch.md."""
        raise self._lacks_steps()

    def to_results(self, logits: Any, inputs: Sequence[Any]) -> list[Any]:
        """A result for each input, from what `network` gave for `to_tensor(inputs)`."""
        raise self._lacks_steps()

    def to_loss(self, logits: Any, inputs: Sequence[Any], targets: Sequence[Any]) -> "Tensor":
        """The loss of what `network` gave for `to_tensor(inputs)`, against each input's label."""
        raise self._lacks_steps()

    def _lacks_steps(self) -> ZooError:
        return ZooError(f"{self.name} has no steps for your own PyTorch code. Use `predict` and `train`.")

    def load_inputs(self, inputs: Sequence[Any]) -> list[Any]:
        """Each input decoded, as `predict_batch` gets it. It must be one page or item."""
        if not (isinstance(inputs, list | tuple) and inputs):
            raise ZooError("Give a list of one or more inputs.")
        opened = list(map(self.open, inputs))
        if most := max(map(len, opened)) - 1:
            raise ZooError(f"An input has {most + 1} pages. Give each by itself: [page() for page in model.open(file)]")
        return [units[0]() for units in opened]

    def relabel(self, labels: list[str]) -> None:
        """Take new labels, with a new network that `carry_over` fills."""
        old = self.network if self.has_weights else None
        old_labels, self.labels = self.labels, labels
        self._tensors, self._network = {}, None
        self.use_graph(None)
        if old is not None:
            self.carry_over(old, self.network, old_labels)

    def train(self, data: Data | None = None, **settings: Any) -> Report:
        """Go on from the loaded weights; without data, run the entry's recipe. See docs/training.md."""
        self.require("train")
        from zoo.training.session import train

        return train(self, data, **settings)

    def save(self, path: PathLike, *, half: bool = False, calibration: Data | None = None) -> None:
        """Write one file that `zoo.load` opens. `half` stores float16; `calibration` data allows an int8 graph."""
        self.check_ready()
        if half or calibration is not None:
            require_extra("train", "Saving in float16 or int8", "torch", "onnx")
        if half:
            from zoo.runtime.pytorch import round_to_half

            round_to_half(self.network)
        if calibration is not None:
            self.build_graph(calibration)
        self.to_weights(half=half).write(Path(path).expanduser())

    def to_weights(self, *, half: bool = False, graph: bool = True) -> Weights:
        self.check_ready()
        self._drop_stale_graph()
        if graph and not self._graph:
            self.build_graph(None)
        weights = super().to_weights()
        weights.labels, weights.tensors = self.labels, self._tensors
        if self._network is not None:
            from zoo.runtime.pytorch import state_arrays

            weights.tensors = state_arrays(self._network, half)
        if graph and self._graph:
            weights.graph = replace(self._graph, source=weights.digest())
        return weights

    def without_graphs(self) -> Weights:
        self.require("export")
        return self.to_weights(graph=False)

    def checksum(self) -> str:
        """Of the labels and the weights. An export has only its graph."""
        weights = self.to_weights(graph=False)
        exported = {"graph": np.frombuffer(self._graph.onnx, np.uint8)} if self._graph else {}
        return replace(weights, config={}, tensors=weights.tensors or exported).digest()

    def build_graph(self, validation: Data | None) -> None:
        """Make the CPU graph: int8 where the `validation` data shows no loss, and otherwise float."""
        from zoo.export.graphs import export_float, int8_graph

        graph = Graph(export_float(self), "float32", "")
        if validation is None or not self.int8_operators:
            return self.use_graph(graph)
        samples = open_data(validation, self.data_task, ReadOptions())
        if isinstance(samples, SampleGenerator):
            samples = samples.samples(self.data_task.evaluation_size, stream=VALIDATION)
        rounded = self._judged(int8_graph(self, graph.onnx, samples), samples, 0)
        exact = self._judged(graph, samples, INT8_TOLERANCE)
        self.use_graph(graph := choose([rounded, exact], self.task.score).value)
        scores = (self.task.score(candidate.metrics) for candidate in (exact, rounded))
        log.info("CPU graph: %s (validation score %.4f in float, %.4f in int8)", graph.precision, *scores)

    def quantised(self, calibration: Sequence[Sample]) -> Self:
        """A copy whose CPU graph is int8, whatever that costs."""
        from zoo.export.graphs import export_float, int8_graph

        copy = self.copy()
        copy.use_graph(int8_graph(self, export_float(self), calibration))
        return copy

    def _judged(self, graph: Graph, samples: Sequence[Sample], margin: float) -> Candidate[Graph]:
        from zoo.runtime.onnx_runtime import OnnxRunner

        return Candidate(graph, self.with_runner(OnnxRunner(graph.onnx)).validate(samples), margin)
