"""The CTC loss (Graves et al., 2006) over the network's two-level softmax."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from zoo_crnn.network import Network


def ctc_loss(network: Network, batch: dict[str, Tensor]) -> Tensor:
    """Per character."""
    features = network.forward_features(batch["images"])
    return line_losses(network, features, batch).sum() / batch["lengths"].sum().clamp(min=1)


def line_losses(network: Network, features: Tensor, batch: dict[str, Tensor], share: float = 1) -> Tensor:
    """CTC reads only the classes in a line's own label, so only those are gathered.

    The second head runs on the `share` of each line's frames that are likeliest to need it, and guesses on the rest.
    """
    lines, frames, _ = features.shape
    classes = batch["classes"][:, None].expand(-1, frames, -1)  # (lines, frames, a line's own classes)
    first = network.plain_head(features).float().log_softmax(-1)
    scores = first.gather(2, classes.clamp(max=network.gate))

    square = len(batch["with_ideographs"])  # They come first in the batch.
    if head := network.ideograph_head:
        chosen = first[:square, :, network.gate].topk(math.ceil(share * frames)).indices[..., None]
        which = classes[:square, : chosen.shape[1]] - network.gate
        logits = head(network.squeeze(features[:square].take_along_dim(chosen, dim=1)))
        with torch.autocast(logits.device.type, enabled=False):  # Autocast would copy this large tensor to float32.
            known = logits.log_softmax(-1).gather(2, which.clamp(min=0)).float()
        guess = torch.full_like(scores[:square], -math.log(head.out_features))
        second = guess.scatter(1, chosen.expand_as(known), known)
        scores = torch.cat([scores[:square] + second * (which[:, :1] >= 0), scores[square:]])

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
    corrected: Tensor = losses - surplus + surplus.detach()
    return corrected
