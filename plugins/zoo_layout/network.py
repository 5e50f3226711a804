"""Two graph networks: one labels segments and their neighbours, and one orders the blocks that these make."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from zoo_layout.features import EDGE_FEATURES, NODE_FEATURES
from zoo_layout.neighbours import SLOTS
from zoo_layout.order import BLOCK_FEATURES, PAIR_FEATURES
from zoo_layout.outputs import EDGE_OUTPUTS, NODE_OUTPUTS


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(inplace=True), nn.Linear(hidden, outputs))


class Messages(nn.Module):
    """A vector for each edge, from the edge and the nodes at its ends."""

    def __init__(self, width: int, edge_width: int, outputs: int) -> None:
        super().__init__()
        self.own, self.other = nn.Linear(width, outputs), nn.Linear(width, outputs, bias=False)
        self.edge = nn.Linear(edge_width, outputs, bias=False)

    def forward(self, nodes: Tensor, edges: Tensor, neighbours: Tensor | None) -> Tensor:
        """Without `neighbours`, every node is a neighbour of every other."""
        other = self.other(nodes)
        if neighbours is not None:
            other = other.index_select(0, neighbours.flatten()).view(-1, SLOTS, self.other.out_features)
        return F.relu(self.edge(edges) + other + self.own(nodes)[:, None], inplace=True)


class SegmentLayer(nn.Module):
    """Each neighbour's place has its own weights, as in a convolution."""

    def __init__(self, width: int, edge_width: int) -> None:
        super().__init__()
        self.norm, self.messages = nn.LayerNorm(width), Messages(width, edge_width, edge_width)
        self.update = perceptron(width + SLOTS * edge_width, 4 * width // 3, width)

    def forward(self, nodes: Tensor, edges: Tensor, neighbours: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        normed = self.norm(nodes)
        messages = self.messages(normed, edges, neighbours) * present
        return nodes + self.update(torch.cat([normed, messages.flatten(1)], 1)), edges + messages


class SegmentNetwork(nn.Module):
    def __init__(self, width: int, edge_width: int, layers: int) -> None:
        super().__init__()
        self.nodes, self.edges = perceptron(NODE_FEATURES, width, width), nn.Linear(EDGE_FEATURES, edge_width)
        self.slot_embedding = nn.Parameter(0.3 * torch.randn(SLOTS, edge_width))
        self.layers = nn.ModuleList(SegmentLayer(width, edge_width) for _ in range(layers))
        self.norm, self.messages = nn.LayerNorm(width), Messages(width, edge_width, 2 * edge_width)
        self.node_head, self.edge_head = nn.Linear(width, NODE_OUTPUTS), nn.Linear(2 * edge_width, EDGE_OUTPUTS)

    def forward(self, nodes: Tensor, edges: Tensor, neighbours: Tensor) -> tuple[Tensor, Tensor]:
        present = edges[..., -1:]
        nodes, edges = self.nodes(nodes), F.relu(self.edges(edges) + self.slot_embedding)
        for layer in self.layers:
            nodes, edges = layer(nodes, edges, neighbours, present)
        nodes = self.norm(nodes)
        return self.node_head(nodes), self.edge_head(self.messages(nodes, edges, neighbours))


class BlockLayer(nn.Module):
    def __init__(self, width: int, pair_width: int) -> None:
        super().__init__()
        self.norm, self.messages = nn.LayerNorm(width), Messages(width, pair_width, pair_width)
        self.update = perceptron(width + pair_width, width, width)

    def forward(self, blocks: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        normed = self.norm(blocks)
        messages = self.messages(normed, pairs, None)
        return blocks + self.update(torch.cat([normed, messages.max(1).values], 1)), pairs + messages


class OrderNetwork(nn.Module):
    def __init__(self, width: int = 48, pair_width: int = 24, layers: int = 3) -> None:
        super().__init__()
        self.blocks, self.pairs = nn.Linear(BLOCK_FEATURES, width), nn.Linear(PAIR_FEATURES, pair_width)
        self.layers = nn.ModuleList(BlockLayer(width, pair_width) for _ in range(layers))
        self.norm, self.messages = nn.LayerNorm(width), Messages(width, pair_width, pair_width)
        self.group, self.head = nn.Linear(pair_width, 4), nn.Linear(pair_width + 4, 1)

    def forward(self, blocks: Tensor, pairs: Tensor) -> Tensor:
        """The logit that each block precedes each other."""
        blocks, pairs = self.blocks(blocks), F.relu(self.pairs(pairs))
        for layer in self.layers:
            blocks, pairs = layer(blocks, pairs)
        pairs = self.messages(self.norm(blocks), pairs, None)
        # A block takes the place of those that it attends to, as a paragraph takes that of its article's headline.
        attention, inherited = self.group(pairs).permute(2, 0, 1).split(2)
        attention = attention.softmax(2)
        once = attention @ inherited
        passed = torch.cat([once, once @ attention.transpose(1, 2)]).permute(1, 2, 0)
        scores: Tensor = self.head(torch.cat([pairs, passed], 2))[..., 0]
        return scores - scores.transpose(0, 1)


class Network(nn.Module):
    def __init__(self, width: int, edge_width: int, layers: int) -> None:
        super().__init__()
        self.segments, self.order = SegmentNetwork(width, edge_width, layers), OrderNetwork()

    def forward(
        self, nodes: Tensor, edges: Tensor, neighbours: Tensor, blocks: Tensor, pairs: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        return *self.segments(nodes, edges, neighbours), self.order(blocks, pairs)
