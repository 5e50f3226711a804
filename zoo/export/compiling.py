"""Gives a model its CPU graph: int8 where held-out data shows no loss, and otherwise float."""

import copy
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from zoo.data.opening import VALIDATION, Data, open_data
from zoo.data.options import ReadOptions
from zoo.export.graphs import export_float, quantise
from zoo.models.base import Model
from zoo.runtime import Recorder
from zoo.runtime.onnx_runtime import OnnxRunner
from zoo.samples import Sample
from zoo.weights import Graph

if TYPE_CHECKING:
    from zoo.models.neural import NeuralModel

#: A drop in the task's score this small is within the noise of a validation set.
TOLERANCE = 0.003
CALIBRATION_SAMPLES = 256

log = logging.getLogger("zoo")


def compile_graph(model: "NeuralModel[Any]", validation: "Data | None") -> None:
    graph = Graph(export_float(model), "float32", "")
    if validation is not None and model.int8_operators:
        samples = open_data(validation, model.data_task, ReadOptions())
        if isinstance(samples, Model):
            samples = samples.samples(model.data_task.evaluation_size, stream=VALIDATION)
        int8 = int8_graph(model, graph.onnx, samples)
        exact, rounded = (_score(model, candidate, samples) for candidate in (graph.onnx, int8))
        if rounded >= exact - TOLERANCE:
            graph = Graph(int8, "int8", "")
        log.info("CPU graph: %s (validation score %.4f in float, %.4f in int8)", graph.precision, exact, rounded)
    model.use_graph(graph)


def int8_graph(model: "NeuralModel[Any]", float_graph: bytes, samples: Sequence[Sample]) -> bytes:
    """Calibrated on the very batches that prediction makes of `samples`."""
    recorder = Recorder(OnnxRunner(float_graph))
    twin = _twin(model, recorder)
    if model.data_task is model.task:
        for sample in samples[:: max(1, len(samples) // CALIBRATION_SAMPLES)]:
            twin.predict(sample.input)
    else:  # It learns from its data, but does not take that as input.
        twin.validate(samples)
    return quantise(float_graph, recorder.batches, model.int8_operators, model.dynamic_int8_operators)


def _score(model: "NeuralModel[Any]", graph: bytes, samples: Sequence[Sample]) -> float:
    return model.task.score(_twin(model, OnnxRunner(graph)).validate(samples))


def _twin(model: "NeuralModel[Any]", runner: Any) -> "NeuralModel[Any]":
    """The same model on the CPU, predicting through `runner`."""
    twin = copy.copy(model)
    twin.device = "cpu"
    twin.run = runner  # type: ignore[method-assign]
    return twin
