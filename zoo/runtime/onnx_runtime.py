"""CPU prediction on ONNX Runtime."""

import onnxruntime

from zoo.arrays import Array, Batch
from zoo.errors import ZooError

onnxruntime.disable_telemetry_events()  # For a program that loaded it before `zoo.runtime.telemetry` ran.


class OnnxRunner:
    """Runs on the calling thread. Whole inputs side by side keep CPUs busier than splitting each layer."""

    def __init__(self, graph: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Inputs differ in size, and both of these would keep memory for each size seen.
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = False
        try:
            self.session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # The runtime's errors share no base class.
            raise ZooError(f"ONNX Runtime cannot open the model's graph: {error}") from None
        self._inputs = [argument.name for argument in self.session.get_inputs()]

    def __call__(self, batch: Batch) -> list[Array]:
        outputs: list[Array] = self.session.run(None, {name: batch[name] for name in self._inputs})
        return outputs
