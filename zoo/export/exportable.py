"""What making a graph needs of a model."""

from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from zoo.arrays import Batch
from zoo.runtime import Runner
from zoo.weights import Weights

if TYPE_CHECKING:
    from torch import nn


class Exportable(Protocol):
    """`NeuralModel` derives from this, and so has these defaults."""

    #: The free axes of each input of the predictor, such as {"images": {0: "batch"}}.
    dynamic_axes: ClassVar[dict[str, dict[int, str]]]
    #: In words, how an input becomes those arrays. Exported files carry it.
    preprocessing: ClassVar[str] = ""
    output_names: ClassVar[tuple[str, ...]]
    #: The ONNX operators that become int8; none keeps the graph in float.
    int8_operators: ClassVar[tuple[str, ...]] = ("Conv", "Add", "Relu", "MaxPool", "Gemm", "MatMul")
    #: Those whose range is measured at each call. Only for models that run one input at a time on a CPU.
    dynamic_int8_operators: ClassVar[tuple[str, ...]] = ()
    #: The predictor's attributes whose layers stay in float.
    float_layers: ClassVar[tuple[str, ...]] = ()

    def example_batch(self) -> Batch:
        """Inputs to trace the predictor with, in the order of its arguments."""
        raise NotImplementedError

    # What `NeuralModel` supplies.

    task: Any
    colour: bool
    labels: list[str]

    @property
    def network(self) -> "nn.Module": ...
    @property
    def data_task(self) -> Any: ...
    def build_predictor(self, network: "nn.Module") -> "nn.Module": ...
    def with_runner(self, runner: Runner) -> Any: ...
    def to_weights(self, *, graph: bool = True) -> Weights: ...
