"""The logits of the whole alphabet, as a user's own PyTorch code gets them: their best classes and their loss."""

import torch
from torch import Tensor
from torch.nn import functional

from zoo.arrays import Array
from zoo_crnn.network import CANDIDATES


def candidates(logits: Tensor) -> tuple[Array, Array]:
    """Each frame's likeliest classes and their probabilities, as the predictor gives them."""
    probabilities, classes = logits.detach().float().softmax(-1).topk(min(CANDIDATES, logits.shape[-1]))
    return classes.cpu().numpy(), probabilities.cpu().numpy()


def whole_ctc_loss(logits: Tensor, labels: list[list[int]]) -> Tensor:
    """Per character, and over every frame, so that padding is learnt as blank."""
    lengths = torch.tensor(list(map(len, labels)))
    targets = torch.tensor([number for label in labels for number in label], dtype=torch.long, device=logits.device)
    scores, frames = logits.float().log_softmax(-1).transpose(0, 1), torch.full_like(lengths, logits.shape[1])
    loss = functional.ctc_loss(scores, targets, frames, lengths, reduction="sum", zero_infinity=True)
    return loss / max(1, len(targets))
