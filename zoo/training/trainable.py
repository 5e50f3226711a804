"""What training needs of a model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from zoo.arrays import Array, Batch, Rng
from zoo.errors import ZooError
from zoo.samples import Sample
from zoo.schema import Entry
from zoo.training.callbacks import Callback
from zoo.training.settings import Settings
from zoo.weights import Graph, Weights

if TYPE_CHECKING:
    from torch import Tensor, nn


class Trainable(Protocol):
    """`NeuralModel` derives from this, and so has these defaults."""

    #: Overrides of the training settings: from scratch, and on top of those when going on from weights.
    training_defaults: ClassVar[dict[str, Any]] = {}
    tuning_defaults: ClassVar[dict[str, Any]] = {}
    #: How many batches `make_batches` makes at once, so that it can group similar samples.
    batches_per_chunk: ClassVar[int] = 1
    #: Whether `solve` takes the place of gradient steps.
    solves: ClassVar[bool] = False
    #: The network's output layers, by attribute path; by default, its last layer. Muon leaves them to AdamW.
    heads: ClassVar[tuple[str, ...]] = ()

    def make_batches(self, samples: list[Sample], rng: Rng) -> list[Batch]:
        """Load and augment samples into `batches_per_chunk` batches. It runs in loader processes."""
        raise NotImplementedError

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        """One batch's loss, on the device."""
        raise NotImplementedError

    def solve(self, samples: Sequence[Sample], validation: Sequence[Sample]) -> float:
        """Fit the network to all the samples at once, and return a loss. Only where `solves` is set."""
        raise ZooError(f"{self.name} sets `solves`, so it must implement `solve`.")

    def parameter_groups(self, network: "nn.Module") -> list[dict[str, Any]] | None:
        """The optimiser's groups, where the usual ones do not suit. `lr_scale` is a learning-rate multiplier."""
        return None

    def callbacks(self, tuning: bool) -> list[Callback]:
        """New callbacks for one run. It is `tuning` if it goes on from weights, with data other than the recipe's."""
        return []

    def distillation(self, settings: Settings, labels: set[str]) -> Callback:
        """The callback by which `settings.teacher` teaches these labels."""
        raise ZooError(f"{self.name} cannot learn from a teacher: only classifiers that train by gradient do.")

    def adapt(self, samples: Sequence[Sample], known_labels: Sequence[str]) -> None:
        """Before training: check the data, and `relabel` if it brings new labels.

        Data from a generator comes as its `known_labels`, with no samples.
        """
        return

    def defaults_for(self, samples: int) -> dict[str, Any]:
        """Settings that suit this many samples better than `training_defaults` do."""
        return {}

    def preload(self, samples: Sequence[Sample]) -> Sequence[Sample]:
        """Before training: the samples in a form that is quicker to use in every epoch."""
        return samples

    # What `NeuralModel` supplies.

    name: str
    architecture: str
    entry: Entry | None
    device: str
    task: Any
    config: Any
    labels: list[str]
    has_weights: bool

    @property
    def network(self) -> "nn.Module": ...
    @property
    def data_task(self) -> Any: ...
    @property
    def graph(self) -> Graph | None: ...
    def validate(self, samples: Sequence[Sample]) -> dict[str, float]: ...
    def relabel(self, labels: list[str]) -> None: ...
    def load_tensors(self, tensors: dict[str, Array]) -> None: ...
    def use_graph(self, graph: Graph | None) -> None: ...
    def build_graph(self, validation: Sequence[Sample] | None) -> None: ...
    def to_weights(self, *, graph: bool = True) -> Weights: ...
