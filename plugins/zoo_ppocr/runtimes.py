"""ONNX Runtime, or OpenVINO, which is quicker on these graphs where the CPU has bfloat16."""

from importlib.util import find_spec
from queue import Empty, LifoQueue
from typing import Any

from zoo import Runner, ZooError
from zoo.arrays import Array, Batch
from zoo.errors import require_extra
from zoo.parallel import cpu_count
from zoo_ppocr.telemetry import import_openvino


def choose(runtime: str) -> str:
    if runtime == "auto":
        return "openvino" if find_spec("openvino") else "onnxruntime"
    return runtime


def start(graph: bytes, runtime: str) -> Runner:
    if runtime == "openvino":
        return OpenVinoRunner(graph)
    from zoo import OnnxRunner

    return OnnxRunner(graph)


class OpenVinoRunner:
    """One thread for each call, and as many calls side by side as there are CPUs."""

    def __init__(self, graph: bytes) -> None:
        require_extra("ppocr", "The runtime 'openvino'", "openvino")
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
