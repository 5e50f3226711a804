"""OpenVINO, which is quicker than ONNX Runtime on these graphs where the CPU has bfloat16."""

from queue import Empty, LifoQueue
from typing import Any

from zoo import ZooError, require_extra
from zoo.arrays import Array, Batch
from zoo.parallel import cpu_count
from zoo_ppocr.telemetry import import_openvino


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
