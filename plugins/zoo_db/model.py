"""DB as a zoo model: its config, and the steps that the core calls."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from pydantic import Field

import zoo
from zoo.arrays import Array, Batch, Rng
from zoo.geometry import resize
from zoo.images import read_image
from zoo.results import Box, Detections, polygon_of
from zoo_db.boxes import TextBox, find_boxes, usual_box
from zoo_db.preprocess import BORDER, as_ink, probability_map, with_border
from zoo_db.textures import glyph_size, halftones

if TYPE_CHECKING:
    from torch import Tensor, nn

#: The first look never shrinks the short side below this, so that long screenshots stay legible.
LEAST_SHORT_SIDE = 640
MAX_ZOOM = 3
#: The most pixels that a second look may have.
MAX_PIXELS = 16_000_000


class DBConfig(zoo.Config):
    outside_network = frozenset(
        {"shrink_ratio", "threshold", "box_threshold", "margins", "pixels", "text_heights", "crop", "crops"}
    )

    #: "small", or the name of a timm model.
    backbone: str = "small"
    #: Start a timm backbone from its ImageNet weights, which are downloaded.
    imagenet: bool = True
    #: The channels of the paper's feature pyramid; None for a slimmer one.
    pyramid: int | None = Field(None, ge=4)
    #: The paper's r. Its 0.4 leaves small print a core under two pixels high.
    shrink_ratio: float = Field(0.7, gt=0, lt=1)
    #: The side of a training crop, and how many are cut from each page.
    crop: int = Field(448, ge=64, multiple_of=32)
    crops: int = Field(3, ge=1)

    threshold: float = Field(0.45, gt=0, lt=1)
    box_threshold: float = Field(0.6, ge=0, le=1)
    #: Added along and across each line, as fractions of its height.
    margins: tuple[float, float] = (0.2, 0.14)
    #: A page is first scaled to about this many pixels.
    pixels: int = Field(1_000_000, ge=1024, le=MAX_PIXELS)
    #: If its usual line then falls outside the outer two heights, it is scaled to the middle one and seen again.
    text_heights: tuple[float, float, float] = (8, 14, 40)


class DB(zoo.NeuralModel[DBConfig]):
    preprocessing = (
        "Scale so that lines are about config.text_heights[1] pixels high, make the ink light on dark, and pad "
        "with paper to multiples of 32. The output is each pixel's probability of a line's core, from 0 to 255."
    )
    task_name = "detection"
    config_class = DBConfig
    dynamic_axes: ClassVar = {"images": {0: "batch", 2: "height", 3: "width"}}
    output_names = ("probability",)
    portable = True
    int8_operators = ("Conv", "Add", "Relu", "MaxPool", "Resize", "Concat")
    float_layers = ("logits",)  # Coarse logits would lose small marks.
    heads = ("probability_head", "threshold_head")
    training_defaults: ClassVar = {
        "optimizer": "muon",
        "learning_rate": 3e-3,
        "batch_size": 2,
        "count": 500,
        "min_steps": 400,  # After a hundred, an untrained detector finds almost nothing.
    }
    tuning_defaults: ClassVar = {"optimizer": "adamw", "learning_rate": 3e-4, "epochs": 5, "min_steps": 0}

    def build_network(self) -> "nn.Module":
        from zoo_db.network import Network

        return Network(self.config.backbone, self.config.imagenet and not self.has_weights, self.config.pyramid)

    def build_predictor(self, network: Any) -> "nn.Module":
        from zoo_db.network import Predictor

        return Predictor(network)

    def example_batch(self) -> Batch:
        return {"images": np.zeros((1, 1, 64, 96), np.uint8)}

    def predict_batch(self, inputs: list[Array]) -> list[Detections]:
        return [self._detect(page) for page in inputs]

    def _detect(self, page: Array) -> Detections:
        least, ideal, greatest = self.config.text_heights
        scale, largest = self._first_scale(page), min(MAX_ZOOM, math.sqrt(MAX_PIXELS / page.size))
        boxes, zoom = self._look(page, scale)
        if boxes:
            usual = usual_box(boxes)
            better = scale if least <= usual.thickness <= greatest else min(largest, scale * ideal / usual.thickness)
            if better <= scale < 1:
                # Print too small to be seen can merge into what looks like larger lines, as a table's columns do.
                glyphs = scale * glyph_size(page, self._corners(usual, zoom))
                if glyphs < min(least, 0.6 * usual.thickness):
                    better = min(1, largest, scale * min(MAX_ZOOM, ideal / glyphs))
        else:  # The text, if any, may be too small or too large to have been seen.
            better = min(largest, 2 * scale) if scale < 0.7 else scale / 3
        if not 0.85 < better / scale < 1.15:
            boxes, zoom = self._look(page, better)
        return self._detections(page, boxes, zoom)

    def _first_scale(self, page: Array) -> float:
        wanted = max(math.sqrt(self.config.pixels / page.size), LEAST_SHORT_SIDE / min(page.shape))
        return min(1, wanted, math.sqrt(MAX_PIXELS / page.size))

    def _detections(self, page: Array, boxes: list[TextBox], zoom: Array) -> Detections:
        limits = page.shape[::-1]
        polygons = [(self._corners(box, zoom), box.confidence) for box in reversed(boxes)]
        return Detections([Box(polygon_of(corners.clip(0, limits)), round(score, 4)) for corners, score in polygons])

    def _look(self, page: Array, scale: float) -> tuple[list[TextBox], Array]:
        """The boxes on the scaled page, and its exact scale along x and y."""
        ink, zoom = _scaled_ink(page, scale)
        probability = probability_map(ink, lambda tile: self.run({"images": tile[None, None]})[0][0, 0])
        return self._boxes(page, probability, zoom), zoom

    def _boxes(self, page: Array, probability: Array, zoom: Array) -> list[TextBox]:
        boxes = find_boxes(probability, self.config.threshold, self.config.box_threshold, self.config.shrink_ratio)
        dots = halftones(page, [self._corners(box, zoom) for box in boxes], [box.confidence for box in boxes])
        return [box for index, box in enumerate(boxes) if index not in dots]

    def _corners(self, box: TextBox, zoom: Array) -> Array:
        """On the page as given."""
        corners: Array = (box.corners(*self.config.margins) - BORDER) / zoom
        return corners

    def to_tensor(self, inputs: Sequence[Any]) -> "Tensor":
        import torch

        inks = [_scaled_ink(page, self._first_scale(page))[0] for page in self.load_inputs(inputs)]
        shape = np.max([ink.shape for ink in inks], axis=0).tolist()
        return torch.from_numpy(np.stack([with_border(ink, shape) for ink in inks])[:, None])

    def to_results(self, logits: "tuple[Tensor, Tensor]", inputs: Sequence[Any]) -> list[Detections]:
        maps = (logits[0][:, 0].detach().float().sigmoid() * 255).byte().cpu().numpy()
        results = []
        for page, probability in zip(self.load_inputs(inputs), maps, strict=True):
            zoom = _scaled_ink(page, self._first_scale(page))[1]
            results.append(self._detections(page, self._boxes(page, probability, zoom), zoom))
        return results

    def to_loss(
        self, logits: "tuple[Tensor, Tensor]", inputs: Sequence[Any], targets: Sequence[zoo.PageLabel]
    ) -> "Tensor":
        from zoo_db.loss import db_loss
        from zoo_db.targets import page_maps

        shape, maps = (logits[0].shape[2], logits[0].shape[3]), []
        for page, label in zip(self.load_inputs(inputs), targets, strict=True):
            if not isinstance(label, zoo.PageLabel) or label.regions is None:
                raise zoo.ZooError("A detector's target is a zoo.PageLabel that has regions.")
            zoom = _scaled_ink(page, self._first_scale(page))[1]
            maps.append(page_maps(label.regions, zoom, shape, self.config.shrink_ratio))
        batch = {name: logits[0].new_tensor(np.stack([one[name] for one in maps])).byte() for name in maps[0]}
        return db_loss(*logits, batch)

    def make_batches(self, samples: list[zoo.Sample], rng: Rng) -> list[Batch]:
        from zoo_db.targets import make_crops

        config, crops = self.config, []
        for sample in samples:
            page = read_image(sample.input, colour=False)
            crops += make_crops(page, sample.target.regions, config.crops, config.crop, config.shrink_ratio, rng)
        return [{name: np.stack([crop[name] for crop in crops]) for name in crops[0]}]

    def loss(self, network: "nn.Module", batch: "dict[str, Tensor]") -> "Tensor":
        from zoo_db.loss import db_loss

        probability, threshold = network(batch["images"])
        return db_loss(probability, threshold, batch)


def _scaled_ink(page: Array, scale: float) -> tuple[Array, Array]:
    """With its exact scale along x and y."""
    size = [max(1, round(side * scale)) for side in page.shape[::-1]]
    return as_ink(page if scale == 1 else resize(page, *size)), np.divide(size, page.shape[::-1])
