"""The DB loss: hard-negative BCE on P, dice on the binary map, and L1 on T."""

from torch import Tensor
from torch.nn import functional

#: The paper's k, which makes the binary map nearly a step.
STEEPNESS = 50
NEGATIVES_PER_POSITIVE = 3
THRESHOLD_WEIGHT = 5
#: The hardest negatives' cut-off is read from every so many pixels, which spares sorting them all.
SAMPLING = 37


def db_loss(probability_logits: Tensor, threshold_logits: Tensor, batch: dict[str, Tensor]) -> Tensor:
    logits, threshold = probability_logits.float()[:, 0], threshold_logits.float().sigmoid()[:, 0]
    counted = batch["counted"].float()
    text = batch["shrunk"].float() * counted

    errors = functional.binary_cross_entropy_with_logits(logits, text, reduction="none") * counted
    negatives = (errors * (1 - text)).detach()
    ranked = negatives.flatten()[::SAMPLING].sort(descending=True).values
    # Blank pages have no positives, and still something to teach.
    wanted = (text.sum() * NEGATIVES_PER_POSITIVE / SAMPLING).long().clamp(len(ranked) // 100, len(ranked) - 1)
    chosen = text + (negatives > ranked.gather(0, wanted[None]))
    bce = (errors * chosen).sum() / chosen.sum().clamp(min=1)

    binary = (STEEPNESS * (logits.sigmoid() - threshold)).sigmoid() * counted
    dice = 1 - (2 * (binary * text).sum() + 1) / (binary.sum() + text.sum() + 1)

    border = (batch["threshold"] > 0) * counted
    l1 = ((threshold - batch["threshold"] / 255).abs() * border).sum() / border.sum().clamp(min=1)
    return bce + dice + THRESHOLD_WEIGHT * l1
