"""CPU prediction on ONNX Runtime."""

import onnxruntime

from zoo.arrays import Array, Batch
from zoo.errors import ZooError

onnxruntime.disable_telemetry_events()  # For a program that loaded it before `zoo.runtime.telemetry` ran.

#: After an input of more bytes than this, a runner that pools its memory gives it back.
LARGE = 10_000_000


class OnnxRunner:
    """Runs on the calling thread. Whole inputs side by side keep CPUs busier than splitting each layer."""

    def __init__(self, graph: bytes, pools_memory: bool = False) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Inputs differ in size, and both of these would keep memory for each size seen.
        options.enable_mem_pattern = False
        options.enable_cpu_mem_arena = pools_memory
        self._shrinking = onnxruntime.RunOptions()
        if pools_memory:
            self._shrinking.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        try:
            self.session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # The runtime's errors share no base class.
            raise ZooError(f"ONNX Runtime cannot open the model's graph: {error}") from None
        self._inputs = [argument.name for argument in self.session.get_inputs()]

    def __call__(self, batch: Batch) -> list[Array]:
        inputs = {name: batch[name] for name in self._inputs}
        is_large = any(array.nbytes > LARGE for array in inputs.values())
        outputs: list[Array] = self.session.run(None, inputs, self._shrinking if is_large else None)
        return outputs
