"""One trunk with two heads: the digit, and whether it is even or odd."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

import zoo
from zoo.arrays import Array, Batch, Rng
from zoo.results import Classification
from zoo_mnist.model import DigitCNN

if TYPE_CHECKING:
    from torch import Tensor, nn

PARITIES = ("even", "odd")
#: The parity head's share of the loss, beside the digit's 1.
PARITY_WEIGHT = 0.5


@dataclass
class DigitAndParity(Classification):
    #: From the second head, not worked out from the label. None for a class that is not a number.
    parity: str | None
    parity_confidence: float | None


class Multitask(DigitCNN):
    output_names = ("probabilities", "parity")

    def build_network(self) -> "nn.Module":
        from zoo_mnist.networks import Strided, TwoHeads

        if not isinstance(digits := super().build_network(), Strided):
            raise zoo.ZooError(f"{self.name} takes the block plain, residual or cbam.")
        return TwoHeads(digits)

    def build_predictor(self, network: "nn.Module") -> "nn.Module":
        from zoo_mnist.networks import TwoSoftmaxes

        return TwoSoftmaxes(network)

    def classify(self, glyphs: list[Array]) -> list[DigitAndParity]:
        digits, parities = self.outputs(glyphs)
        results = []
        for digit, odds in zip(self.classifications(digits), parities, strict=True):
            parity = (PARITIES[odds.argmax()], round(odds.max().item(), 6)) if digit.label.isdecimal() else (None, None)
            results.append(DigitAndParity(digit.label, digit.confidence, digit.scores, *parity))
        return results

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        parities = [int(sample.target[-1]) % 2 if sample.target.isdecimal() else -1 for sample in samples]
        return [super().make_batches(samples, rng)[0] | {"parities": np.array(parities)}]

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        from torch.nn import functional

        digits, parities = network(batch["inputs"])
        parity_loss = functional.cross_entropy(parities, batch["parities"], ignore_index=-1, reduction="none").mean()
        return self.logit_loss(digits, batch) + PARITY_WEIGHT * parity_loss
