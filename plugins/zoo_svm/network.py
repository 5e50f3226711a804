"""A solved one-against-one RBF machine, laid out as libsvm has it, that predicts by matrix products."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

#: Added to the logit of the class with the most votes, so that it comes first after any rounding.
LEAD = 1e-3


class Machine(nn.Module):
    #: The support vectors (count, features) as bytes, grouped by class, and how many each class has.
    vectors: Tensor
    counts: Tensor
    #: (classes - 1, count): each vector's weight against each class but its own.
    coefficients: Tensor
    #: (classes, classes), antisymmetric.
    intercepts: Tensor
    gamma: Tensor

    def __init__(self, classes: int, features: int) -> None:
        super().__init__()
        self.register_buffer("vectors", torch.zeros(0, features, dtype=torch.uint8))
        self.register_buffer("counts", torch.zeros(classes, dtype=torch.long))
        self.register_buffer("coefficients", torch.zeros(classes - 1, 0))
        self.register_buffer("intercepts", torch.zeros(classes, classes))
        self.register_buffer("gamma", torch.ones(()))
        #: Turns margins into logits.
        self.sharpness = nn.Parameter(torch.ones(()))
        self.register_load_state_dict_pre_hook(_make_room)  # type: ignore[no-untyped-call]

    def adopt(self, solved: Any, gamma: float) -> None:
        """Take over the solution of scikit-learn's SVC."""
        classes = len(self.counts)
        sign = -1 if classes == 2 else 1  # scikit-learn turns libsvm's sign round for two classes.
        upper = np.zeros((classes, classes))
        upper[np.triu_indices(classes, 1)] = sign * solved.intercept_
        arrays = {
            "vectors": (solved.support_vectors_ * 255).round(),
            "counts": solved.n_support_,
            "coefficients": sign * solved.dual_coef_,
            "intercepts": upper - upper.T,
            "gamma": gamma,
            "sharpness": 1.0,
        }
        self.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})

    def margins(self, features: Tensor) -> Tensor:
        """(batch, classes, classes): by how much the row's class beats the column's."""
        # Clipping changes nothing, but stops the exporter from storing the bytes as floats, four times the size.
        vectors = self.vectors.clamp(max=255).float() / 255
        exponents = torch.addmm(-self.gamma * vectors.square().sum(1), features, (2 * self.gamma * vectors).T)
        kernel = (exponents - self.gamma * features.square().sum(1, keepdim=True)).exp()
        counts, classes = self.counts.tolist(), len(self.counts)
        pairs = zip(kernel.split(counts, 1), self.coefficients.split(counts, 1), strict=True)
        # (batch, classes, classes - 1)
        shares = torch.stack([similar @ weights.T for similar, weights in pairs], dim=1)
        # libsvm leaves out each class's own column, and signs both shares of a pair for its earlier class.
        above, below = (nn.functional.pad(shares, sides) for sides in ((1, 0), (0, 1)))
        later = torch.ones(classes, classes, device=features.device).triu(1)
        own = above * later - below * later.T
        return own - own.transpose(1, 2) + self.intercepts

    def forward(self, features: Tensor) -> Tensor:
        """Logits: each class's narrowest margin. The class that wins most pairs comes first, as in libsvm."""
        with torch.autocast(features.device.type, enabled=False):  # Distances are small differences of large sums.
            margins = self.margins(features)
        order = torch.arange(len(self.counts), device=features.device)
        narrowest = margins.masked_fill(order[:, None] == order, torch.inf).amin(2)
        winner = (margins > 0).float().sum(2).argmax(1, keepdim=True)
        return self.sharpness * torch.where(order == winner, narrowest.amax(1, keepdim=True) + LEAD, narrowest)


def _make_room(machine: Machine, state: dict[str, Tensor], prefix: str, *_: object) -> None:
    """Only the solution says how many support vectors there are."""
    count = len(state[f"{prefix}vectors"])
    machine.vectors = machine.vectors.new_zeros(count, machine.vectors.shape[1])
    machine.coefficients = machine.coefficients.new_zeros(len(machine.counts) - 1, count)
