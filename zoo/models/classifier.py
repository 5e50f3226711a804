"""What all classifiers share. An architecture implements `build_network`, `encode` and `example_batch`."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from zoo.arrays import Array, Batch, Rng
from zoo.data.opening import Data
from zoo.errors import ZooError
from zoo.models.base import ConfigT
from zoo.models.distillation import Distillation, SoftSample
from zoo.models.neural import NeuralModel
from zoo.results import Classification, Evaluation
from zoo.samples import Sample
from zoo.training.callbacks import Callback
from zoo.training.settings import Settings

if TYPE_CHECKING:
    from torch import Tensor, nn


class Classifier(NeuralModel[ConfigT]):
    """The network maps "inputs" to a logit for each of `self.labels`."""

    task_name = "image-classification"
    dynamic_axes: ClassVar = {"inputs": {0: "batch"}}
    output_names: ClassVar[tuple[str, ...]] = ("probabilities",)
    batch_size = 64

    def encode(self, inputs: list[Any], rng: Rng | None) -> Array:
        """Decoded images or texts as one array. `rng` is given when training, for augmentation."""
        raise NotImplementedError

    def build_predictor(self, network: "nn.Module") -> "nn.Module":
        from torch import nn

        return nn.Sequential(network, nn.Softmax(dim=1))

    def predict_batch(self, inputs: list[Any]) -> list[Classification]:
        return self.classifications(self.probabilities(inputs))

    def probabilities(self, inputs: list[Any]) -> Array:
        """A row for each decoded input, and a column for each label."""
        return self.run({"inputs": self.encode(inputs, None)})[0]

    def to_tensor(self, inputs: Sequence[Any]) -> "Tensor":
        import torch

        return torch.tensor(self.encode(self.load_inputs(inputs), None))

    def to_results(self, logits: Any, inputs: Sequence[Any]) -> list[Any]:
        return self.classifications(_of_classes(logits).detach().float().softmax(1).cpu().numpy())

    def to_loss(self, logits: Any, inputs: Sequence[Any], targets: Sequence[str]) -> "Tensor":
        import torch

        if unknown := [target for target in targets if target not in self.labels]:
            raise ZooError(f"{self.name} has no class {unknown[0]!r}. Give it your classes: model.adapt([], classes)")
        logits = _of_classes(logits)
        numbers = torch.tensor(list(map(self.labels.index, targets)), device=logits.device)
        return self.logit_loss(logits, {"targets": numbers})

    def suitability(self, source: Any) -> float | None:
        """From 0 to 1, how like its training data one input is, which its confidence does not say. None if unknown."""
        return None

    def classifications(self, probabilities: Array) -> list[Classification]:
        rows = zip(probabilities.argmax(axis=1).tolist(), probabilities.astype(float).round(6).tolist(), strict=True)
        return [
            Classification(self.labels[best], row[best], dict(zip(self.labels, row, strict=True))) for best, row in rows
        ]

    def eval(self, data: Data, *, count: int | None = None, seed: int = 0, **reading: str | None) -> Evaluation:
        evaluation = super().eval(data, count=count, seed=seed, **reading)
        targets = {str(sample.target) for sample in evaluation.samples}
        if unknown := sorted(targets - set(self.labels)):
            fault = "%s has no class %s, so those samples count as wrong. Its classes: %s"
            if len(unknown) == len(targets):
                fault = (
                    "%s knows none of the data's labels (%s), so every score is 0 and says nothing of the model. "
                    "Rename them to its classes (%s), or train it on them: zoo train"
                )
            logging.getLogger("zoo").warning(fault, self.name, ", ".join(unknown[:20]), ", ".join(self.labels[:20]))
        return evaluation

    def kernels(self) -> list[Array]:
        """The first layer's weights for a report, each as a grey (height, width) or RGB array."""
        network = self.network  # First, since it says which extra is missing.
        from zoo.runtime.pytorch import first_kernels

        return first_kernels(network)

    def adapt(self, samples: Sequence[Sample], known_labels: Sequence[str]) -> None:
        classes = sorted({*known_labels, *(sample.target for sample in samples)})
        if len(classes) < 2:
            raise ZooError(f"A classifier needs at least two classes, and the data has {len(classes)}.")
        # A trained model keeps its classes when the data holds only some of them.
        if classes != self.labels and not (self.has_weights and set(classes) <= set(self.labels)):
            self.relabel(classes)

    def distillation(self, settings: Settings, labels: set[str]) -> Callback:
        if self.solves:
            return super().distillation(settings, labels)
        teacher = self.registry.load(settings.teacher or "", device=self.device)
        if not isinstance(teacher, Classifier) or teacher.task_name != self.task_name:
            raise ZooError(f"The teacher must do {self.task_name}, and {teacher.name} does {teacher.task_name}.")
        teacher.check_ready()
        if unknown := sorted(labels - set(teacher.labels)):
            raise ZooError(f"The teacher {teacher.name} does not know these classes: {', '.join(unknown[:20])}.")
        return Distillation(teacher, self, settings)

    def make_batches(self, samples: list[Sample], rng: Rng) -> list[Batch]:
        return [{"inputs": self.encode(self.decode(samples), rng), **self.targets(samples)}]

    def decode(self, samples: Sequence[Sample]) -> list[Any]:
        return [self.task.open(sample.input, self.colour)[0]() for sample in samples]

    def targets(self, samples: Sequence[Sample]) -> Batch:
        """What `logit_loss` needs of a batch: the class numbers, and any teacher's answers."""
        numbers = {label: number for number, label in enumerate(self.labels)}
        batch = {"targets": np.array([numbers[sample.target] for sample in samples])}
        if taught := [sample for sample in samples if isinstance(sample, SoftSample)]:
            batch["soft_targets"] = np.stack([sample.soft for sample in taught])
            batch["teaching"] = np.array([taught[0].temperature, taught[0].alpha], np.float32)
        return batch

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        return self.logit_loss(network(batch["inputs"]), batch)

    def logit_loss(self, logits: "Tensor", batch: "dict[str, Tensor]") -> "Tensor":
        from torch.nn import functional

        hard = functional.cross_entropy(logits, batch["targets"])
        if "soft_targets" not in batch:
            return hard
        temperature, alpha = batch["teaching"]
        softened = functional.log_softmax(logits.float() / temperature, dim=1)
        soft = functional.kl_div(softened, batch["soft_targets"], reduction="batchmean")
        # Softening shrinks the gradients by T², so the soft loss is scaled back.
        blended: Tensor = alpha * temperature**2 * soft + (1 - alpha) * hard
        return blended


def _of_classes(logits: "Tensor | tuple[Tensor, ...]") -> "Tensor":
    """Of several heads, the first gives the classes."""
    return logits[0] if isinstance(logits, tuple) else logits
