"""The one exporter: a model's predictor as an ONNX graph, in float or int8."""

import copy
import io
import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic, quantize_static

from zoo.arrays import Batch
from zoo.export.exportable import Exportable
from zoo.runtime import Recorder
from zoo.runtime.onnx_runtime import OnnxRunner
from zoo.samples import Sample
from zoo.weights import Graph

OPSET = 18
CALIBRATION_SAMPLES = 256
#: Smaller weights are not worth rounding.
LEAST_ROUNDED = 1024


def export_float(model: Exportable) -> bytes:
    predictor = model.build_predictor(copy.deepcopy(model.network).cpu()).eval()
    example = model.example_batch()
    file = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        # The tracing exporter takes a second where the newer one takes many, and it keeps an LSTM's length free.
        torch.onnx.export(
            predictor,
            tuple(map(torch.tensor, example.values())),
            file,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=list(model.output_names),
            dynamic_axes=model.dynamic_axes,
            opset_version=OPSET,
            dynamo=False,
        )
    graph = onnx.load_from_string(file.getvalue())
    for output in graph.graph.output:  # Tracing records the example's sizes, which other inputs do not share.
        for axis, dimension in enumerate(output.type.tensor_type.shape.dim):
            dimension.dim_param = f"{output.name}_{axis}"
    return bytes(graph.SerializeToString())


def int8_graph(model: Exportable, float_graph: bytes, samples: Sequence[Sample]) -> Graph:
    """Calibrated on the very batches that prediction makes of `samples`."""
    recorder = Recorder(OnnxRunner(float_graph))
    twin = model.with_runner(recorder)
    if model.data_task is model.task:
        for sample in samples[:: max(1, len(samples) // CALIBRATION_SAMPLES)]:
            twin.predict(sample.input)
    else:  # It learns from its data, but does not take that as input.
        twin.validate(samples)
    return Graph(_quantise(float_graph, recorder.batches, model), "int8", "")


def _nodes_of(model: onnx.ModelProto, layers: Sequence[str]) -> list[onnx.NodeProto]:
    """The exporter names a node by its path from the predictor, as in "/logits/Conv"."""
    return [node for node in model.graph.node if node.name.lstrip("/").partition("/")[0] in layers]


def _quantise(graph: bytes, batches: list[Batch], owner: Exportable) -> bytes:
    static, dynamic = owner.int8_operators, owner.dynamic_int8_operators
    model = onnx.load_from_string(graph)
    names = [argument.name for argument in model.graph.input]
    feeds = ({name: batch[name] for name in names} for batch in batches)
    reader = SimpleNamespace(get_next=lambda: next(feeds, None))
    # A dynamic operator's result is float. Rounding it only to add a bias would coarsen the logits.
    exact = {name for node in model.graph.node if node.op_type in dynamic for name in node.output}
    biases = [node.name for node in model.graph.node if node.op_type == "Add" and exact.intersection(node.input)]
    shared = {
        "nodes_to_exclude": [node.name for node in _nodes_of(model, owner.float_layers)] + biases,
        "per_channel": True,
        # Seven-bit weights cannot saturate the 16-bit sums of CPUs without VNNI.
        "reduce_range": True,
    }
    with _without_advice(), _any_path(), tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        source.write_bytes(graph)
        quantize_static(
            source, target, reader, op_types_to_quantize=list(static), activation_type=QuantType.QUInt8, **shared
        )
        if dynamic:
            quantize_dynamic(target, target, op_types_to_quantize=list(dynamic), **shared)
        return target.read_bytes()


def _any_path() -> AbstractContextManager[object]:
    """The quantiser has ONNX's C++ write into the temporary folder, which on Windows fails unless its path is ASCII."""

    def infer_shapes_path(source: str, target: str) -> None:
        inferred = onnx.shape_inference.infer_shapes(Path(source).read_bytes())
        Path(target).write_bytes(inferred.SerializeToString())

    return patch.object(onnx.shape_inference, "infer_shapes_path", infer_shapes_path)


@contextmanager
def _without_advice() -> Iterator[None]:
    """The quantiser logs advice that users cannot act on, through the root logger.

    With no handler there, that would install one, and a program's own `logging.basicConfig` would then do nothing.
    """
    root, placeholder = logging.getLogger(), logging.NullHandler()

    def is_error(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.ERROR

    root.addHandler(placeholder)
    root.addFilter(is_error)
    try:
        yield
    finally:
        root.removeFilter(is_error)
        root.removeHandler(placeholder)


def quantise_weights(graph: bytes, float_layers: Sequence[str]) -> bytes:
    """Weights stored as int8 and restored as the graph loads: a smaller file that needs no calibration."""
    model = onnx.load_from_string(graph)
    nodes, initializers = model.graph.node, model.graph.initializer
    kept = {name for node in _nodes_of(model, float_layers) for name in node.input}
    by_column = {node.input[1] for node in nodes if node.op_type == "MatMul"}
    for stored in list(initializers):
        name, values = stored.name, numpy_helper.to_array(stored)
        if values.dtype != np.float32 or values.ndim < 2 or values.size < LEAST_ROUNDED or name in kept:
            continue
        # A scale for each output channel. An LSTM's are (directions, outputs, inputs).
        inputs = (0,) if name in by_column else (1, 2, 3) if values.ndim == 4 else (-1,)
        scale = np.maximum(np.abs(values).max(axis=inputs, keepdims=True), 1e-12) / np.float32(127)
        stored.CopyFrom(numpy_helper.from_array((values / scale).round().astype(np.int8), f"{name}.int8"))
        initializers.append(numpy_helper.from_array(scale, f"{name}.scale"))
        nodes.insert(0, helper.make_node("Mul", [f"{name}.steps", f"{name}.scale"], [name]))
        nodes.insert(0, helper.make_node("Cast", [f"{name}.int8"], [f"{name}.steps"], to=onnx.TensorProto.FLOAT))
    return bytes(model.SerializeToString())
