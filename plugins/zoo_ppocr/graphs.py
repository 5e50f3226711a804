"""Changes the two ends of PaddlePaddle's graphs. The weights stay as they are."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from zoo import ZooError


def adapt_graph(path: Path, mean: Sequence[float], deviation: Sequence[float], activation: str) -> bytes:
    """A graph from RGB bytes (1, height, width, 3) to the logits that came before the last `activation`.

    The activation takes a tenth of the time, and only the few places that hold text need it.
    """
    import onnx
    from onnx import TensorProto, helper, numpy_helper

    try:
        model = onnx.load_from_string(path.read_bytes())
    except Exception as error:  # The file system's, or Protobuf's.
        raise ZooError(f"{path} is damaged or is not ONNX ({error}).") from None
    graph = model.graph
    makers = {name: node for node in graph.node for name in node.output}
    last = makers.get(graph.output[0].name) if graph.output else None
    while last is not None and last.op_type == "Identity":
        last = makers.get(last.input[0])
    if last is None or last.op_type != activation:
        raise ZooError(f"{path} is not the PP-OCR graph that was expected: it does not end in {activation}.")
    last.op_type = "Identity"
    del last.attribute[:]

    divisor = np.array(deviation, np.float32).reshape(1, 3, 1, 1)
    constants = {
        "zoo.bgr": np.array([2, 1, 0]),
        "zoo.gain": 1 / (255 * divisor),
        "zoo.bias": -np.array(mean, np.float32).reshape(1, 3, 1, 1) / divisor,
    }
    graph.initializer.extend(numpy_helper.from_array(value, name) for name, value in constants.items())
    scale = [
        helper.make_node("Transpose", ["images"], ["zoo.planes"], perm=[0, 3, 1, 2]),
        helper.make_node("Gather", ["zoo.planes", "zoo.bgr"], ["zoo.reversed"], axis=1),
        helper.make_node("Cast", ["zoo.reversed"], ["zoo.float"], to=TensorProto.FLOAT),
        helper.make_node("Mul", ["zoo.float", "zoo.gain"], ["zoo.scaled"]),
        helper.make_node("Add", ["zoo.scaled", "zoo.bias"], [graph.input[0].name]),
    ]
    for node in reversed(scale):
        graph.node.insert(0, node)
    height = graph.input[0].type.tensor_type.shape.dim[2].dim_value or "height"
    graph.input[0].CopyFrom(helper.make_tensor_value_info("images", TensorProto.UINT8, [1, height, "width", 3]))
    return bytes(model.SerializeToString())
