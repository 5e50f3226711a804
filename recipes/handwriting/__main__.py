"""Trains a classifier of glyphs on scans and typefaces as well, and against outliers (Hendrycks et al. 2019)."""

import argparse
import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from outliers import Outliers
from scans import FRAMES, on_form, rewritten, scanned
from torch import Tensor
from torch.nn import functional

import zoo
from zoo.arrays import Array, Rng
from zoo.cli.options import parse_overrides
from zoo.images import read_image
from zoo.training import Callback, Training
from zoo.training.settings import settings_apart

#: How many of each are drawn. Every use of one is augmented anew.
SCANS, TYPESET, OUTLIERS = 14_000, 4_000, 20_000
#: The share of scans that had a frame, and the outliers that join a batch for each of its samples.
FRAMED, OUTLIER_SHARE = 0.12, 0.2


class WiderData(Callback):
    """Adds scans and typefaces to the data, and to each batch some outliers, for which every class is as likely."""

    def __init__(self, model: Any) -> None:
        self.model = model

    def on_start(self, training: Training) -> None:
        assert isinstance(training.data, Sequence)
        model, self.rng = self.model, np.random.default_rng(training.settings.seed)
        # Scans count in choosing the best epoch too, and are the same in every run.
        training.validation = [*training.validation, *self._scans(training.validation, 3000, np.random.default_rng(0))]
        source = Outliers(training.data, training.settings.seed)
        labels = (model.labels[index % len(model.labels)] for index in range(TYPESET))
        typeset = [zoo.Sample(model.frame(scanned(np.pad(source.typeset(x), 8), self.rng)), x) for x in labels]
        training.data = [*training.data, *self._scans(training.data, SCANS, self.rng), *typeset]
        drawn = (model.config.framing(source.draw()) for _ in range(OUTLIERS))
        self.outliers = np.stack([glyph for glyph in drawn if glyph.any()])

    def _scans(self, samples: Sequence[zoo.Sample], count: int, rng: Rng) -> list[zoo.Sample]:
        chosen = [samples[index] for index in np.resize(rng.permutation(len(samples)), count)]
        scans = [zoo.Sample(self._scan(sample.input, rng), sample.target) for sample in chosen]
        return [scan for scan in scans if scan.input.any()]

    def _scan(self, source: Any, rng: Rng) -> Array:
        ink, framing = rewritten(read_image(source, colour=False), rng), self.model.config.framing
        if rng.random() < FRAMED:
            return framing(scanned(on_form(ink, str(rng.choice(FRAMES)), rng), rng), "possible")
        return framing(scanned(np.pad(ink, 8), rng))

    def on_batch(self, batch: dict[str, Tensor]) -> dict[str, Tensor]:
        model, count, classes = self.model, round(OUTLIER_SHARE * len(batch["inputs"])), len(self.model.labels)
        glyphs = model.vary(self.outliers[self.rng.integers(len(self.outliers), size=count)], 1, self.rng)
        even = torch.full((count, classes), 1 / classes)
        added = {"inputs": torch.tensor(model.to_inputs(glyphs)), "targets": even, "soft_targets": even}
        batch = batch | {"targets": functional.one_hot(batch["targets"], classes).float()}
        return batch | {key: torch.cat([batch[key], added[key].to(model.device)]) for key in added.keys() & batch}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a registry entry to train from scratch, or weights to go on from")
    parser.add_argument("data", help="bright glyphs on black, as MNIST and the Chinese numerals have them")
    parser.add_argument("--out", required=True)
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    settings, config = settings_apart(parse_overrides(options.set))
    model = zoo.load(options.model, pretrained=options.model.endswith(".safetensors"), **config)
    recipe = model.entry.recipe.settings if model.entry and model.entry.recipe else {"val_split": 0.05}
    report = model.train(options.data, out=options.out, callbacks=[WiderData(model)], **recipe | settings)
    print("before:", report.before, "\nafter:", report.metrics)


if __name__ == "__main__":
    main()
