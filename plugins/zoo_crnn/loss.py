"""The CTC loss (Graves et al., 2006) over the network's two-level softmax."""

import torch
from torch import Tensor
from torch.nn import functional

from zoo_crnn.network import Network


def ctc_loss(network: Network, batch: dict[str, Tensor]) -> Tensor:
    """Per character. CTC reads only the classes in a line's own label, so only those are gathered."""
    features = network(batch["images"])
    lines, frames, _ = features.shape
    classes = batch["classes"][:, None].expand(-1, frames, -1)  # (lines, frames, a line's own classes)
    scores = network.plain_head(features).float().log_softmax(-1).gather(2, classes.clamp(max=network.gate))

    chinese = len(batch["with_ideographs"])  # They come first in the batch.
    if network.ideograph_head:
        which = classes[:chinese] - network.gate
        logits = network.ideograph_head(network.squeeze(features[:chinese]))
        with torch.autocast(logits.device.type, enabled=False):  # Autocast would copy this large tensor to float32.
            second = logits.log_softmax(-1).gather(2, which.clamp(min=0)).float()
        scores = torch.cat([scores[:chinese] + second * (which >= 0), scores[chinese:]])

    lengths = batch["lengths"]
    losses = functional.ctc_loss(
        scores.transpose(0, 1),
        batch["targets"],
        torch.full((lines,), frames),
        lengths,
        reduction="none",
        zero_infinity=True,
    )
    # PyTorch's gradient assumes a whole softmax and so includes exp(scores), which this takes out again.
    surplus = scores.exp().sum(dim=(1, 2)) * (losses > 0)
    total: Tensor = (losses - surplus + surplus.detach()).sum()
    return total / lengths.sum().clamp(min=1)
