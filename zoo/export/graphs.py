"""The one exporter: a model's predictor as an ONNX graph, in float or int8."""

import copy
import io
import logging
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from unittest.mock import patch

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from onnxruntime import quantization

from zoo.arrays import Batch

if TYPE_CHECKING:
    from zoo.models.neural import NeuralModel

OPSET = 18
#: A layer whose attribute path holds this word stays in float.
KEEP_FLOAT = "float"
#: Smaller weights are not worth rounding.
LEAST_ROUNDED = 1024


def export_float(model: "NeuralModel[Any]") -> bytes:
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


def quantise(graph: bytes, batches: Iterable[Batch], static: Sequence[str], dynamic: Sequence[str]) -> bytes:
    """Int8. The `static` operators have their activations' ranges measured on `batches`."""
    model = onnx.load_from_string(graph)
    names = [argument.name for argument in model.graph.input]
    feeds = ({name: batch[name] for name in names} for batch in batches)

    class Reader(quantization.CalibrationDataReader):  # type: ignore[misc]
        def get_next(self) -> Batch | None:
            return next(feeds, None)

    # A dynamic operator's result is float. Rounding it only to add a bias would coarsen the logits.
    exact = {name for node in model.graph.node if node.op_type in dynamic for name in node.output}
    biases = [node.name for node in model.graph.node if node.op_type == "Add" and exact.intersection(node.input)]
    shared = {
        "nodes_to_exclude": [node.name for node in model.graph.node if KEEP_FLOAT in node.name] + biases,
        "per_channel": True,
        # Seven-bit weights cannot saturate the 16-bit sums of CPUs without VNNI.
        "reduce_range": True,
    }
    with _without_advice(), _any_path(), tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "float.onnx"), Path(folder, "int8.onnx")
        source.write_bytes(graph)
        quantization.quantize_static(
            source,
            target,
            Reader(),
            op_types_to_quantize=list(static),
            activation_type=quantization.QuantType.QUInt8,
            **shared,
        )
        if dynamic:
            quantization.quantize_dynamic(target, target, op_types_to_quantize=list(dynamic), **shared)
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


def quantise_weights(graph: bytes) -> bytes:
    """Weights stored as int8 and restored as the graph loads: a smaller file that needs no calibration."""
    model = onnx.load_from_string(graph)
    nodes, initializers = model.graph.node, model.graph.initializer
    kept = {name for node in nodes if KEEP_FLOAT in node.name for name in node.input}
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
