"""`layout` as a zoo model: its config, and the steps that the core calls."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, cast

import numpy as np
from pydantic import Field

import zoo
from zoo import Layout, LayoutBlock, PageContent
from zoo.arrays import Array, Batch, Rng
from zoo.results import Line, Page
from zoo.tasks.recognition import PageInput, assemble, open_inputs
from zoo_layout.decoding import Draft, drafts_of, finished, flat, with_pictures
from zoo_layout.features import EDGE_FEATURES, NODE_FEATURES, graph_of
from zoo_layout.neighbours import SLOTS
from zoo_layout.order import BLOCK_FEATURES, MOST_BLOCKS, PAIR_FEATURES, block_graph, reading_order
from zoo_layout.page import TOP, PageArrays
from zoo_layout.segments import Segments, segments_of

if TYPE_CHECKING:
    from torch import Tensor, nn

    from zoo_layout.network import Network


class LayoutConfig(zoo.Config):
    #: The channels of each segment and of each edge, and the rounds of messages between neighbours.
    width: int = Field(96, ge=3)
    edge_width: int = Field(32, ge=1)
    layers: int = Field(6, ge=1)


class LayoutModel(zoo.NeuralModel[LayoutConfig]):
    preprocessing = (
        "zoo_layout.features.graph_of makes nodes, edges and neighbours from a page's words, and "
        "zoo_layout.order.block_graph makes blocks and pairs from the blocks that the first two outputs give."
    )
    task_name = "layout"
    config_class = LayoutConfig
    dynamic_axes: ClassVar = {
        "nodes": {0: "segments"},
        "edges": {0: "segments"},
        "neighbours": {0: "segments"},
        "blocks": {0: "blocks"},
        "pairs": {0: "blocks", 1: "blocks"},
    }
    output_names = ("node_logits", "edge_logits", "precedes")
    portable = True
    pools_memory = True
    int8_operators = ()
    training_defaults: ClassVar = {
        "optimizer": "muon",
        "learning_rate": 4e-3,
        "batch_size": 8,
        "count": 2000,
        "clip": 2,
    }
    tuning_defaults: ClassVar = {"optimizer": "adamw", "learning_rate": 3e-4, "batch_size": 4, "min_steps": 200}

    def build_network(self) -> "nn.Module":
        from zoo_layout.network import Network

        return Network(self.config.width, self.config.edge_width, self.config.layers)

    def example_batch(self) -> Batch:
        return {
            "nodes": np.zeros((2, NODE_FEATURES), np.float32),
            "edges": np.zeros((2, SLOTS, EDGE_FEATURES), np.float32),
            "neighbours": np.zeros((2, SLOTS), np.int64),
            "blocks": np.zeros((3, BLOCK_FEATURES), np.float32),
            "pairs": np.zeros((3, 3, PAIR_FEATURES), np.float32),
        }

    def open(self, source: Any) -> Sequence[Callable[[], Any]]:
        return super().open(source) if isinstance(source, PageContent) else open_inputs(source, colour=False)

    def predict_batch(self, inputs: list[PageContent | PageInput | Array]) -> list[Layout | Page]:
        return [Layout(self._blocks(one)) if isinstance(one, PageContent) else self._page(one) for one in inputs]

    def _page(self, page: PageInput | Array) -> Page:
        return assemble(page if isinstance(page, PageInput) else PageInput.of(page), self._read, self._blocks)

    def _read(self, pixels: Array) -> list[Line]:
        return list(_reader(self.device).predict(pixels).pages[0].all_lines)

    def _blocks(self, content: PageContent | PageArrays) -> list[LayoutBlock]:
        page = PageArrays.of(content)
        if not len(page.bounds):
            return [finished(draft, [], []) for draft in with_pictures([], page.pictures, page.height / 60)]
        segments = segments_of(page)
        graph = graph_of(segments)
        node_logits, edge_logits, _ = self._run_part(graph)
        drafts = drafts_of(segments, graph["neighbours"], node_logits, edge_logits)
        drafts = sorted(with_pictures(drafts, page.pictures, segments.unit), key=lambda draft: draft.bounds[TOP])
        bands = [drafts[start : start + MOST_BLOCKS] for start in range(0, len(drafts), MOST_BLOCKS)]
        starts, ends = segments.starts.tolist(), segments.ends.tolist()
        return [finished(draft, starts, ends) for band in bands for draft in self._in_order(band, segments)]

    def _in_order(self, drafts: list[Draft], segments: Segments) -> list[Draft]:
        bounds, kinds = np.array([draft.bounds for draft in drafts]), np.array([draft.kind for draft in drafts])
        *_, precedes = self._run_part(block_graph(segments, bounds, kinds, [flat(draft.lines) for draft in drafts]))
        return [drafts[index] for index in reading_order(precedes, bounds, segments.unit, kinds)]

    def _run_part(self, inputs: Batch) -> list[Array]:
        """The two networks share one graph and run in turn, each beside a trivial input for the other."""
        return self.run(self.example_batch() | inputs)

    def adapt(self, samples: Sequence[zoo.Sample], known_labels: Sequence[str]) -> None:
        for number, sample in enumerate(samples, 1):
            name = sample.origin or f"Sample {number}"
            if not isinstance(sample.input, PageContent | PageArrays):
                raise zoo.ZooError(f"{name}: {self.name} learns from a PageContent and its list of LayoutBlock.")
            words = sorted(word for block in sample.target for line in block.lines for word in line)
            if not words or words != list(range(len(PageArrays.of(sample.input).bounds))):
                raise zoo.ZooError(f"{name}: a page must have words, and each must be in exactly one block.")

    def preload(self, samples: Sequence[zoo.Sample]) -> Sequence[zoo.Sample]:
        return [zoo.Sample(PageArrays.of(sample.input), sample.target, sample.origin) for sample in samples]

    def validate(self, samples: Sequence[zoo.Sample]) -> dict[str, float]:
        results = [Layout(self._blocks(sample.input)) for sample in samples]
        return self.task.metrics([sample.target for sample in samples], results)

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        from zoo_layout.targets import batch_of, labels_of

        pages = [(PageArrays.of(sample.input), sample.target) for sample in samples]
        return [batch_of([(page, labels_of(blocks, len(page.bounds))) for page, blocks in pages], rng)]

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        from zoo_layout.loss import layout_loss

        return layout_loss(cast("Network", network), batch)


@cache
def _reader(device: str) -> zoo.Model[Any]:
    """It gives the words of a scan that comes to `layout` by itself."""
    return zoo.load("ocr", device=device)
