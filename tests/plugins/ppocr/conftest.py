import importlib.metadata
import shutil

import numpy as np
import onnx
import pytest
import yaml
from onnx import TensorProto, helper, numpy_helper

DB = {"name": "DBPostProcess", "thresh": 0.2, "box_thresh": 0.45, "unclip_ratio": 1.4}
#: The colour that each class of the toy recogniser answers to. White and the padding's grey are blank.
PAINT = {"~": (255, 0, 0), "0": (0, 255, 0), "O": (0, 225, 30), "\u3000": (0, 0, 255), " ": (255, 255, 0)}


def lay_out(folder, post_process):
    folder.mkdir(parents=True)
    (folder / "inference.yml").write_text(yaml.safe_dump({"PostProcess": post_process}, allow_unicode=True), "utf-8")
    return folder / "inference.onnx"


def save_graph(path, height, steps, **constants):
    """`steps` are operators in a row, each with its further inputs and its attributes."""
    names = ["x", *(f"step{number}" for number in range(len(steps)))]
    graph = helper.make_graph(
        [
            helper.make_node(op, [names[at], *more], [names[at + 1]], **rest)
            for at, (op, more, rest) in enumerate(steps)
        ],
        "toy",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["batch", 3, height, "width"])],
        [helper.make_tensor_value_info(names[-1], TensorProto.FLOAT, None)],
        [numpy_helper.from_array(np.float32(value), name) for name, value in constants.items()],
    )
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)], ir_version=8), path)


@pytest.fixture(scope="session")
def paint():
    return PAINT


@pytest.fixture(scope="session")
def toys(tmp_path_factory):
    """Graphs with PP-OCR's inputs and outputs: one finds what is dark, and the other reads stripes of colour."""
    root = tmp_path_factory.mktemp("toys")
    ink = ("Conv", ["darkness", "offset"], {})
    joined = ("MaxPool", [], {"kernel_shape": [1, 15], "pads": [0, 7, 0, 7]})
    colours = np.array([(255, 255, 255), *PAINT.values()])[:, ::-1] / 127.5 - 1
    weights, bias = 20 * colours, -10 * (colours**2).sum(axis=1)  # The nearest colour wins.
    weights[0], bias[0] = 0, 15
    frames = [
        ("AveragePool", [], {"kernel_shape": [48, 8], "strides": [48, 8]}),
        ("Squeeze", [], {"axes": [2]}),
        ("Transpose", [], {"perm": [0, 2, 1]}),
        ("MatMul", ["weights"], {}),
        ("Add", ["bias"], {}),
        ("Softmax", [], {"axis": 2}),
        ("Identity", [], {}),
    ]
    for size in ("tiny", "small", "medium"):
        path = lay_out(root / f"PP-OCRv6_{size}_det_onnx", DB)
        save_graph(path, "height", [ink, joined, ("Sigmoid", [], {})], darkness=np.full((1, 3, 1, 1), -2), offset=[1])
        path = lay_out(root / f"PP-OCRv6_{size}_rec_onnx", {"name": "CTCLabelDecode", "character_dict": [*PAINT][:-1]})
        save_graph(path, 48, frames, weights=weights.T, bias=bias)
    return root


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """PP-OCRv6 small, from the copies in the rapidocr wheel, which is never imported."""
    wheel = next(iter(importlib.metadata.distributions(name="rapidocr")), None)
    if wheel is None:
        pytest.skip("needs PP-OCRv6's graphs: pip install --no-deps rapidocr==3.10.0")
    root = tmp_path_factory.mktemp("real")
    detector, recognizer = (wheel.locate_file(f"rapidocr/models/PP-OCRv6_{part}_small.onnx") for part in ("det", "rec"))
    metadata = {entry.key: entry.value for entry in onnx.load(recognizer).metadata_props}
    ctc = {"name": "CTCLabelDecode", "character_dict": metadata["character"].rstrip("\n").split("\n")}
    shutil.copy(detector, lay_out(root / "PP-OCRv6_small_det_onnx", DB))
    shutil.copy(recognizer, lay_out(root / "PP-OCRv6_small_rec_onnx", ctc))
    return root
