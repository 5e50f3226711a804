"""ONNX Runtime, or OpenVINO, which is quicker on these graphs where the CPU has bfloat16."""

import sys
from importlib import import_module
from importlib.util import find_spec
from queue import Empty, LifoQueue
from types import ModuleType
from typing import Any

from zoo import Runner, ZooError
from zoo.arrays import Array, Batch
from zoo.errors import require_extra
from zoo.parallel import cpu_count

#: Importing this package reports usage. OpenVINO does without it when it cannot be imported.
#: That is not documented, so pyproject.toml admits only the releases that were tested.
CONVERTER = "openvino.tools.ovc"


def choose(runtime: str) -> str:
    if runtime == "auto":
        return "openvino" if find_spec("openvino") else "onnxruntime"
    return runtime


def start(graph: bytes, runtime: str) -> Runner:
    if runtime == "openvino":
        return OpenVinoRunner(graph)
    from zoo import OnnxRunner

    return OnnxRunner(graph)


def import_openvino() -> ModuleType:
    """OpenVINO without its telemetry. Its own way to opt out would write to the user's home folder."""
    if "openvino" in sys.modules:
        return sys.modules["openvino"]
    require_extra("ppocr", "The runtime 'openvino'", "openvino")
    sys.modules[CONVERTER] = None  # type: ignore[assignment]
    try:
        return import_module("openvino")
    finally:
        del sys.modules[CONVERTER]


class OpenVinoRunner:
    """One thread for each call, and as many calls side by side as there are CPUs."""

    def __init__(self, graph: bytes) -> None:
        core = import_openvino().Core()
        threads = cpu_count()
        settings = {"NUM_STREAMS": threads, "INFERENCE_NUM_THREADS": threads, "ENABLE_CPU_PINNING": False}
        try:
            self._compiled = core.compile_model(core.read_model(graph), "CPU", settings)
        except RuntimeError as error:
            raise ZooError(f"OpenVINO cannot open the model's graph: {error}") from None
        self._idle: LifoQueue[Any] = LifoQueue()

    def __call__(self, batch: Batch) -> list[Array]:
        try:
            request = self._idle.get_nowait()
        except Empty:
            request = self._compiled.create_infer_request()
        outputs = list(request.infer(batch, share_inputs=True).to_tuple())
        self._idle.put(request)
        return outputs
