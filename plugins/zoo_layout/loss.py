"""The layout loss: cross-entropy on each segment, on each pair of neighbours, and on the order of each two blocks."""

import torch
from torch import Tensor
from torch.nn import functional as F

from zoo_layout.network import Network
from zoo_layout.outputs import KIND, LEVEL, SPANS, TABLE

#: How much each relation counts. A wrong cell, row or column costs a table more than a wrong line costs a paragraph.
RELATION_WEIGHTS = (1.0, 2.0, 0.5, 1.5, 1.5)


def layout_loss(network: Network, batch: dict[str, Tensor]) -> Tensor:
    nodes, edges = (logits.float() for logits in network.segments(batch["nodes"], batch["edges"], batch["neighbours"]))
    spans = F.binary_cross_entropy_with_logits(nodes[:, SPANS], batch["spans"], reduction="none").sum(1)
    relations = F.binary_cross_entropy_with_logits(edges, batch["relations"], batch["asked"], reduction="none")
    losses = (
        F.cross_entropy(nodes[:, KIND], batch["kinds"], reduction="none")
        + F.cross_entropy(nodes[:, LEVEL], batch["levels"], reduction="none") / 2
        + 2 * spans * (batch["kinds"] == TABLE)
        + relations.sum(1) @ relations.new_tensor(RELATION_WEIGHTS) / 2
    )
    counts = batch["block_counts"].tolist()
    pages = zip(
        batch["blocks"].split(counts),
        batch["pairs"].split([n * n for n in counts]),
        batch["ranks"].split(counts),
        strict=True,
    )
    order = sum(_order_loss(network, *page) for page in pages)
    return (losses @ batch["weights"] / 10 + order) / len(counts)


def _order_loss(network: Network, blocks: Tensor, pairs: Tensor, ranks: Tensor) -> Tensor:
    """Blocks that are near each other in the order count most."""
    apart = ranks - ranks[:, None]
    logits = network.order(blocks, pairs.view(len(blocks), len(blocks), -1)).float()
    weights = torch.where(apart > 0, apart.clamp(min=1) ** -0.5, 0)
    return (F.softplus(-logits) * weights).sum() / (len(blocks) + 10)
